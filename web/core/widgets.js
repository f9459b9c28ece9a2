// Buttons, menus, dialogs and passing messages.

import { messageOf } from "./api.js";
import { div, floatBeside, html, span, withCode } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {"error" | "warning" | "note"} Severity */
/** @typedef {(event: MouseEvent) => unknown} Action */
/** @typedef {{label: string, keys?: string, disabled?: boolean, run: () => unknown}} MenuItem */

const TOAST_MILLISECONDS = 6000;

/** @type {(label: string, onclick: Action, look?: {icon?: IconName, primary?: boolean}) => HTMLButtonElement} */
export const button = (label, onclick, look = {}) =>
  html(
    "button",
    { type: "button", class: look.primary ? "button primary" : "button", onclick },
    look.icon && icon(look.icon),
    label,
  );

/** @type {(name: IconName, title: string, onclick: Action) => HTMLButtonElement} */
export const iconButton = (name, title, onclick) =>
  html(
    "button",
    { type: "button", class: "tool", title, "aria-label": title, onclick },
    icon(name),
  );

/** @type {(placeholder: string, oninput: () => void) => HTMLInputElement} */
export const searchBox = (placeholder, oninput) =>
  html("input", { type: "search", placeholder, "aria-label": placeholder, oninput });

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const sectionHead = (title, ...children) =>
  div("section-head", html("h2", {}, title), ...children);

/**
 * A titled part of a long list, as functions that draw its items. Nothing, if it has no members.
 * @template T
 * @param {string} title @param {T[]} members @param {(member: T) => HTMLElement} draw
 */
export function group(title, members, draw) {
  const head = () => sectionHead(title, span("hint", `${members.length}`));
  return members.length ? [head, ...members.map((member) => () => draw(member))] : [];
}

/** A message beside what it is about. @param {{severity: Severity, message: string}} said */
export const remark = ({ severity, message }) =>
  div(`remark ${severity}`, icon(severity), span("", withCode(message)));

/**
 * A message in a list, which leads to what it is about.
 * @param {{severity: Severity, message: string}} said @param {string} where @param {Action} onclick
 */
export const messageEntry = ({ severity, message }, where, onclick) =>
  html(
    "button",
    { class: `entry message ${severity}`, onclick },
    icon(severity),
    span("", withCode(message), span("hint", where)),
  );

/** @type {(name: IconName, title: string, text: string, ...actions: Child[]) => HTMLElement} */
export const emptyState = (name, title, text, ...actions) =>
  div("empty", icon(name), html("h2", {}, title), html("p", {}, withCode(text)), ...actions);

/**
 * @param {string[][]} options  each a value and, if it differs, a label
 * @param {() => void} onchange
 */
export function select(options, onchange) {
  const items = options.map(([value, label]) => html("option", { value }, label ?? value));
  return html("select", { onchange }, items);
}

/** @param {HTMLElement} menu @param {KeyboardEvent} event */
function stepThroughMenu(menu, event) {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  const items = [...menu.querySelectorAll("button")].filter((item) => !item.disabled);
  const current = items.findIndex((item) => item === document.activeElement);
  items.at((current + direction) % items.length)?.focus();
}

/** @param {DOMRect} anchor @param {MenuItem[][]} groups */
export function showMenu(anchor, groups) {
  const menu = html("div", { class: "menu floating", role: "menu", popover: "auto" });
  /** @param {MenuItem} item */
  const entry = ({ label, keys, disabled, run }) => {
    const onclick = () => {
      menu.hidePopover();
      return run();
    };
    return html("button", { role: "menuitem", disabled, onclick }, label, span("keys", keys));
  };
  menu.append(...groups.map((group) => div("menu-group", group.map(entry))));
  menu.addEventListener("keydown", (event) => stepThroughMenu(menu, event));
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || menu.remove());
  document.body.append(menu);
  floatBeside(menu, anchor);
  /** @type {HTMLElement | null} */ (menu.querySelector(":enabled"))?.focus();
}

/** @param {Event} event */
export function targetBox(event) {
  return /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
}

/**
 * A modal dialog. If `action.run` throws, the dialog stays open and shows why.
 * @param {string} title
 * @param {Child[]} body
 * @param {{label: string, run: () => unknown}} [action]
 */
export function showDialog(title, body, action) {
  const dialog = html("dialog", { "aria-label": title });
  const complaint = html("p", { class: "complaint", role: "alert" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await action?.run();
      dialog.close();
    } catch (error) {
      complaint.replaceChildren(...withCode(messageOf(error)));
    }
  };
  const footer = html(
    "footer",
    {},
    complaint,
    button(action ? "Cancel" : "Close", () => dialog.close()),
    action && html("button", { class: "button primary" }, action.label),
  );
  const form = html("form", { onsubmit }, html("h2", {}, title), body, footer);
  dialog.append(form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} message @param {"note" | "error"} [severity] */
export function toast(message, severity = "note") {
  document.querySelector(".toast")?.remove();
  const attributes = { class: "toast floating", role: "status", popover: "manual" };
  const element = html("div", attributes, icon(severity), span("", withCode(message)));
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}
