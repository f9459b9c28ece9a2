// The list of headings and tables beside the document, which also finds text in cells.

import { div, fill, html, redraw, span } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { ENTRY_HEIGHT, LazyList } from "../core/lazy.js";
import { oncePerFrame } from "../core/signal.js";
import { searchBox } from "../core/widgets.js";
import { analysis } from "../model/analysis.js";
import { draft } from "../model/draft.js";
import { place } from "../model/place.js";
import { plainText } from "./prose-view.js";

/** @import { Block, Spot } from "../model/draft.js" */
/** @typedef {{at: Spot, kind: "heading" | "landmark" | "match", text?: string}} Entry */

/** @param {Block} block @returns {Entry[]} */
function landmarks({ id, cells, prose = [] }) {
  const at = { id, row: 0, column: 0 };
  if (cells) return [{ at, kind: "landmark" }];
  const headings = prose.filter((node) => typeof node !== "string" && node.level);
  return headings.map((node) => ({ at, kind: "heading", text: plainText(node) }));
}

/** @param {Block} block @param {string} letters @returns {Entry[]} */
function matches({ id, cells, text = "" }, letters) {
  const rows = cells ?? text.split("\n").map((line) => [line]);
  /** @type {Entry[]} */
  const found = rows.flatMap((texts, row) =>
    texts.flatMap((text, column) =>
      text.toLowerCase().includes(letters) ? { at: { id, row, column }, kind: "match", text } : [],
    ),
  );
  const at = { id, row: 0, column: 0 };
  return cells && found.length ? [{ at, kind: "landmark" }, ...found] : found;
}

/** @param {Entry} entry */
function drawEntry({ at, kind, text }) {
  const element = html("button", { class: `entry ${kind}`, onclick: () => place.jumpTo(at) });
  if (kind !== "landmark") fill(element, span("label", text));
  else {
    element.dataset.table = String(at.id);
    fill(element, icon("table"), span("label"), span("status"));
    paintLandmark(element);
  }
  return element;
}

/** Verdicts change on each keystroke, so they are drawn in place. @param {HTMLElement} element */
function paintLandmark(element) {
  const id = Number(element.dataset.table);
  const [title, status] = [analysis.titleOf(id) ?? "Table", analysis.statusOf(id)];
  redraw(element.children[1], title, () => [title]);
  redraw(element.children[2], status, () => [status && icon(status)]);
  element.ariaCurrent = place.cursor?.id === id ? "true" : null;
}

export class Outline {
  #list = new LazyList(ENTRY_HEIGHT, drawEntry);
  #listed = "";
  /** What the list was made from. @type {{blocks?: Block[], letters?: string}} */
  #searched = {};
  #refresh = oncePerFrame(() => {
    this.#relist(draft.blocks, this.search.value.trim().toLowerCase());
    for (const element of this.element.querySelectorAll("button"))
      if (element.dataset.table) paintLandmark(element);
  });
  search = searchBox("Find", this.#refresh);
  element = html(
    "nav",
    { class: "outline column" },
    div("search", this.search),
    this.#list.element,
  );

  constructor() {
    for (const signal of [analysis.changed, place.moved]) signal.listen(this.#refresh);
    this.#refresh();
  }

  /** @param {Block[]} blocks @param {string} letters */
  #relist(blocks, letters) {
    if (blocks === this.#searched.blocks && letters === this.#searched.letters) return;
    this.#searched = { blocks, letters };
    const entries = blocks.flatMap((b) => (letters ? matches(b, letters) : landmarks(b)));
    const listed = JSON.stringify(entries);
    if (listed !== this.#listed) this.#list.set(entries);
    this.#listed = listed;
  }
}
