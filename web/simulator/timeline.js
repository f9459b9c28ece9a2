// The run so far, with the buttons that move through it and that save and load it.

import { clamp, div, fill, html, span, withCode } from "../core/dom.js";
import { chooseFile, download } from "../core/files.js";
import { icon } from "../core/icons.js";
import { oncePerFrame } from "../core/signal.js";
import { iconButton } from "../core/widgets.js";
import { isBoolean, simulation } from "../model/simulation.js";
import { drawPlot } from "./plot.js";

/** @import { Moment } from "../model/simulation.js" */

const COLUMN = { narrowest: 12, widest: 76 };
const NAMES_WIDTH = 170;

/** @param {string} name */
function laneKind(name) {
  const variable = simulation.variables.get(name);
  if (isBoolean(variable)) return "truth";
  return variable?.choices ? "choice" : "number";
}

/** The current step's column, or a thin mark between two if it is inside a leap. @param {Moment} moment */
function currentColumns({ step, plot }) {
  const index = plot.steps.findIndex((listed) => listed >= step);
  if (plot.steps[index] === step) return { from: index, to: index + 1 };
  return { from: index - 0.1, to: index + 0.1 };
}

async function loadScenario() {
  const file = await chooseFile(".csv,.tsv");
  await simulation.load(await file.text(), file.name);
}

/** @param {number} by */
function move(by) {
  const { step = 0, last = 0 } = simulation.moment ?? {};
  return simulation.seek(clamp(step + by, 0, last));
}

export class Timeline {
  #backward = [
    iconButton("first", "First step", () => move(-Infinity)),
    iconButton("back", "Step back", () => move(-1)),
  ];
  #forward = [
    iconButton("forward", "Step forward", () => move(1)),
    iconButton("last", "Last step", () => move(Infinity)),
  ];
  #position = span("position");
  #title = span("label hint");
  #refusal = html("div", { class: "refusal", role: "alert" });
  #plot = div("scroller");
  element = html(
    "section",
    { class: "timeline", "aria-label": "Run" },
    this.#refusal,
    div(
      "toolbar",
      this.#backward,
      this.#position,
      this.#forward,
      this.#title,
      iconButton("restart", "Start again", () => simulation.restart()),
      iconButton("open", "Load a scenario", loadScenario),
      iconButton("download", "Save this scenario", async () =>
        download("scenario.csv", await simulation.save()),
      ),
    ),
    this.#plot,
  );

  constructor() {
    const refresh = oncePerFrame(() => this.#refresh());
    simulation.changed.listen(refresh);
    addEventListener("resize", refresh);
  }

  #refresh() {
    const { moment, title, trouble } = simulation;
    const { step = 0, last = 0, time, refusal = trouble } = moment ?? {};
    fill(this.#refusal, refusal ? [icon("warning"), span("", withCode(refusal))] : []);
    const clock = time !== undefined && span("hint", ` · ${time} s`);
    fill(this.#position, `Step ${step}`, span("hint", ` of ${last}`), clock);
    fill(this.#title, title);
    for (const tool of this.#backward) tool.disabled = step === 0;
    for (const tool of this.#forward) tool.disabled = step === last;
    if (moment) this.#draw(moment);
    else fill(this.#plot);
  }

  /** @param {Moment} moment */
  #draw(moment) {
    const { steps, lanes } = moment.plot;
    const room = this.#plot.clientWidth - NAMES_WIDTH;
    const width = clamp(Math.floor(room / steps.length), COLUMN.narrowest, COLUMN.widest);
    const marked = currentColumns(moment);
    const plot = drawPlot(
      {
        headings: steps.map(String),
        leaps: steps.map((step, index) => step - steps[index - 1] > 1),
        lanes: lanes.map((lane) => ({ ...lane, kind: laneKind(lane.name) })),
        width,
      },
      marked,
    );
    plot.querySelector("svg")?.addEventListener("click", function ({ clientX }) {
      const column = Math.floor((clientX - this.getBoundingClientRect().left) / width);
      return simulation.seek(steps[clamp(column, 0, steps.length - 1)]);
    });
    const scrolled = this.#plot.scrollLeft;
    fill(this.#plot, plot);
    this.#plot.scrollLeft = clamp(scrolled, marked.to * width - room, marked.from * width);
  }
}
