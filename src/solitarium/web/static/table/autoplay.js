/** Moves that play themselves, one after another, until the player steps in. */

import { button } from "../site/dialogs.js";
import { element, sleep } from "../site/dom.js";
import { paced, preference, setPreference } from "../site/preferences.js";
import { isStrayTap, spendPress } from "../site/taps.js";
import { phrase } from "../site/words.js";
import { showPanel } from "./notices.js";

/** @typedef {import("./shell.js").Shell} Shell */

const FINISHING_PACE = 170;
/** Milliseconds for a move. @type {Record<string, number>} */
const PACES = { slow: 2200, normal: 1000, fast: 250 };

/** Play out a win that needs no more thought. The board plans it, so it is not assistance. @param {Shell} shell */
export async function finish(shell) {
  const signal = shell.begin();
  const moves = shell.board.finish?.(shell.match.step?.table) ?? [];
  for (const move of moves) {
    if (signal.aborted) return;
    shell.match.act(move);
    await sleep(paced(FINISHING_PACE));
  }
}

/**
 * Show the controls for watching. A touch or a key anywhere else stops it, and does no more.
 * @param {Shell} shell @param {AbortSignal} signal @param {string} text
 * @returns {HTMLElement} the message beside them
 */
export function showPlayer(shell, signal, text) {
  const labels = { slow: phrase("Slow"), normal: phrase("Normal"), fast: phrase("Fast") };
  const options = Object.entries(labels).map(([value, label]) =>
    element("option", { value, selected: value === preference("speed", "normal") }, label),
  );
  const speed = element("select", { "aria-label": phrase("Speed") }, ...options);
  speed.addEventListener("change", () => setPreference("speed", speed.value));
  const stop = () => shell.interrupt();

  const isInPanel = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("#panel");
  /** @param {Event} event */
  const touch = (event) => {
    if (isInPanel(event)) return;
    if (!isStrayTap()) stop();
    spendPress(event);
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isForPanel = isInPanel(event) && !/^\S$/.test(event.key);
    if (isForPanel || ["Tab", "Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    if (!event.repeat) stop();
    event.stopPropagation();
    if (event.key === " " || event.key === "Enter") event.preventDefault();
  };
  /** A screen reader clicks with no press. @param {Event} event */
  const click = (event) => {
    if (isInPanel(event)) return;
    stop();
    event.stopPropagation();
  };
  document.addEventListener("pointerdown", touch, { signal, capture: true });
  document.addEventListener("keydown", press, { signal, capture: true });
  document.addEventListener("click", click, { signal, capture: true });
  return showPanel(text, [speed, button(phrase("Stop"), stop, true)], stop);
}

/** Point at each move, and then make it. @param {Shell} shell @param {AbortSignal} signal @param {string[]} moves */
export async function playOut(shell, signal, moves) {
  for (const move of moves) {
    const pace = PACES[preference("speed", "normal")] ?? PACES.normal;
    if (signal.aborted) return;
    if (pace > PACES.fast) shell.board.point([move]);
    await sleep(pace / 2);
    if (signal.aborted) return;
    shell.match.act(move);
    await Promise.all([sleep(pace / 2), shell.match.send()]);
  }
}
