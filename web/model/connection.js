// Keeps the server's copy of the draft in step with the page's, and listens for what it reports.
//
// Each draft has a version, named by the page that sent it. The server accepts a draft only on top
// of the version that it has, so two tabs cannot undo each other's work unseen.

import { CONFLICT, messageOf, post, Refusal } from "../core/api.js";
import { oneAtATime, Signal, takingTurns } from "../core/signal.js";
import { analysis } from "./analysis.js";
import { draft, newBlock } from "./draft.js";
import { merge } from "./merge.js";

/** @import { Block } from "./draft.js" */

const CLASH = "The same table or text was changed on both sides. Save a copy of yours.";
const RETRY_MILLISECONDS = 1000;

/**
 * The server tells blocks by position, and the page by id.
 * @param {any} answer @param {Block[]} blocks
 */
function identifyBlocks(answer, blocks) {
  if (typeof answer !== "object" || answer === null) return answer;
  if (typeof answer.block === "number") answer.id = blocks[answer.block].id;
  else for (const part of Object.values(answer)) identifyBlocks(part, blocks);
  return answer;
}

class Connection {
  changed = new Signal();
  name = "";
  /** The file that a read-only format would be converted to. */
  markdownName = "";
  /** @type {"same" | "changed" | "missing"} */
  disk = "same";
  /** Why the server cannot be reached, if it cannot. */
  trouble = "";
  /** The latest version that the server is known to have. */
  version = "";
  /** The block being edited, whose checks come first. @type {number | undefined} */
  focus;
  #dirty = false;
  #unsent = false;
  /** The latest version sent or received, with its blocks. */
  #current = { version: "", blocks: draft.blocks };
  /** The blocks as the file last had them. */
  #saved = draft.blocks;
  #inTurn = takingTurns();
  #push = oneAtATime(() => this.#inTurn(() => this.#send()));

  async start() {
    await this.#adopt();
    draft.changed.listen(() => {
      this.#unsent = true;
      analysis.withdraw();
      this.#push().catch((error) => this.#note(messageOf(error)));
      this.changed.emit();
    });
    this.#listen();
  }

  /** The draft differs from the file. */
  get dirty() {
    return this.#dirty || this.atRisk;
  }

  /** Some edit has not reached the server. */
  get atRisk() {
    return this.#unsent || this.#current.version !== this.version;
  }

  /** A question about the draft as it is now. @param {string} topic @param {object} [question] */
  async ask(topic, question) {
    await this.#push();
    const { version, blocks } = this.#current;
    return identifyBlocks(await post("ask", { ...question, topic, version }), blocks);
  }

  save() {
    return this.#inTurn(async () => {
      await this.#send();
      const { version, blocks } = this.#current;
      await post("save", { version });
      this.#saved = blocks;
      this.#dirty = false;
      this.changed.emit();
    });
  }

  /** @returns {Promise<string>} the name of the new file */
  async saveCopy() {
    await this.#push();
    return (await post("copy", { version: this.version })).name;
  }

  async convert() {
    const { markdown } = await this.ask("markdown");
    const { version } = this;
    await this.#inTurn(async () => this.#open(await post("convert", { version, markdown })));
  }

  /** Opens the file as it is on disk now. @param {{keepEdits: boolean}} how */
  reload({ keepEdits }) {
    return this.#inTurn(async () => {
      await this.#send();
      const theirs = (await post("peek")).blocks;
      if (keepEdits && !merge(this.#saved, draft.blocks, theirs.map(newBlock)))
        throw new Refusal(CLASH, CONFLICT);
      const answer = await post("reload", { version: this.version });
      const [mine, ancestor] = [draft.blocks, this.#saved];
      this.#open(answer);
      const merged = keepEdits ? (merge(ancestor, mine, draft.blocks) ?? mine) : draft.blocks;
      if (merged !== draft.blocks) draft.change(merged);
    });
  }

  async #send() {
    if (!this.#unsent) return;
    const version = crypto.randomUUID();
    const focus = draft.positionOf(this.focus);
    this.#current = { version, blocks: draft.blocks };
    this.#unsent = false;
    try {
      const pieces = draft.toPieces();
      this.#dirty = (
        await post("draft", { version: this.version, next: version, pieces, focus })
      ).dirty;
      this.version = version;
    } catch (error) {
      if (error instanceof Refusal && error.status === CONFLICT) await this.#adopt();
      else this.#unsent = true;
      throw error;
    }
    this.changed.emit();
  }

  async #adopt() {
    const answer = await post("document");
    if (answer.version !== this.version) this.#open(answer);
  }

  /** @param {any} answer */
  #open(answer) {
    this.name = answer.name;
    this.markdownName = answer.markdownName ?? "";
    this.version = answer.version;
    this.disk = answer.disk;
    this.#dirty = answer.dirty;
    this.#unsent = false;
    draft.open(answer.blocks, answer.pieces, Boolean(answer.markdownName));
    this.#current = { version: answer.version, blocks: draft.blocks };
    this.#saved = draft.fromPieces(answer.savedPieces);
    analysis.withdraw();
    this.changed.emit();
  }

  /** @param {string} trouble */
  #note(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.changed.emit();
  }

  async #listen() {
    const heard = { version: "", count: 0 };
    for (;;) {
      try {
        const answer = await post("reports", { ...heard, disk: this.disk });
        if (!this.#unsent) this.#note("");
        await this.#hear(answer);
        Object.assign(heard, { version: answer.version, count: answer.count });
      } catch (error) {
        this.#note(messageOf(error));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        await this.#push().catch(() => {});
      }
    }
  }

  /** @param {any} answer */
  async #hear({ version, disk, dirty, reports }) {
    if (version !== this.#current.version && version !== this.version)
      await this.#inTurn(async () => (version === this.version ? undefined : this.#adopt()));
    if (version === this.#current.version && !this.#unsent) {
      if (this.#dirty && !dirty) this.#saved = this.#current.blocks;
      this.#dirty = dirty;
      analysis.take(identifyBlocks(reports, this.#current.blocks));
    }
    const fresh = disk !== this.disk;
    this.disk = disk;
    this.changed.emit();
    if (fresh && disk === "changed" && !this.dirty) await this.reload({ keepEdits: true });
  }
}

export const connection = new Connection();
