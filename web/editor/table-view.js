// One table on screen: its caption, the rows near the viewport, and the rows suggested for a gap.

import { clamp, counted, div, html, redraw, span } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, iconButton, targetBox } from "../core/widgets.js";
import { analysis } from "../model/analysis.js";
import { place } from "../model/place.js";
import { simulation } from "../model/simulation.js";
import { appendRow, applyPatch } from "./edits.js";
import { highlighted } from "./highlight.js";
import { showTableMenu } from "./menus.js";
import { showPatternForm } from "./pattern-form.js";
import { RowView } from "./row-view.js";

/** @import { LazyBoxes } from "../core/lazy.js" */
/** @import { Diagnostic, Patch } from "../model/analysis.js" */
/** @import { Spot, Table } from "../model/draft.js" */
/** @import { Scene } from "./row-view.js" */

export const ROW_HEIGHT = 31;
/** @type {Record<string, string>} */
const BADGES = { pending: "checking", conditional: "proved conditionally" };
const ROWS_IN_A_BAND = 20;
// In characters. A column wraps its text before it makes the table scroll sideways.
const COLUMN = { narrowest: 4, wrapsAt: 20, widest: 80, padding: 3 };

/** @param {Spot[]} spots */
const keysOf = (spots) => new Set(spots.map(({ row, column }) => `${row}:${column}`));

/** The least width of each column, and the one that it would like. @param {string[][]} cells */
function columnWidths([header, ...rows]) {
  return header.map((heading, column) => {
    const longest = rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
    const word = Math.max(...heading.split(" ").map(({ length }) => length));
    return {
      least: clamp(Math.max(longest, word), COLUMN.narrowest, COLUMN.wrapsAt) + COLUMN.padding,
      wanted:
        clamp(Math.max(longest, heading.length), COLUMN.narrowest, COLUMN.widest) + COLUMN.padding,
    };
  });
}

/** @param {Diagnostic[]} diagnostics */
function byRow(diagnostics) {
  /** @type {Map<number, Diagnostic[]>} */
  const rows = new Map();
  for (const item of diagnostics) {
    const row = item.at?.row ?? 0;
    const found = rows.get(row) ?? [];
    found.push(item);
    rows.set(row, found);
  }
  return rows;
}

