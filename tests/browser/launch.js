// Starts the program and Chromium, for the browser tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The Chromium that CHROMIUM names, or else the one on PATH. */
export function startBrowser() {
  const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? find(), args: QUIET });
}

/**
 * Runs `scruple edit`, at most until this process ends. `stop` gives its exit status.
 * @param {string} program @param {string[]} operands
 */
export async function startServer(program, ...operands) {
  const server = spawn("setpriv", [
    "--pdeathsig=TERM",
    program,
    "edit",
    "--no-browser",
    ...operands,
  ]);
  const ended = once(server, "close");
  let complaints = "";
  server.stderr.on("data", (text) => (complaints += text));
  const stop = async () => {
    server.kill("SIGINT");
    const [status] = await ended;
    return { status, complaints };
  };
  for await (const address of createInterface(server.stdout)) return { address, stop };
  throw new Error(`scruple edit did not start: ${(await stop()).complaints}`);
}
