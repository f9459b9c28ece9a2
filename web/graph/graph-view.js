// The graph browser: which variable reads which, and each mode class as a state diagram.

import { messageOf } from "../core/api.js";
import { div, fill, html, span } from "../core/dom.js";
import { readDrawing } from "../core/drawing.js";
import { download } from "../core/files.js";
import { entryList } from "../core/lazy.js";
import { oneAtATime } from "../core/signal.js";
import { button, emptyState, group, iconButton, searchBox } from "../core/widgets.js";
import { kindClass } from "../editor/highlight.js";
import { analysis } from "../model/analysis.js";
import { connection } from "../model/connection.js";
import { place } from "../model/place.js";
import { PanZoom } from "./pan-zoom.js";

/** @import { Name } from "../model/analysis.js" */
/** @typedef {"depends" | "affects" | "modes"} Aspect */

const ZOOM_STEP = 1.3;

/** @type {Record<string, string>} */
const KINDS = {
  "controlled variable": "Controlled",
  "mode class": "Mode classes",
  term: "Terms",
  "monitored variable": "Monitored",
  input: "Inputs",
};

/** @type {[Aspect, string][]} */
const ASPECTS = [
  ["depends", "Depends on"],
  ["affects", "Affects"],
  ["modes", "Modes"],
];

const LEGEND = div(
  "legend",
  span("", span("sample"), "reads the new value"),
  span("", span("sample old"), "reads the old value"),
  span("", "Click for the table, Shift-click to narrow"),
);

export class GraphView {
  /** The variable that the picture is narrowed to. @type {Name | undefined} */
  #around;
  /** @type {Aspect} */
  #aspect = "depends";
  /** By name. @type {Map<string, Element>} */
  #nodes = new Map();
  #picture = div("picture");
  #notice = div("notice");
  #frame = html("div", { class: "canvas", tabindex: 0 }, this.#picture, this.#notice);
  #panZoom = new PanZoom(this.#frame, this.#picture);
  #toolbar = div("toolbar");
  #list = entryList();
  #fetch = oneAtATime(() => this.#draw());
  search = searchBox("Find a variable", () => this.#find());
  sidebar = html(
    "nav",
    { class: "variables column" },
    div("search", this.search),
    this.#list.element,
  );
  element = html("section", { class: "graph column" }, this.#toolbar, this.#frame, LEGEND);

  constructor() {
    this.#frame.addEventListener("click", (event) => this.#onClick(event));
    analysis.changed.listen(() => place.view === "graph" && this.#listVariables());
  }

  enter() {
    return this.#narrow(analysis.names.get(this.#around?.name ?? ""), this.#aspect);
  }

  /** @param {Name | undefined} name @param {Aspect} aspect */
  #narrow(name, aspect) {
    this.#around = name;
    this.#aspect = aspect === "modes" && name?.kind !== "mode class" ? "depends" : aspect;
    this.#listVariables();
    this.#fillToolbar();
    return this.#fetch();
  }

  #listVariables() {
    const letters = this.search.value.toLowerCase();
    const names = [...analysis.names.values()].filter((n) =>
      n.name.toLowerCase().includes(letters),
    );
    /** @param {Name} name */
    const draw = (name) =>
      html(
        "button",
        {
          class: "entry",
          "aria-current": name.name === this.#around?.name && "true",
          onclick: () => this.#narrow(name, this.#aspect),
        },
        html("code", { class: `label ${kindClass(name.kind)}` }, name.name),
      );
    /** @param {string} kind */
    const ofKind = (kind) => names.filter((name) => name.kind === kind);
    this.#list.set(
      Object.entries(KINDS).flatMap(([kind, title]) => group(title, ofKind(kind), draw)),
    );
  }

  #fillToolbar() {
    const around = this.#around;
    const aspects = ASPECTS.filter(
      ([aspect]) => aspect !== "modes" || around?.kind === "mode class",
    );
    const choices = aspects.map(([aspect, label]) => {
      const onclick = () => this.#narrow(around, aspect);
      return html("button", { "aria-pressed": String(aspect === this.#aspect), onclick }, label);
    });
    fill(
      this.#toolbar,
      around
        ? [
            iconButton("close", "Show the whole graph", () => this.#narrow(undefined, "depends")),
            html("code", { class: kindClass(around.kind) }, around.name),
            div("segments", choices),
            this.#aspect === "depends" &&
              button("Save as a slice", () => saveSlice(around.name), { icon: "download" }),
          ]
        : span("hint", "All variables"),
      span(
        "zoom",
        iconButton("minus", "Zoom out", () => this.#panZoom.zoom(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in", () => this.#panZoom.zoom(ZOOM_STEP)),
        iconButton("fit", "Fit", () => this.#panZoom.fit()),
      ),
    );
  }

  async #draw() {
    const question = { around: this.#around?.name, affects: this.#aspect === "affects" };
    const isModes = this.#aspect === "modes";
    this.#frame.ariaBusy = "true";
    try {
      const answer = await connection.ask(isModes ? "modes" : "graph", question);
      this.#show(readDrawing(answer.svg).picture);
      fill(this.#notice);
    } catch (error) {
      fill(this.#picture);
      fill(this.#notice, emptyState("graph", "No picture", messageOf(error)));
    }
    LEGEND.hidden = isModes;
    this.#frame.ariaBusy = "false";
  }

  /** @param {SVGSVGElement} picture */
  #show(picture) {
    this.#nodes.clear();
    for (const node of picture.querySelectorAll(".node")) {
      const name = node.querySelector("title")?.textContent ?? "";
      node.classList.toggle("chosen", name === this.#around?.name);
      node.setAttribute("data-name", name);
      // Drawn last, a node lies over the edges that cross it.
      node.parentNode?.append(node);
      this.#nodes.set(name, node);
    }
    fill(this.#picture, picture);
    this.#panZoom.fit();
  }

  #find() {
    const letters = this.search.value.toLowerCase();
    this.#listVariables();
    for (const [name, node] of this.#nodes)
      node.classList.toggle("dimmed", !name.toLowerCase().includes(letters));
    const exact = this.#nodes.get(this.search.value);
    const first = letters && (exact ?? this.#picture.querySelector(".node:not(.dimmed)"));
    if (first) this.#panZoom.centre(first);
  }

  /** @param {MouseEvent} event */
  #onClick({ target, shiftKey }) {
    const node = target instanceof Element && !this.#panZoom.dragged && target.closest(".node");
    if (!node) return;
    const clicked = analysis.names.get(node.getAttribute("data-name") ?? "");
    const name = this.#aspect === "modes" ? this.#around : clicked;
    if (shiftKey) this.#narrow(name, this.#aspect);
    else place.jumpTo(name?.table ?? name?.at);
  }
}

/** @param {string} around */
async function saveSlice(around) {
  download(`${around}.md`, (await connection.ask("slice", { around })).markdown);
}
