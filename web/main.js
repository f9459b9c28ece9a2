// Starts the page.

import { messageOf, Refusal } from "./core/api.js";
import { emptyState, toast } from "./core/widgets.js";
import { connection } from "./model/connection.js";
import { Workbench } from "./shell/workbench.js";

// A command that fails says why, wherever it was given.
addEventListener("unhandledrejection", (event) => {
  toast(messageOf(event.reason), "error");
  if (event.reason instanceof Refusal) event.preventDefault();
});

try {
  await connection.start();
  new Workbench();
} catch (error) {
  document.body.replaceChildren(
    emptyState("error", "The workbench cannot start", messageOf(error)),
  );
}
