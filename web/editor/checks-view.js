// The errors, verdicts and warnings of the draft, the most pressing first.

import { counted, div, html, span, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { entryList } from "../core/lazy.js";
import { oncePerFrame } from "../core/signal.js";
import { button, group, messageEntry } from "../core/widgets.js";
import { analysis } from "../model/analysis.js";
import { place } from "../model/place.js";
import { simulation } from "../model/simulation.js";
import { applyPatch } from "./edits.js";

/** @import { Check, Diagnostic, Finding } from "../model/analysis.js" */

const MOST_FINDINGS = 20;

/** @param {Diagnostic} diagnostic */
function drawDiagnostic(diagnostic) {
  const { at } = diagnostic;
  const title = at && analysis.titleOf(at.id);
  const where = title ? `${title}${at.row ? `, row ${at.row}` : ""}` : diagnostic.place;
  return messageEntry(diagnostic, where, () => place.jumpTo(at));
}

/** @param {Check} check */
function drawName(check) {
  const { name, at, reused } = check;
  const verdict = analysis.standing(check);
  const [kind, ...subject] = name.split(":");
  return html(
    "button",
    {
      class: `entry check ${verdict}`,
      "data-check": name,
      title: reused && "Nothing that it depends on has changed, so it was not solved again.",
      onclick: () => place.jumpTo(at),
    },
    icon(verdict),
    span("label", subject.join(":") || kind),
    subject.length > 0 && span("hint", kind),
  );
}

/** @param {string} name @param {Finding} finding */
function drawFinding(name, { message, details, blamed, trace, steps = 0, patch }) {
  const replay = () => {
    const loaded = simulation.load(trace ?? "", `Counterexample to ${name}`);
    place.show("simulate");
    place.jumpTo(blamed[0]);
    return loaded;
  };
  return div(
    "finding",
    html("p", {}, withCode(message)),
    details.map((line) => html("p", { class: "detail" }, withCode(line))),
    trace && button(steps ? `Replay ${counted(steps, "step")}` : "Show", replay, { icon: "play" }),
    patch &&
      place.canEdit &&
      button(`Add ${counted(patch.rows.length, "row")}`, () => applyPatch(patch), { icon: "plus" }),
  );
}

/** @param {Check} check */
function drawCard(check) {
  const { name, verdict, reason, suggestions = [], findings = [] } = check;
  const more = findings.length - MOST_FINDINGS;
  return div(
    `card ${verdict}`,
    drawName(check),
    reason && div("finding", html("p", {}, withCode(reason))),
    findings.slice(0, MOST_FINDINGS).map((finding) => drawFinding(name, finding)),
    suggestions.map((text) => div("finding", html("p", { class: "detail" }, withCode(text)))),
    more > 0 && div("finding", `And ${more} more, which are marked in the table.`),
  );
}

function items() {
  /** @param {string} wanted */
  const said = (wanted) => analysis.diagnostics.filter(({ severity }) => severity === wanted);
  const premises = analysis.openPremises.join(" and ");
  const proved = premises ? `Proved, subject to ${premises}` : "Proved";
  return [
    ...group("Errors", said("error"), drawDiagnostic),
    ...group("Violated", analysis.withVerdict("violated"), drawCard),
    ...group("Unknown", analysis.withVerdict("unknown"), drawCard),
    ...group("Warnings", said("warning"), drawDiagnostic),
    ...group("Checking", analysis.withVerdict("pending"), drawName),
    ...group(proved, analysis.withVerdict("proved"), drawName),
    ...group("Notes", said("note"), drawDiagnostic),
  ];
}

export function checksView() {
  const list = entryList();
  const refresh = oncePerFrame(() => list.set(items()));
  for (const signal of [analysis.changed, place.viewChanged]) signal.listen(refresh);
  return html("section", { class: "checks column", "aria-label": "Checks" }, list.element);
}
