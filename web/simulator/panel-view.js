// The user's own drawing, as a live front end to the simulator.

import { messageOf, post } from "../core/api.js";
import { div, fill, html } from "../core/dom.js";
import { readDrawing } from "../core/drawing.js";
import { chooseFile } from "../core/files.js";
import { button, emptyState, remark, select } from "../core/widgets.js";
import { signatureOf, simulation } from "../model/simulation.js";
import { bind } from "./bindings.js";

/** @typedef {{name: string, text?: string, trouble?: string}} Panel */

const INVITATION =
  "Draw the real panel as an SVG file, and tie its parts to variables with attributes such as " +
  '`data-lamp="alarm"` and `data-switch="reset"`. A drawing that has the name of the ' +
  "specification opens by itself.";

/** In a shadow tree, its styles and ids cannot touch the page's. @param {string} text */
function mount(text) {
  const { picture, css } = readDrawing(text);
  if (!picture.hasAttribute("viewBox")) {
    const [width, height] = [picture.width.baseVal.value, picture.height.baseVal.value];
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
  const host = div("drawing");
  const shadow = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(html("link", { rel: "stylesheet", href: "style/panel.css" }), picture);
  return { host, picture };
}

export class PanelView {
  /** @type {Panel[]} */
  #served = [];
  /** @type {Panel[]} */
  #chosen = [];
  #current = 0;
  /** The variables that the drawing was bound to. */
  #boundTo = "";
  #update = () => {};
  element = html("section", { class: "panel column", "aria-label": "Panel" });

  constructor() {
    simulation.changed.listen(() => {
      if (this.#signature() !== this.#boundTo) this.#draw();
      else this.#update();
    });
  }

  async enter() {
    this.#served = (await post("panels")).panels;
    this.#draw();
  }

  #signature() {
    return signatureOf(simulation.moment?.variables ?? []);
  }

  async #open() {
    const file = await chooseFile(".svg");
    this.#chosen = [{ name: file.name, text: await file.text() }];
    this.#current = this.#served.length;
    this.#draw();
  }

  #draw() {
    const panels = [...this.#served, ...this.#chosen];
    const open = button("Open a drawing", () => this.#open(), { icon: "open" });
    this.#boundTo = this.#signature();
    this.#update = () => {};
    if (!panels.length)
      return fill(this.element, emptyState("gauge", "No panel yet", INVITATION, open));
    const options = panels.map(({ name }, index) => [String(index), name]);
    const chooser = select(options, () => {
      this.#current = chooser.selectedIndex;
      this.#draw();
    });
    chooser.selectedIndex = this.#current;
    chooser.ariaLabel = "Drawing";
    fill(this.element, div("toolbar", chooser, open), this.#bring(panels[this.#current]));
  }

  /** @param {Panel} panel */
  #bring({ name, text = "", trouble }) {
    try {
      if (trouble) throw new Error(trouble);
      const { host, picture } = mount(text);
      const { update, faults } = simulation.moment ? bind(picture) : { update() {}, faults: [] };
      this.#update = update;
      update();
      const remarks = faults.map((message) => remark({ severity: "warning", message }));
      return [div("remarks", remarks), div("stage", host)];
    } catch (error) {
      return [emptyState("error", `${name} cannot be shown`, messageOf(error))];
    }
  }
}
