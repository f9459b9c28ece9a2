// What the user has to know about the file, with what can be done about it.

import { html, redraw, span, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { button, showDialog, toast } from "../core/widgets.js";
import { connection } from "../model/connection.js";
import { draft } from "../model/draft.js";

/** @import { Severity } from "../core/widgets.js" */

async function saveCopy() {
  toast(`Your version is in \`${await connection.saveCopy()}\`.`);
}

function confirmDiscard() {
  const warning = html("p", {}, "The edits made here since the last save will be gone.");
  const run = () => connection.reload({ keepEdits: false });
  showDialog("Discard your edits?", [warning], { label: "Discard and reload", run });
}

/** @param {Severity} severity @param {string} text @param {HTMLElement[]} actions */
const notice = (severity, text, ...actions) =>
  html("div", { class: severity }, icon(severity), span("label", withCode(text)), actions);

function currentNotice() {
  const { name, markdownName, disk, dirty, trouble } = connection;
  if (trouble) return notice("error", trouble);
  if (disk === "missing") return notice("warning", `\`${name}\` is no longer on disk.`);
  if (disk === "changed" && dirty)
    return notice(
      "warning",
      `\`${name}\` has changed on disk. It will not be written over.`,
      button("Merge", () => connection.reload({ keepEdits: true })),
      button("Save mine as a copy", saveCopy),
      button("Discard mine", confirmDiscard),
    );
  if (disk === "changed")
    return notice(
      "warning",
      `\`${name}\` has changed on disk.`,
      button("Reload", () => connection.reload({ keepEdits: true })),
    );
  if (draft.readOnly)
    return notice(
      "note",
      "Only Markdown is edited here. Converting leaves this file as it is.",
      button(`Convert to ${markdownName}`, () => connection.convert()),
    );
}

export function banner() {
  const element = html("div", { class: "banner", role: "alert" });
  const refresh = () => {
    const { name, markdownName, disk, dirty, trouble } = connection;
    redraw(element, [name, markdownName, disk, dirty, trouble], () => [currentNotice()]);
  };
  connection.changed.listen(refresh);
  refresh();
  return element;
}
