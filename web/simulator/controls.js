// A control for each input.

import { div, html } from "../core/dom.js";
import { LazyList } from "../core/lazy.js";
import { searchBox, sectionHead, select } from "../core/widgets.js";
import { isBoolean, signatureOf, simulation } from "../model/simulation.js";

/** @import { Variable } from "../model/simulation.js" */
/** @typedef {{element: HTMLElement, show: (value: string) => void}} Control */

const CONTROL_HEIGHT = 62;
const MOST_SEGMENTS = 3;
const SEARCH_FROM = 12;

/** @param {string} name @returns {Control} */
function toggle(name) {
  const box = html("input", { type: "checkbox", role: "switch", "aria-label": name });
  box.addEventListener("change", () => simulation.set(name, String(box.checked)));
  return { element: box, show: (value) => (box.checked = value === "true") };
}

/** @param {string} name @param {string[]} choices @returns {Control} */
function segments(name, choices) {
  const buttons = choices.map((choice) =>
    html("button", { onclick: () => simulation.set(name, choice) }, choice),
  );
  return {
    element: html("div", { class: "segments", role: "group", "aria-label": name }, buttons),
    show: (value) => buttons.forEach((b, index) => (b.ariaPressed = `${choices[index] === value}`)),
  };
}

/** @param {string} name @param {string[]} choices @returns {Control} */
function list(name, choices) {
  const options = choices.map((choice) => [choice]);
  const element = select(options, () => simulation.set(name, element.value));
  element.ariaLabel = name;
  return { element, show: (value) => (element.value = value) };
}

/** @param {Variable} variable @returns {Control} */
function number({ name, low, high, whole }) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => simulation.set(name, target.value.trim());
  const field = html("input", { inputmode: "decimal", "aria-label": name, onchange });
  const slider = html("input", {
    type: "range",
    min: low,
    max: high,
    step: whole ? 1 : 10 ** Math.floor(Math.log10((Number(high) - Number(low)) / 100)),
    "aria-label": `${name} slider`,
    onchange,
  });
  slider.addEventListener("input", () => (field.value = slider.value));
  const element = div("number", Number(high) > Number(low) && slider, field);
  return { element, show: (value) => (field.value = slider.value = value) };
}

/** @param {Variable} variable */
function controlFor(variable) {
  const { name, choices } = variable;
  if (!choices) return number(variable);
  if (isBoolean(variable)) return toggle(name);
  return choices.length <= MOST_SEGMENTS ? segments(name, choices) : list(name, choices);
}

export class Controls {
  /** Those that have been drawn. @type {Map<string, Control>} */
  #controls = new Map();
  #list = new LazyList(CONTROL_HEIGHT, (/** @type {Variable} */ input) => this.#draw(input));
  #listed = "";
  #search = searchBox("Find an input", () => this.#refresh());
  element = html(
    "section",
    { class: "controls column", "aria-label": "Inputs" },
    sectionHead("Inputs"),
    div("search", this.#search),
    this.#list.element,
  );

  constructor() {
    simulation.changed.listen(() => this.#refresh());
    this.#refresh();
  }

  /** @param {Variable} input */
  #draw(input) {
    const control = controlFor(input);
    this.#controls.set(input.name, control);
    control.show(simulation.shown(input.name) ?? "");
    return div("control", html("code", { class: "is-input" }, input.name), control.element);
  }

  #refresh() {
    const { moment, held } = simulation;
    const inputs = moment?.variables.filter(({ input }) => input) ?? [];
    const letters = this.#search.value.toLowerCase();
    const found = inputs.filter(({ name }) => name.toLowerCase().includes(letters));
    // Controls are drawn again only when they differ, so the one in use keeps the focus.
    const listed = signatureOf(found);
    if (listed !== this.#listed) {
      this.#controls.clear();
      this.#list.set(found);
      this.#listed = listed;
    }
    for (const [name, { element, show }] of this.#controls) {
      // While the clock runs, a control that is in use keeps what is being entered.
      if (!(simulation.followsClock && element.matches(".number:focus-within")))
        show(simulation.shown(name) ?? "");
      element.parentElement?.classList.toggle("held", held.has(name));
    }
    this.#search.hidden = inputs.length < SEARCH_FROM;
  }
}
