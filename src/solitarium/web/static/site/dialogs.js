/** Modal dialogs. Each leaves the page when it closes. */

import { element, icon } from "./dom.js";
import { phrase } from "./words.js";

/** It takes the place of an open one with the same title. @param {string} title @param {import("./dom.js").Child[]} content */
export function openDialog(title, ...content) {
  for (const open of document.querySelectorAll("dialog"))
    if (open.ariaLabel === title) open.close();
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
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A drag that only ends on the backdrop, as in selecting text, leaves it open. @param {HTMLDialogElement} dialog */
function closeOnBackdrop(dialog) {
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isOnBackdrop = target === dialog && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener(
    "click",
    ({ target }) => isOnBackdrop && target === dialog && dialog.close(),
  );
}

/**
 * A button that closes the dialog that it is in, if any, and then acts. If the action returns a
 * promise, the button takes no other click until that is settled.
 * @param {string} label @param {() => unknown} [act] @param {boolean} [isPrimary]
 */
export function button(label, act, isPrimary = false) {
  let isActing = false;
  const click = async () => {
    if (isActing) return;
    isActing = true;
    made.closest("dialog")?.close();
    try {
      await act?.();
    } finally {
      isActing = false;
    }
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
 * @param {string} title @param {string} text @param {string} yes
 * @param {Node[]} more shown under the text @returns {Promise<boolean>}
 */
export const confirmed = (title, text, yes, ...more) =>
  new Promise((answer) => {
    const buttons = row(
      button(phrase("Cancel")),
      button(yes, () => answer(true), true),
    );
    const dialog = openDialog(title, element("p", { id: "question" }, text), ...more, buttons);
    dialog.setAttribute("aria-describedby", "question");
    dialog.addEventListener("close", () => answer(false));
  });
