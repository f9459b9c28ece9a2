// What the server has found out about the draft. Any edit withdraws every verdict at once, so a
// verdict on show is always about the text on show.

import { Signal } from "../core/signal.js";

/** @import { Severity } from "../core/widgets.js" */
/** @import { Spot } from "./draft.js" */
/** @typedef {"proved" | "violated" | "unknown" | "pending"} Verdict */
/**
 * @typedef {object} Diagnostic
 * @property {Severity} severity
 * @property {string} message
 * @property {string} place  as the command line would write it
 * @property {Spot} [at]
 */
/** @typedef {{header: string[], rows: string[][], at?: Spot}} Patch  rows that fill a gap */
/** @typedef {{message: string, details: string[], blamed: Spot[], trace?: string, steps?: number, patch?: Patch}} Finding */
/**
 * @typedef {object} Check
 * @property {string} name
 * @property {Verdict} verdict
 * @property {Spot} [at]
 * @property {string} [reason]  why it is unknown
 * @property {boolean} [reused]  it was settled for an earlier draft, and has not changed since
 * @property {string[]} [suggestions]
 * @property {Finding[]} [findings]
 */
/**
 * @typedef {object} Layout
 * @property {Spot} at
 * @property {string} kind  such as "Event table"
 * @property {string} defines
 * @property {boolean} dictionary
 * @property {boolean} matrix
 * @property {number[]} notes  the columns that hold prose
 */
/** @typedef {{name: string, kind: string, type: string, at?: Spot, table?: Spot}} Name */
/**
 * @typedef {{type: "read", diagnostics: Diagnostic[]}
 *   | {type: "survey", layouts: Layout[], names: Name[]}
 *   | {type: "checks", checks: Check[]}
 *   | {type: "verdict", check: Check}
 *   | {type: "done", diagnostics: Diagnostic[]}
 *   | {type: "failed", message: string}} Report
 */
/** @typedef {{diagnostics: Diagnostic[], checks: Check[], blamed: Spot[], patches: Patch[]}} Marks */

/** From the most pressing to the least. */
const STATUSES = /** @type {const} */ ([
  "error",
  "violated",
  "pending",
  "unknown",
  "warning",
  "conditional",
  "proved",
]);

/** Until these are proved, a run may end early and so let anything pass. */
const PREMISES = ["consistent", "assumptions"];

/** @returns {Marks} */
const noMarks = () => ({ diagnostics: [], checks: [], blamed: [], patches: [] });

class Analysis {
  changed = new Signal();
  /** @type {"reading" | "checking" | "done"} */
  phase = "reading";
  /** @type {Diagnostic[]} */
  diagnostics = [];
  /** By block. @type {Map<number, Layout>} */
  layouts = new Map();
  /** @type {Map<string, Name>} */
  names = new Map();
  /** @type {Map<string, Check>} */
  checks = new Map();
  /** @type {Map<number, Marks> | undefined} */
  #marks;

  withdraw() {
    this.phase = "reading";
    this.#expect([...this.checks.values()]);
    this.#touch();
  }

  /** @param {Report[]} reports */
  take(reports) {
    for (const report of reports) this.#takeOne(report);
    if (reports.length) this.#touch();
  }

  /** @param {Report} report */
  #takeOne(report) {
    switch (report.type) {
      case "read":
        this.phase = "checking";
        this.diagnostics = report.diagnostics;
        if (this.errorCount) this.checks.clear();
        break;
      case "survey":
        this.layouts = new Map(report.layouts.map((layout) => [layout.at.id, layout]));
        this.names = new Map(report.names.map((name) => [name.name, name]));
        break;
      case "checks":
        this.#expect(report.checks);
        break;
      case "verdict":
        this.checks.set(report.check.name, report.check);
        break;
      case "done":
        this.#finish(report.diagnostics);
        break;
      case "failed":
        this.#finish([{ severity: "error", message: report.message, place: "" }]);
    }
  }

  /** @param {Check[]} checks */
  #expect(checks) {
    this.checks = new Map(checks.map(({ name, at }) => [name, { name, at, verdict: "pending" }]));
  }

  /** @param {Diagnostic[]} diagnostics */
  #finish(diagnostics) {
    this.phase = "done";
    this.diagnostics = [...this.diagnostics, ...diagnostics];
    for (const check of this.checks.values())
      if (check.verdict === "pending") check.verdict = "unknown";
  }

  #touch() {
    this.#marks = undefined;
    this.changed.emit();
  }

  get errorCount() {
    return this.diagnostics.filter(({ severity }) => severity === "error").length;
  }

  /** The checks on which all proofs rest, and which are not proved themselves. */
  get openPremises() {
    return PREMISES.filter((name) => (this.checks.get(name)?.verdict ?? "proved") !== "proved");
  }

  /** A verdict as it is shown. @param {Check} check */
  standing({ verdict }) {
    return verdict === "proved" && this.openPremises.length ? "conditional" : verdict;
  }

  /** @param {Verdict} verdict */
  withVerdict(verdict) {
    return [...this.checks.values()].filter((check) => check.verdict === verdict);
  }

  /** What a table is called. @param {number} id */
  titleOf(id) {
    const layout = this.layouts.get(id);
    return layout?.defines || layout?.kind;
  }

  /** All that is said about one block. @param {number} id */
  marksOf(id) {
    this.#marks ??= this.#gatherMarks();
    return this.#marks.get(id) ?? noMarks();
  }

  /** @param {number} id */
  statusOf(id) {
    const { diagnostics, checks, blamed } = this.marksOf(id);
    /** @type {string[]} */
    const all = [
      ...diagnostics.map((d) => d.severity),
      ...checks.map((check) => this.standing(check)),
    ];
    if (blamed.length) all.push("violated");
    return STATUSES.find((status) => all.includes(status));
  }

  #gatherMarks() {
    /** @type {Map<number, Marks>} */
    const marks = new Map();
    /** @param {Spot} spot */
    const of = ({ id }) => {
      const found = marks.get(id) ?? noMarks();
      marks.set(id, found);
      return found;
    };
    for (const item of this.diagnostics) if (item.at) of(item.at).diagnostics.push(item);
    for (const check of this.checks.values()) {
      if (check.at) of(check.at).checks.push(check);
      for (const { blamed, patch } of check.findings ?? []) {
        for (const spot of blamed) of(spot).blamed.push(spot);
        if (patch?.at) of(patch.at).patches.push(patch);
      }
    }
    return marks;
  }
}

export const analysis = new Analysis();
