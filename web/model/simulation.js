// The run in the simulator. The server holds it, and describes the step that it stands at.

import { messageOf } from "../core/api.js";
import { Signal, takingTurns } from "../core/signal.js";
import { connection } from "./connection.js";

/** @import { Diagnostic } from "./analysis.js" */
/** @import { Spot } from "./draft.js" */
/**
 * Values are exact, and so are kept as text.
 * @typedef {object} Variable
 * @property {string} name
 * @property {string} kind
 * @property {boolean} input
 * @property {string} value
 * @property {boolean} changed  by this step
 * @property {string[]} [choices]  of a Boolean or an enumeration
 * @property {boolean} [whole]
 * @property {string} [low]
 * @property {string} [high]
 */
/** @typedef {{name: string, watched: boolean, violatedAt?: number, at?: Spot}} Watch */
/** @typedef {{name: string, values: string[]}} Lane */
/**
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} last
 * @property {string} [time]  in seconds, where there is a clock
 * @property {boolean} sampled
 * @property {Variable[]} variables
 * @property {Spot[]} fired
 * @property {Watch[]} watches
 * @property {(Omit<Diagnostic, "place"> & {step: number})[]} notices
 * @property {{steps: number[], lanes: Lane[]}} plot
 * @property {string} [refusal]
 */

/** Near enough to draw. @param {string} text  a decimal or a fraction */
export function numberOf(text) {
  const [numerator, denominator = 1] = text.split("/").map(Number);
  return numerator / denominator;
}

/** @param {Variable | undefined} variable */
export const isBoolean = (variable) => variable?.choices?.join() === "false,true";

/** What controls for these depend on, so that they are drawn anew only then. @param {Variable[]} variables */
export const signatureOf = (variables) =>
  JSON.stringify(variables, ["name", "input", "choices", "low", "high", "whole"]);

const TICK_MILLISECONDS = 100;

class Simulation {
  changed = new Signal();
  /** @type {Moment | undefined} */
  moment;
  /** @type {Map<string, Variable>} */
  variables = new Map();
  /** Why there is no run. */
  trouble = "";
  title = "";
  /** Changes of inputs wait for the next step, so that several can happen together. */
  holding = false;
  /** @type {Map<string, string>} */
  held = new Map();
  /** @type {string[] | undefined} */
  #plotted;
  /** The run as it was when the draft could last be edited. */
  #scenario = "";
  #version = "";
  /** While the run follows the real clock. @type {object | undefined} */
  #pace;
  #inTurn = takingTurns();

  /** Replays the run if the draft has changed since. */
  resume() {
    return this.#act("show");
  }

  /** Keeps the run for after the edits that may follow. */
  suspend() {
    this.#pace = undefined;
    return this.#inTurn(async () => {
      if (this.moment && this.#isCurrent) this.#scenario = await this.save();
    });
  }

  /** @param {string} name @param {string} value */
  async set(name, value) {
    if (this.holding) this.held.set(name, value);
    else if (value !== this.variables.get(name)?.value)
      await this.#act("step", { values: { [name]: value } });
    this.changed.emit();
  }

  /** The value that a control should show. @param {string} name */
  shown(name) {
    return this.held.get(name) ?? this.variables.get(name)?.value;
  }

  /** @param {boolean} on */
  hold(on) {
    this.holding = on;
    this.held.clear();
    this.changed.emit();
  }

  get followsClock() {
    return this.#pace !== undefined;
  }

  /** Lets time pass as it really does, until a step is refused. @param {boolean} on */
  async followClock(on) {
    const time = () => numberOf(this.moment?.time ?? "0");
    const pace = { ahead: time() - performance.now() / 1000 };
    this.#pace = on ? pace : undefined;
    while (this.#pace === pace) {
      const due = pace.ahead + performance.now() / 1000 - time();
      if (due * 1000 >= TICK_MILLISECONDS) {
        await this.wait(due.toFixed(1));
        if (!this.moment || this.moment.refusal) this.#pace = undefined;
      }
      await new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
    }
    this.changed.emit();
  }

  step() {
    return this.#act("step", { values: this.#takeHeld() });
  }

  restart() {
    this.title = "";
    this.#scenario = "";
    return this.#act("restart", { values: this.#takeHeld() });
  }

  /** @param {string} seconds */
  wait(seconds) {
    return this.#act("wait", { seconds });
  }

  random() {
    return this.#act("random", { steps: 1 });
  }

  /** @param {number} step */
  seek(step) {
    return this.#act("seek", { step });
  }

  /** @param {string} csv @param {string} title */
  load(csv, title) {
    this.title = title;
    this.#scenario = "";
    return this.#act("load", { csv });
  }

  /** @returns {Promise<string>} */
  async save() {
    return (await connection.ask("simulate", { action: "save" })).csv;
  }

  /** @param {string} name */
  togglePlot(name) {
    const names = this.moment?.plot.lanes.map((lane) => lane.name) ?? [];
    this.#plotted = names.includes(name) ? names.filter((n) => n !== name) : [...names, name];
    return this.#act("show");
  }

  /** @param {number} id */
  firedIn(id) {
    return this.moment?.fired.filter((spot) => spot.id === id) ?? [];
  }

  get #isCurrent() {
    return this.#version === connection.version && !connection.atRisk;
  }

  #takeHeld() {
    const values = Object.fromEntries(this.held);
    this.held.clear();
    return values;
  }

  /** @param {string} action @param {object} [details] */
  #act(action, details) {
    if (["restart", "seek", "load"].includes(action)) this.#pace = undefined;
    return this.#inTurn(async () => {
      const replay = !this.#isCurrent && this.#scenario && action === "show";
      const request = replay ? { action: "load", csv: this.#scenario } : { action, ...details };
      // Looking again at the same step leaves what was said about it.
      const { notices, refusal } = this.moment ?? {};
      const said = action === "show" && this.#isCurrent && notices ? { notices, refusal } : {};
      try {
        const answer = await connection.ask("simulate", { ...request, plotted: this.#plotted });
        this.moment = { ...answer, ...said };
        this.#version = connection.version;
        this.trouble = "";
      } catch (error) {
        this.moment = undefined;
        this.trouble = messageOf(error);
      }
      this.variables = new Map(this.moment?.variables.map((variable) => [variable.name, variable]));
      this.changed.emit();
    });
  }
}

export const simulation = new Simulation();
