// Ties the elements of a drawing to variables, by their `data-` attributes.

import { messageOf } from "../core/api.js";
import { clamp } from "../core/dom.js";
import { isBoolean, numberOf, simulation } from "../model/simulation.js";

/** @import { Variable } from "../model/simulation.js" */
/** @typedef {(value: string) => void} Show */
/** @typedef {(element: SVGGraphicsElement, variable: Variable) => Show} Binder  throws if it cannot bind */

const KEY_STRIDES = 100;

/** The values that an attribute lists. @param {Element} element @param {string} name @param {Variable} variable */
function valuesIn(element, name, { name: owner, choices }) {
  const values = element.getAttribute(name)?.split(/\s*,\s*/);
  const stranger = values?.find((value) =>
    choices ? !choices.includes(value) : isNaN(numberOf(value)),
  );
  if (stranger !== undefined) throw new Error(`\`${stranger}\` is no value of \`${owner}\`.`);
  return values;
}

/** @param {Element} element @param {string} name @param {number} count */
function numbersIn(element, name, count) {
  const numbers = (element.getAttribute(name) ?? "")
    .trim()
    .split(/[\s,]+/)
    .map(parseFloat);
  if (numbers.length !== count || numbers.some(isNaN))
    throw new Error(`\`${name}\` has to hold ${count} numbers.`);
  return numbers;
}

/** Between a variable's values and the fractions of a dial's or a slider's way. */
class Scale {
  /** @param {Element} element @param {Variable} variable */
  constructor(element, variable) {
    const { choices, low = "", high = "" } = variable;
    this.variable = variable;
    const own = choices ? [0, choices.length - 1] : [low, high].map((bound) => numberOf(bound));
    const given = element.hasAttribute("data-range") || (!choices && !(low && high));
    const range = given ? numbersIn(element, "data-range", 2) : own;
    this.low = range[0];
    this.high = range[1];
  }

  /** @param {string} value */
  fractionOf(value) {
    const number = this.variable.choices?.indexOf(value) ?? numberOf(value);
    return clamp((number - this.low) / (this.high - this.low) || 0, 0, 1);
  }

  /** @param {number} fraction */
  valueAt(fraction) {
    const { choices, whole } = this.variable;
    const number = this.low + clamp(fraction, 0, 1) * (this.high - this.low);
    if (choices) return choices[Math.round(number)];
    return String(whole ? Math.round(number) : Number(number.toPrecision(4)));
  }
}

/** Adds a movement to the element's own transform. @param {Element} element */
function mover(element) {
  const own = element.getAttribute("transform") ?? "";
  return (/** @type {string} */ movement) =>
    element.setAttribute("transform", `${own} ${movement}`);
}

/** @param {SVGGraphicsElement} element @param {Variable} variable @param {string} role */
function makeControl(element, { name, input }, role) {
  if (!input) throw new Error(`\`${name}\` is no input, so it cannot be set.`);
  element.setAttribute("role", role);
  element.tabIndex = 0;
  element.ariaLabel ??= [name, element.dataset.value].filter(Boolean).join(" ");
}

/** @param {Element} element @param {Variable} variable @returns {(value: string) => boolean} */
function condition(element, variable) {
  const values = valuesIn(element, "data-when", variable);
  if (!values && !isBoolean(variable))
    throw new Error(`\`${variable.name}\` is no Boolean, so \`data-when\` has to list its values.`);
  return (value) => (values ?? ["true"]).includes(value);
}

/** @type {Binder} */
function lamp(element, variable) {
  const holds = condition(element, variable);
  const { lit, unlit } = element.dataset;
  const ownFill = element.style.fill;
  return (value) => {
    element.classList.toggle("lit", holds(value));
    element.style.fill = (holds(value) ? lit : unlit) ?? ownFill;
  };
}

/** @type {Binder} */
function visibility(element, variable) {
  const holds = condition(element, variable);
  return (value) => (element.style.display = holds(value) ? "inline" : "none");
}

