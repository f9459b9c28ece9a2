// Virtual scrolling. A long document or list is a column of boxes, and only those near the
// viewport have content; the others keep the height that they had or are guessed to have.

import { div, fill } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{build: () => Child[], dropped?: () => void}} Content */

// Scrolling sideways, past a wide table, leaves no box out of sight.
const SIDEWAYS = "100000px";

export class LazyBoxes {
  /** @type {Map<Element, Content>} */
  #contents = new Map();
  /** @type {Set<Element>} */
  #filled = new Set();
  #observer;

  /** @param {HTMLElement} scroller @param {number} near  pixels above and below the viewport */
  constructor(scroller, near) {
    /** @param {IntersectionObserverEntry[]} entries */
    const moved = (entries) => {
      for (const { target, isIntersecting, boundingClientRect } of entries) {
        const box = /** @type {HTMLElement} */ (target);
        if (isIntersecting) this.show(box);
        else if (boundingClientRect.height && !box.contains(document.activeElement))
          this.#empty(box, boundingClientRect.height);
      }
    };
    this.#observer = new IntersectionObserver(moved, {
      root: scroller,
      rootMargin: `${near}px ${SIDEWAYS}`,
    });
  }

  /** @param {number} guessedHeight @param {Content} content */
  add(guessedHeight, content) {
    const box = div("lazy");
    box.style.height = `${guessedHeight}px`;
    this.#contents.set(box, content);
    this.#observer.observe(box);
    return box;
  }

  /** Gives a box its content now. @param {HTMLElement} box */
  show(box) {
    const content = this.#contents.get(box);
    if (!content || this.#filled.has(box)) return;
    this.#filled.add(box);
    fill(box, content.build());
    box.style.height = "";
  }

  /** @param {HTMLElement} box */
  isShown(box) {
    return this.#filled.has(box);
  }

  /** @param {HTMLElement} box */
  remove(box) {
    this.#empty(box, 0);
    this.#contents.delete(box);
    this.#observer.unobserve(box);
    box.remove();
  }

  /** @param {HTMLElement} box @param {number} height */
  #empty(box, height) {
    if (!this.#filled.delete(box)) return;
    this.#contents.get(box)?.dropped?.();
    box.replaceChildren();
    box.style.height = `${height}px`;
  }
}

const ITEMS_IN_A_BOX = 10;
const LIST_MARGIN = 100;

/**
 * A scrolling list of any length.
 * @template T
 */
export class LazyList {
  element = div("scroller");
  #lazy = new LazyBoxes(this.element, LIST_MARGIN);
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** @type {T[]} */
  #items = [];

  /** @param {number} itemHeight @param {(item: T) => Child} render */
  constructor(itemHeight, render) {
    this.itemHeight = itemHeight;
    this.render = render;
  }

  /** @param {T[]} items */
  set(items) {
    this.#items = items;
    const count = Math.ceil(items.length / ITEMS_IN_A_BOX);
    for (const box of this.#boxes.splice(count)) this.#lazy.remove(box);
    this.#boxes.forEach((box, index) => this.#lazy.isShown(box) && fill(box, this.#build(index)));
    for (let index = this.#boxes.length; index < count; index++) {
      const build = () => this.#build(index);
      this.#boxes.push(this.#lazy.add(this.#slice(index).length * this.itemHeight, { build }));
      this.element.append(this.#boxes[index]);
    }
    if (count) this.#lazy.show(this.#boxes[0]);
  }

  /** @param {number} index */
  #slice(index) {
    return this.#items.slice(index * ITEMS_IN_A_BOX, (index + 1) * ITEMS_IN_A_BOX);
  }

  /** @param {number} index */
  #build(index) {
    return this.#slice(index).map((item) => this.render(item));
  }
}

export const ENTRY_HEIGHT = 28;

/** A list whose items are of mixed kinds, and so are each the function that draws it. */
export const entryList = () =>
  new LazyList(ENTRY_HEIGHT, (/** @type {() => HTMLElement} */ draw) => draw());