export class TableView {
  #title = span("title");
  #actions = span("actions");
  #caption = div("caption", this.#title, this.#actions);
  #head = new RowView(0);
  #suggestions = div("suggestions");
  #grid = html("div", { class: "grid", role: "grid" }, this.#head.element, this.#suggestions);
  #frame = div("frame", this.#grid);
  element = html("section", { class: "table" }, this.#caption, this.#frame);
  /** @type {{box: HTMLElement, rows: RowView[]}[]} */
  #bands = [];
  /** @type {Scene} */
  #scene;
  #leastWidth = 0;

  /** @param {Table} table @param {LazyBoxes} lazy */
  constructor(table, lazy) {
    this.table = table;
    this.lazy = lazy;
    this.#scene = this.#newScene();
    this.#sizeColumns([]);
  }

  /** @param {Table} table @param {number} room  the width of the page, in characters */
  paint(table, room) {
    const edited = table !== this.table;
    this.table = table;
    const offered = place.canEdit ? analysis.marksOf(table.id).patches : [];
    if (edited || offered.length) this.#sizeColumns(offered);
    // A frame that scrolls would hold the sticky header back, so a long table widens the page.
    const isShort = table.cells.length <= ROWS_IN_A_BAND;
    this.#frame.classList.toggle("wide", isShort && this.#leastWidth > room);
    this.#scene = this.#newScene();
    this.#grid.ariaRowCount = String(table.cells.length);
    this.#paintCaption();
    this.#head.paint(this.#scene);
    this.#paintBands();
    redraw(this.#suggestions, offered, () => offered.map(drawSuggestions));
  }

  /** The element of a cell, drawn if need be. @param {Spot} spot */
  cell({ row, column }) {
    if (row === 0) return this.#head.cells[column];
    const band = this.#bands[Math.floor((row - 1) / ROWS_IN_A_BAND)];
    this.lazy.show(band.box);
    return band.rows[(row - 1) % ROWS_IN_A_BAND].cells[column];
  }

  dispose() {
    for (const { box } of this.#bands) this.lazy.remove(box);
  }

  /** @returns {Scene} */
  #newScene() {
    const { id, cells } = this.table;
    const { diagnostics, checks, blamed } = analysis.marksOf(id);
    const layout = analysis.layouts.get(id);
    const properties = checks.filter(({ name }) => name.startsWith("property:"));
    const fired = place.view === "simulate" ? simulation.firedIn(id) : [];
    /** @param {Spot} spot */
    const wholeRow = (spot) => cells[0].map((_, column) => ({ ...spot, column }));
    /** @param {Spot} spot */
    const withValue = (spot) => [spot, { ...spot, row: cells.length - 1 }];
    const hasRules = !layout?.matrix && !layout?.dictionary;
    return {
      cells,
      layout,
      selection: place.cursor?.id === id ? place.selection : undefined,
      diagnostics: byRow(diagnostics),
      verdicts: new Map(properties.map((check) => [check.at?.row ?? 0, analysis.standing(check)])),
      blamed: keysOf(blamed.flatMap((spot) => (spot.row && hasRules ? wholeRow(spot) : spot))),
      fired: keysOf(fired.flatMap(layout?.matrix ? withValue : wholeRow)),
    };
  }

  /** @param {Patch[]} patches */
  #sizeColumns(patches) {
    const widths = columnWidths([...this.table.cells, ...patches.flatMap(({ rows }) => rows)]);
    const tracks = widths.map(({ least, wanted }) => `minmax(${least}ch, ${wanted}fr)`);
    this.#leastWidth = widths.reduce((sum, { least }) => sum + least, 0);
    this.#grid.style.setProperty("--columns", tracks.join(" "));
    this.#grid.style.setProperty("--least-width", `${this.#leastWidth}ch`);
  }

  #paintCaption() {
    const { id, cells } = this.table;
    const layout = analysis.layouts.get(id);
    const status = analysis.statusOf(id);
    const verdicts = analysis.marksOf(id).checks.map(({ name, verdict }) => `${name} ${verdict}`);
    /** @param {MouseEvent} event */
    const showMenu = (event) => {
      if (place.cursor?.id !== id) place.select({ id, row: 0, column: 0 });
      showTableMenu(targetBox(event));
    };
    redraw(this.#title, [layout?.kind, layout?.defines, status, cells.length], () => [
      span("kind", layout?.kind ?? "Table"),
      span("defines", layout?.defines),
      status && span(`badge ${status}`, icon(status), BADGES[status] ?? status),
      span("size", cells.length > ROWS_IN_A_BAND && counted(cells.length - 1, "row")),
    ]);
    this.#actions.hidden = !place.canEdit;
    redraw(this.#actions, layout?.kind, () => [
      layout?.kind === "Properties" &&
        button("Pattern", () => showPatternForm(id), { icon: "plus" }),
      button("Row", () => appendRow(id), { icon: "plus" }),
      iconButton("more", "Table commands", showMenu),
    ]);
    this.#caption.title = verdicts.slice(0, ROWS_IN_A_BAND).join("\n");
  }

  #paintBands() {
    const count = Math.ceil((this.table.cells.length - 1) / ROWS_IN_A_BAND);
    for (const { box } of this.#bands.splice(count)) this.lazy.remove(box);
    while (this.#bands.length < count) this.#addBand();
    this.#bands.forEach(({ box }, index) => this.lazy.isShown(box) && this.#paintBand(index));
    if (count === 1) this.lazy.show(this.#bands[0].box);
  }

  #addBand() {
    const index = this.#bands.length;
    /** @type {RowView[]} */
    const rows = [];
    const build = () => this.#paintBand(index).map(({ element }) => element);
    const dropped = () => rows.splice(0);
    const box = this.lazy.add(this.#rowsInBand(index) * ROW_HEIGHT, { build, dropped });
    this.#bands.push({ box, rows });
    this.#suggestions.before(box);
  }

  /** @param {number} index */
  #rowsInBand(index) {
    return Math.min(ROWS_IN_A_BAND, this.table.cells.length - 1 - index * ROWS_IN_A_BAND);
  }

  /** @param {number} index */
  #paintBand(index) {
    const { box, rows } = this.#bands[index];
    const count = this.#rowsInBand(index);
    for (const { element } of rows.splice(count)) element.remove();
    while (rows.length < count) {
      const view = new RowView(1 + index * ROWS_IN_A_BAND + rows.length);
      rows.push(view);
      box.append(view.element);
    }
    for (const row of rows) row.paint(this.#scene);
    return rows;
  }
}

/** @param {Patch} patch */
function drawSuggestions(patch) {
  return patch.rows.map((row) => {
    const add = () => applyPatch({ ...patch, rows: [row] });
    const gutter = div("gutter", iconButton("plus", "Add this row, which covers a gap", add));
    const cells = row.map((text) => div("cell", span("text", highlighted(text))));
    return div("row suggested", gutter, cells);
  });
}