/** @type {Binder} */
function readout(element, { choices }) {
  const digits = element.hasAttribute("data-digits") && numbersIn(element, "data-digits", 1)[0];
  const target = element.querySelector("tspan") ?? element;
  return (value) => {
    const rounds = digits !== false && !choices;
    target.textContent = rounds ? numberOf(value).toFixed(clamp(digits, 0, 20)) : value;
  };
}

/** @type {Binder} */
function needle(element, variable) {
  const scale = new Scale(element, variable);
  const [from, to] = numbersIn(element, "data-angles", 2);
  const [x, y] = numbersIn(element, "data-pivot", 2);
  const move = mover(element);
  return (value) => move(`rotate(${from + scale.fractionOf(value) * (to - from)} ${x} ${y})`);
}

/** @type {Binder} */
function toggle(element, variable) {
  const { name, choices } = variable;
  const values = valuesIn(element, "data-value", variable) ?? choices;
  if (!values) throw new Error(`\`${name}\` is a number, so \`data-value\` has to give its value.`);
  makeControl(element, variable, "button");
  const press = () => {
    const next = values.indexOf(simulation.shown(name) ?? "") + 1;
    return simulation.set(name, values[next % values.length]);
  };
  element.addEventListener("click", press);
  element.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && press());
  return (value) => {
    element.classList.toggle("lit", value === values.at(-1));
    element.ariaPressed = String(value === values.at(-1));
  };
}

/** @type {Binder} */
function slider(element, variable) {
  const scale = new Scale(element, variable);
  const [dx, dy] = numbersIn(element, "data-travel", 2);
  const move = mover(element);
  makeControl(element, variable, "slider");
  let fraction = 0;
  /** @param {number} to */
  const slideTo = (to) => {
    fraction = clamp(to, 0, 1);
    move(`translate(${fraction * dx} ${fraction * dy})`);
  };
  const release = () => simulation.set(variable.name, scale.valueAt(fraction));
  element.addEventListener("pointerdown", (press) => {
    const [start, toDrawing] = [fraction, element.getScreenCTM()?.inverse()];
    element.setPointerCapture(press.pointerId);
    element.onpointermove = ({ x, y }) => {
      const moved = new DOMPoint(x - press.x, y - press.y, 0, 0).matrixTransform(toDrawing);
      slideTo(start + (moved.x * dx + moved.y * dy) / (dx * dx + dy * dy));
    };
  });
  element.addEventListener("lostpointercapture", () => {
    element.onpointermove = null;
    return release();
  });
  element.addEventListener("keydown", ({ key }) => {
    const direction = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[key];
    if (!direction) return;
    const span = Math.abs(scale.high - scale.low);
    const strides = variable.whole === false ? KEY_STRIDES : Math.min(KEY_STRIDES, span);
    slideTo(fraction + direction / strides);
    return release();
  });
  return (value) => {
    element.ariaValueText = value;
    slideTo(scale.fractionOf(value));
  };
}

/** @type {Record<string, Binder>} */
const BINDERS = { lamp, show: visibility, readout, needle, switch: toggle, slider };

/**
 * Binds all that it can. `update` shows the current values.
 * @param {SVGSVGElement} picture
 */
export function bind(picture) {
  /** @type {{name: string, show: Show}[]} */
  const bound = [];
  /** @type {string[]} */
  const faults = [];
  for (const [kind, binder] of Object.entries(BINDERS))
    for (const element of picture.querySelectorAll(`[data-${kind}]`)) {
      const name = element.getAttribute(`data-${kind}`)?.trim() ?? "";
      try {
        const variable = simulation.variables.get(name);
        if (!variable) throw new Error("There is no such variable.");
        bound.push({ name, show: binder(/** @type {SVGGraphicsElement} */ (element), variable) });
      } catch (error) {
        faults.push(`\`data-${kind}="${name}"\`: ${messageOf(error)}`);
      }
    }
  if (!bound.length && !faults.length)
    faults.push("Nothing in it has an attribute such as `data-lamp`.");
  const update = () => bound.forEach(({ name, show }) => show(simulation.shown(name) ?? ""));
  return { update, faults: [...new Set(faults)] };
}
