// One row of a table on screen. It changes only the elements whose looks have changed, so the cell
// editor keeps its place and a keystroke costs little.

import { div, html, redraw, span } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { remark } from "../core/widgets.js";
import { drawRuns, runsOf } from "./highlight.js";

/** @import { IconName } from "../core/icons.js" */
/** @import { Diagnostic, Layout } from "../model/analysis.js" */
/** @import { Selection } from "../model/place.js" */
/**
 * What a table's rows need to know. Cells are keyed by "row:column".
 * @typedef {object} Scene
 * @property {string[][]} cells
 * @property {Layout} [layout]
 * @property {Selection} [selection]
 * @property {Map<number, Diagnostic[]>} diagnostics  by row
 * @property {Map<number, IconName>} verdicts  of properties, by row
 * @property {Set<string>} blamed
 * @property {Set<string>} fired
 */

/** @param {Scene} scene @param {number} row @param {number} column @param {Diagnostic[]} faults */
function cellClasses({ layout, selection: area, blamed, fired }, row, column, faults) {
  const key = `${row}:${column}`;
  const inRows = area && area.top <= row && row <= area.bottom;
  const classes = {
    cell: true,
    prose: layout?.notes.includes(column),
    selected: inRows && area.left <= column && column <= area.right,
    cursor: area?.row === row && area.column === column,
    faulty: blamed.has(key) || faults.some(({ severity }) => severity === "error"),
    fired: fired.has(key),
  };
  return Object.entries(classes)
    .flatMap(([name, applies]) => (applies ? name : []))
    .join(" ");
}

/** @param {string} text @param {Diagnostic[]} faults */
function underlines(text, faults) {
  const indent = text.length - text.trimStart().length;
  return faults.map(({ at, severity }) => {
    const from = indent + (at?.offset ?? 0);
    return { from, to: from + (at?.length ?? 0), severity };
  });
}

export class RowView {
  #gutter = html("div", { class: "gutter", role: "rowheader" });
  #remarks = div("remarks");
  /** @type {HTMLElement[]} */
  cells = [];

  /** @param {number} row */
  constructor(row) {
    this.row = row;
    const attributes = { class: "row", role: "row", "data-row": row, "aria-rowindex": row + 1 };
    this.element = html("div", attributes, this.#gutter, this.#remarks);
  }

  /** @param {Scene} scene */
  paint(scene) {
    const texts = scene.cells[this.row];
    const diagnostics = scene.diagnostics.get(this.row) ?? [];
    this.#resize(texts.length);
    texts.forEach((text, column) => {
      const cell = this.cells[column];
      const faults = diagnostics.filter(({ at }) => at?.column === column);
      const classes = cellClasses(scene, this.row, column, faults);
      if (cell.className !== classes) {
        cell.className = classes;
        cell.id = classes.includes("cursor") ? "cursor" : "";
      }
      const plain = scene.layout?.notes.includes(column);
      const runs = plain ? undefined : runsOf(text, underlines(text, faults));
      redraw(cell.children[0], runs ?? text, () => (runs ? drawRuns(runs) : [text]));
    });
    const verdict = scene.verdicts.get(this.row);
    const number = this.row ? String(this.row) : "";
    redraw(this.#gutter, verdict, () => [verdict ? icon(verdict) : number]);
    this.#gutter.title = verdict ?? "";
    redraw(this.#remarks, diagnostics, () => diagnostics.map(remark));
    this.element.classList.toggle("head", this.row === 0);
    const isFoot = Boolean(scene.layout?.matrix) && this.row === scene.cells.length - 1;
    this.element.classList.toggle("foot", isFoot);
  }

  /** @param {number} count */
  #resize(count) {
    for (const cell of this.cells.splice(count)) cell.remove();
    for (let column = this.cells.length; column < count; column++) {
      const role = this.row ? "gridcell" : "columnheader";
      this.cells.push(html("div", { role, "data-column": column }, span("text")));
      this.#remarks.before(this.cells[column]);
    }
  }
}
