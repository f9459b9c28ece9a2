// A form that builds a pattern property, and says what it means as it is filled in.

import { messageOf } from "../core/api.js";
import { div, fill, html, span, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { oneAtATime } from "../core/signal.js";
import { select, showDialog } from "../core/widgets.js";
import { connection } from "../model/connection.js";
import { draft } from "../model/draft.js";
import { drawPlot } from "../simulator/plot.js";
import { Completion } from "./completion.js";
import { appendRow } from "./edits.js";
import { highlighted } from "./highlight.js";

/** @typedef {{moments: {heading: string, true: string[]}[], loop: number, caption?: string}} Run */
/** @typedef {{paraphrase: string[], remarks: string[], passing?: Run, failing?: Run}} Meaning */

/** Sentences with their holes, and how the form lists them. */
const BODIES = [
  ["{effect} responds to {cause}", "Response: one thing must follow another"],
  ["{earlier} precedes {later}", "Precedence: one thing needs another first"],
  ["{condition} is absent", "Absence: something never holds"],
  ["{condition} is universal", "Universality: something always holds"],
  ["{condition} exists", "Existence: something holds at some time"],
  ["{condition} exists at most <count> times", "Bounded existence: at most so often"],
  ["{condition} exists at least <count> times", "Bounded existence: at least so often"],
  ["{condition} exists exactly <count> times", "Bounded existence: exactly so often"],
];

const SCOPES = [
  ["", "Globally"],
  ["before {end}", "Before something"],
  ["after {start}", "After something first happens"],
  ["after each {start}", "After each time it happens"],
  ["between {start} and {end}", "Between two things"],
  ["after {start} until {end}", "After one thing, until another"],
];

/** Clauses that are left out while their hole is empty, by the bodies that take them. */
const CLAUSES = [
  { after: /responds/, text: "without {without}" },
  { after: /responds/, text: "unless {unless}" },
  { after: /responds|exists$/, text: "within <within>" },
];

/** @type {Record<string, string>} */
const HINTS = {
  effect: "a formula, or a chain: first, second",
  cause: "a formula, or a chain",
  count: "2",
  without: "optional: what must not happen inside a chain",
  unless: "optional: what cancels the demand",
  within: "optional: 3 steps, or 2 s",
};

const HOLE = /\{(\w+)\}|<(\w+)>/g;
const MOMENT_WIDTH = 38;

/** @param {string} template */
const holesOf = (template) => [...template.matchAll(HOLE)].map((match) => match[1] ?? match[2]);

/** @param {"proved" | "violated"} verdict @param {Run | undefined} run @param {string[]} atoms */
function drawRun(verdict, run, atoms) {
  if (!run) return null;
  const { moments, loop, caption } = run;
  const lanes = atoms.map((name) => ({
    name,
    kind: /** @type {const} */ ("truth"),
    values: moments.map((moment) => String(moment.true.includes(name))),
  }));
  const plot = { headings: moments.map(({ heading }) => heading), lanes, width: MOMENT_WIDTH };
  return div(
    "example",
    html(
      "h3",
      {},
      icon(verdict),
      verdict === "proved" ? "A run that passes" : "A run that fails",
      span("hint", withCode(caption ?? "")),
    ),
    div("scroller", drawPlot(plot, { from: loop, to: moments.length })),
  );
}

/** @param {Meaning} meaning */
function drawMeaning({ paraphrase, remarks, passing, failing }) {
  const moments = [...(passing?.moments ?? []), ...(failing?.moments ?? [])];
  const atoms = [...new Set(moments.flatMap((moment) => moment.true))];
  return [
    html("p", {}, withCode(paraphrase.join(" "))),
    ...remarks.map((text) => html("p", { class: "hint" }, withCode(text))),
    div("examples", drawRun("proved", passing, atoms), drawRun("violated", failing, atoms)),
    html("p", { class: "hint" }, "The shaded part of a run repeats for ever."),
  ];
}

class PatternForm {
  #body = select(BODIES, () => this.#arrange());
  #scope = select(SCOPES, () => this.#arrange());
  /** They keep their text when the pattern is changed. @type {Map<string, HTMLInputElement>} */
  #fields = new Map();
  #holes = div("fields");
  #sentence = div("sentence");
  #meaning = html("div", { class: "meaning", "aria-live": "polite" });
  #explain = oneAtATime(async () => {
    const sentence = this.#write((hole) => (hole === "count" ? HINTS.count : hole));
    try {
      fill(this.#meaning, drawMeaning(await connection.ask("pattern", { sentence })));
    } catch (error) {
      fill(this.#meaning, html("p", { class: "complaint" }, withCode(messageOf(error))));
    }
    fill(this.#sentence, highlighted(sentence));
  });

  /** @param {string} name  the property's */
  constructor(name) {
    this.name = html("input", { value: name, class: "formula", required: true });
    const choices = div(
      "fields",
      html("label", {}, span("", "Name"), this.name),
      html("label", {}, span("", "Pattern"), this.#body),
      html("label", {}, span("", "Scope"), this.#scope),
    );
    const preview = div("preview", this.#sentence, this.#meaning);
    this.element = div("pattern-form", div("", choices, this.#holes), preview);
    this.#arrange();
  }

  async finish() {
    const sentence = this.#write((hole) => {
      throw new Error(`Fill in the ${hole}.`);
    });
    await connection.ask("pattern", { sentence });
    return sentence;
  }

  get #clauses() {
    return CLAUSES.filter(({ after }) => after.test(this.#body.value)).map(({ text }) => text);
  }

  /** @param {string} hole */
  #field(hole) {
    let field = this.#fields.get(hole);
    if (!field) {
      field = html("input", { class: "formula", placeholder: HINTS[hole] ?? "a formula" });
      field.spellcheck = false;
      new Completion(field);
      field.addEventListener("input", this.#explain);
      this.#fields.set(hole, field);
    }
    return field;
  }

  #arrange() {
    const holes = [this.#body.value, this.#scope.value, ...this.#clauses].flatMap(holesOf);
    const labels = holes.map((hole) => html("label", {}, span("", hole), this.#field(hole)));
    fill(this.#holes, labels);
    this.#explain();
  }

  /** @param {(hole: string) => string} ifEmpty */
  #write(ifEmpty) {
    /** @param {string} hole */
    const textOf = (hole) => this.#field(hole).value.trim();
    const clauses = this.#clauses.filter((clause) => holesOf(clause).every(textOf));
    const template = [this.#body.value, ...clauses, this.#scope.value].join(" ").trim();
    return template.replace(HOLE, (_, formula, plain) =>
      formula ? `{${textOf(formula) || ifEmpty(formula)}}` : textOf(plain) || ifEmpty(plain),
    );
  }
}

/** @param {number} id  the table of properties that gets the new one */
export function showPatternForm(id) {
  const cells = draft.block(id)?.cells ?? [[]];
  let number = cells.length;
  while (cells.some(([name]) => name === `P${number}`)) number++;
  const form = new PatternForm(`P${number}`);
  const run = async () => {
    const sentence = await form.finish();
    const row = cells[0].map((heading) => (/^formula/i.test(heading) ? sentence : ""));
    appendRow(id, row.with(0, form.name.value.trim()));
  };
  showDialog("New pattern property", [form.element], { label: "Add property", run });
}
