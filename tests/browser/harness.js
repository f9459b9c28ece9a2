// What the browser tests share: one browser, and for each test a scratch folder, a server and a page.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { startBrowser, startServer } from "./launch.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SCRUPLE = process.env.SCRUPLE ?? join(ROOT, "build/scruple");
const PATIENCE = 60_000;

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** Opens a file of examples/, or one of `files`, in a folder that holds both. */
export async function open(test, name, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "scruple-"));
  cpSync(join(ROOT, "examples"), folder, { recursive: true });
  const write = (file, text) => writeFileSync(join(folder, file), text);
  const read = (file = name) => readFileSync(join(folder, file), "utf8");
  for (const [file, text] of Object.entries(files)) write(file, text);

  const server = await startServer(SCRUPLE, join(folder, name));
  const crashes = [];
  const opening = browser.newContext({ viewport: { width: 1400, height: 1000 } });
  test.after(async () => {
    // A browser that has died has failed the test already, and the server still has to stop.
    await opening.then((context) => context.close()).catch(() => {});
    const { status, complaints } = await server.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(crashes, []);
    assert.equal(status, 0, complaints);
    assert.doesNotMatch(complaints, /Sanitizer|runtime error|CRITICAL/);
  });
  const context = await opening;
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  page.on("pageerror", (error) => crashes.push(error.message));
  await page.goto(server.address);

  const cell = (text) =>
    page.locator(".cell").filter({ has: page.getByText(text, { exact: true }) });
  const button = (label) => page.getByRole("button", { name: label, exact: true });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return {
    page,
    address: server.address,
    read,
    write,
    cell,
    button,
    press,
    see: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    verdict: (check, verdict) => page.locator(`.${verdict}[data-check="${check}"]`).waitFor(),
    view: (label) => page.getByRole("tab", { name: label }).click(),
    async retype(old, text) {
      await cell(old).first().click();
      await page.keyboard.type(text);
      await press("Enter");
    },
    async save() {
      await Promise.all([page.waitForResponse("**/api/save"), press("Control+s")]);
    },
    async download(label) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(label).click()]);
      return readFileSync(await file.path(), "utf8");
    },
  };
}

/** Odd spacing, markup and CRLF, none of which a save may disturb. */
export const VALVE = [
  "\uFEFF# Valve  ",
  "",
  "",
  "|Input|Type|Description|",
  "|:--|---|---|",
  "|`level`|0..100|see [the gauge](https://example.com/gauge)|",
  "",
  "Some *prose*.",
  "",
  "Output | Type",
  "--- | ---",
  "valve | bool",
  "",
  "| Condition   | valve |",
  "| ----------- | ----- |",
  "| level < 40  | true  |",
  "| level >= 40 | false |",
  "",
  "| Property | Formula                 |",
  "| -------- | ----------------------- |",
  "| Full     | level > 90 => not valve |",
  "",
  "The end, with no line end",
].join("\r\n");

export const openValve = (test, text = VALVE) => open(test, "valve.md", { "valve.md": text });
