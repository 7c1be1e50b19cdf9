/** Modal dialogs. Each leaves the page when it closes. */

import { element, icon } from "./dom.js";
import { phrase } from "./words.js";

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { "aria-label": title, close: () => dialog.remove() },
    element(
      "header",
      {},
      element("h2", {}, title),
      element(
        "button",
        { class: "plain", "aria-label": phrase("Close"), click: close },
        icon("close"),
      ),
    ),
    element("div", { class: "stack" }, ...content),
  );
  dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A button that closes the dialog that it is in, if any, and then acts.
 * @param {string} label @param {() => unknown} [act] @param {boolean} [isPrimary]
 */
export function button(label, act, isPrimary = false) {
  const click = () => {
    made.closest("dialog")?.close();
    act?.();
  };
  const made = element(
    "button",
    { type: "button", class: isPrimary && "primary", autofocus: isPrimary, click },
    label,
  );
  return made;
}

/** @param {import("./dom.js").Child[]} buttons */
export const row = (...buttons) => element("div", { class: "row" }, ...buttons);

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>}
 */
export const confirmed = (title, text, yes) =>
  new Promise((answer) => {
    const buttons = row(
      button(phrase("Cancel")),
      button(yes, () => answer(true), true),
    );
    const dialog = openDialog(title, element("p", { id: "question" }, text), buttons);
    dialog.setAttribute("aria-describedby", "question");
    dialog.addEventListener("close", () => answer(false));
  });
