// What the current step came to: faults, the properties, and the value of every variable.

import { html, span } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { entryList } from "../core/lazy.js";
import { group, messageEntry } from "../core/widgets.js";
import { kindClass } from "../editor/highlight.js";
import { analysis } from "../model/analysis.js";
import { place } from "../model/place.js";
import { simulation } from "../model/simulation.js";

/** @import { Moment, Variable, Watch } from "../model/simulation.js" */

/** @param {Moment["notices"][number]} notice */
function drawNotice(notice) {
  return messageEntry(notice, `step ${notice.step}`, () => place.jumpTo(notice.at));
}

/** @param {Variable} variable */
function drawVariable({ name, kind, value, changed }) {
  const plotted = Boolean(simulation.moment?.plot.lanes.some((lane) => lane.name === name));
  const { table, at } = analysis.names.get(name) ?? {};
  const label = html("button", { class: "label", onclick: () => place.jumpTo(table ?? at) }, name);
  label.classList.add(kindClass(kind));
  const plot = html(
    "button",
    {
      class: "tool",
      title: `Plot ${name}`,
      "aria-pressed": String(plotted),
      onclick: () => simulation.togglePlot(name),
    },
    icon("wave"),
  );
  const attributes = { class: `entry variable${changed ? " changed" : ""}`, "data-name": name };
  return html("div", attributes, label, span("value", value), plot);
}

/** @param {Watch} watch */
function drawWatch({ name, watched, violatedAt, at }) {
  const holds = watched ? "holds so far" : "needs an endless run";
  return html(
    "button",
    { class: "entry check", "data-watch": name, onclick: () => place.jumpTo(at) },
    icon(violatedAt === undefined ? "unknown" : "violated"),
    span("label", name),
    span("hint", violatedAt === undefined ? holds : `violated at step ${violatedAt}`),
  );
}

export function stateView() {
  const list = entryList();
  simulation.changed.listen(() => {
    const { notices = [], variables = [], watches = [] } = simulation.moment ?? {};
    const violated = watches.filter(({ violatedAt }) => violatedAt !== undefined);
    const others = watches.filter(({ violatedAt }) => violatedAt === undefined);
    const [inputs, computed] = [true, false].map((is) => variables.filter((v) => v.input === is));
    list.set([
      ...group("What happened", notices, drawNotice),
      ...group("Violated", violated, drawWatch),
      ...group("State", computed, drawVariable),
      ...group("Inputs", inputs, drawVariable),
      ...group("Properties", others, drawWatch),
    ]);
  });
  return html("section", { class: "state column", "aria-label": "State" }, list.element);
}
