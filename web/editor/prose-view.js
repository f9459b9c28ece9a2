// The text between tables. The server parses it, and HTML in it is shown as the text that it is.

import { div, html, redraw } from "../core/dom.js";
import { remark } from "../core/widgets.js";
import { analysis } from "../model/analysis.js";
import { connection } from "../model/connection.js";
import { draft, newBlock } from "../model/draft.js";
import { place } from "../model/place.js";

/** @import { Block, Prose } from "../model/draft.js" */

/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const TAGS = {
  paragraph: "p",
  block_quote: "blockquote",
  list: "ul",
  numbered_list: "ol",
  item: "li",
  code_block: "pre",
  html_block: "pre",
  thematic_break: "hr",
  linebreak: "br",
  code: "code",
  html_inline: "code",
  emph: "em",
  strong: "strong",
};

const HEADINGS = /** @type {const} */ (["h1", "h2", "h3", "h4", "h5", "h6"]);

/** @param {Prose} node @returns {Node | string} */
function draw(node) {
  if (typeof node === "string") return node;
  const children = node.children.map(draw);
  if (node.level) return html(HEADINGS[node.level - 1], {}, children);
  if (node.url && /^https?:\/\//.test(node.url))
    return html("a", { href: node.url, target: "_blank", rel: "noreferrer" }, children);
  return html(TAGS[node.kind] ?? "span", {}, children);
}

/** @param {Prose} node @returns {string} */
export const plainText = (node) =>
  typeof node === "string" ? node : node.children.map(plainText).join("");

export class ProseView {
  #text = div("rendered");
  #remarks = div("remarks");
  element = div("prose-block", this.#text, this.#remarks);

  /** @param {Block} block */
  constructor(block) {
    this.id = block.id;
  }

  /** @param {Block} block */
  paint({ id, text, prose }) {
    redraw(this.#text, prose ?? text, () => prose?.map(draw) ?? [html("p", {}, text)]);
    const { diagnostics } = analysis.marksOf(id);
    redraw(this.#remarks, diagnostics, () => diagnostics.map(remark));
    this.element.classList.toggle("cursor", place.canEdit && place.cursor?.id === id);
  }

  cell() {
    return this.element;
  }

  /** Shows the Markdown until focus leaves it. */
  edit() {
    if (this.#text.hidden) return;
    const gesture = {};
    const field = html("textarea", { "aria-label": "Markdown text" }, draft.block(this.id)?.text);
    const resize = () => (field.rows = field.value.split("\n").length + 1);
    field.addEventListener("input", () => {
      const { origin } = draft.block(this.id) ?? {};
      draft.replace({ id: this.id, origin, text: field.value }, gesture);
      resize();
    });
    field.addEventListener("keydown", ({ key }) => key === "Escape" && place.select(place.cursor));
    field.addEventListener("blur", () => {
      if (document.activeElement === field) return;
      field.remove();
      this.#text.hidden = false;
      return this.#render(gesture);
    });
    this.#text.hidden = true;
    this.#text.after(field);
    resize();
    field.focus();
  }

  /** A table that was typed or mended in the text becomes a grid. @param {object} gesture */
  async #render(gesture) {
    const block = draft.block(this.id);
    if (!block || block.prose) return;
    /** @type {{blocks: Omit<Block, "id">[]}} */
    const { blocks } = await connection.ask("blocks", { text: block.text });
    if (draft.block(this.id) !== block) return;
    const parts = blocks.map(newBlock);
    if (parts.length === 1) parts[0].origin = block.origin;
    if (parts.length === 1 && !parts[0].cells) parts[0].id = this.id;
    draft.change(draft.blocks.toSpliced(draft.positionOf(this.id), 1, ...parts), gesture);
  }

  dispose() {}
}
