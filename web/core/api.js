// Requests to the server. Addresses are relative, so each carries the page's token.

export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const CONFLICT = 409;

/** @param {unknown} error  what was thrown */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function post(name, body = {}) {
  const request = { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new Refusal("Scruple does not answer. Is `scruple edit` still running?", 0);
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (answer.error) throw new Refusal(answer.error, response.status);
  return answer;
}
