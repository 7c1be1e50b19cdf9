/** Ways to tell the player something without stopping the game. */

import { Problem } from "../site/api.js";
import { element, find, icon } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { phrase, unbroken } from "../site/words.js";

let toastTimer = 0;

/** Speak to a screen reader. @param {string} text */
export function announce(text) {
  const log = find("#announcements");
  log.append(element("p", {}, text));
  if (log.childElementCount > 6) log.firstElementChild?.remove();
}

/** Show a message for as long as it takes to read, and speak it. @param {string} text */
export function say(text) {
  const toast = find("#toast");
  toast.textContent = unbroken(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, 2500 + 50 * text.length);
  announce(text);
}

export const hideToast = () => find("#toast").replaceChildren();

/** Tell the player why a request failed. Any other error is a bug, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Problem)) throw error;
  say(error.message);
}

/** @param {import("./board.js").Sound} name */
export function sound(name) {
  if (preference("sounds", false))
    import("./sounds.js").then(
      ({ play }) => play(name),
      () => {},
    );
}

/**
 * Show a strip with a message and controls, in place of any other.
 * @param {string} text @param {Node[]} [controls] @param {() => void} [dismiss] what its cross does
 * @returns {HTMLElement} the message, which may be changed
 */
export function showPanel(text, controls = [], dismiss = hidePanel) {
  const panel = find("#panel");
  const hadFocus = panel.contains(document.activeElement);
  const message = element("p", {}, unbroken(text));
  const cross = element(
    "button",
    { class: "plain", "aria-label": phrase("Close"), click: dismiss },
    icon("close"),
  );
  panel.replaceChildren(message, element("div", { class: "row" }, ...controls), cross);
  panel.hidden = false;
  if (hadFocus) panel.querySelector("button")?.focus();
  announce(text);
  return message;
}

export function hidePanel() {
  const panel = find("#panel");
  if (panel.contains(document.activeElement)) focusBoard();
  panel.hidden = true;
  panel.replaceChildren();
}

/** Where the panel floats over the board, the board must then keep its cards out from under it. @param {import("./board.js").Board} board */
export function keepClearOfPanel(board) {
  const [panel, root] = [find("#panel"), find("#board")];
  const observer = new ResizeObserver(() => {
    const covered = panel.hidden ? 0 : root.offsetTop + root.offsetHeight - panel.offsetTop;
    find("#toast").style.setProperty("--covered", `${covered}px`);
    board.makeRoom?.(covered);
  });
  observer.observe(panel);
  observer.observe(root);
}

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector('#board [tabindex="0"]'))?.focus();
}
