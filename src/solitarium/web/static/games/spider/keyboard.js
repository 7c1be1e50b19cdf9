/** The keys of Spider. Two digits make a move, and the arrows and Enter do all that digits do. */

import { phrase } from "../../site/words.js";
import { nameColumn, nameFeet, nameFoundation, nameStock } from "./names.js";

/** @type {[string, string][]} */
export const KEYS = [
  [
    "1…9 0",
    phrase(
      "Pick up a column's run, then put it on a column. The same key twice sends it to its best place.",
    ),
  ],
  ["← →", phrase("Go to another column, or the stock")],
  ["↑ ↓", phrase("Hold more cards, or fewer")],
  ["Enter", phrase("Pick up, or put down")],
  ["Esc", phrase("Let go")],
  ["D", phrase("Deal from the stock")],
  ["X", phrase("Spread out the column")],
  ["R", phrase("Read out the column")],
  ["⇧ 1…9 0", phrase("Read out that column")],
  ["V", phrase("Read out the foot of every column")],
];

/** @param {import("./surface.js").Surface} surface @param {import("./selection.js").Selection} selection @returns {(event: KeyboardEvent) => boolean} */
export function listenToKeys(surface, selection) {
  const stops = [...surface.columns, surface.stock];
  const { announce } = selection.host;
  let current = 0;
  // The table is one stop for Tab, and the arrows move within it.
  for (const [at, stop] of stops.entries()) {
    stop.tabIndex = at ? -1 : 0;
    stop.addEventListener("focus", () => {
      stops[current].tabIndex = -1;
      stop.tabIndex = 0;
      current = at;
    });
  }
  const goTo = (/** @type {number} */ at) => stops.at(at % stops.length)?.focus();
  const onColumn = (/** @type {(at: number) => void} */ act) => () =>
    current < surface.columns.length && act(current);

  /** @type {Record<string, () => unknown>} */
  const actions = {
    arrowleft: () => goTo(current - 1),
    arrowright: () => goTo(current + 1),
    home: () => goTo(0),
    end: () => goTo(-1),
    arrowup: onColumn((at) => selection.adjust(at, 1)),
    arrowdown: onColumn((at) => selection.adjust(at, -1)),
    d: () => selection.deal(),
    x: onColumn((at) => surface.spreadOut(surface.spread === at ? -1 : at)),
    r: () => announce(stops[current].ariaLabel ?? ""),
    v: () =>
      announce(
        [nameFeet(surface.table), nameStock(surface.table), nameFoundation(surface.table)].join(
          ". ",
        ),
      ),
  };

  return (event) => {
    const key = event.key.toLowerCase();
    // Some keyboards need Shift for a digit, so a key that gives one is never a request to read.
    const digit =
      /^\d$/.exec(key)?.[0] ?? (event.shiftKey ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined);
    if (digit) {
      const at = (Number(digit) + 9) % 10;
      if (key !== digit) announce(nameColumn(surface.table, at));
      else if (!event.repeat) {
        goTo(at);
        selection.choose(at);
      }
    } else if (key === "escape" && (selection.held || surface.spread >= 0)) {
      selection.letGo();
      surface.spreadOut(-1);
      announce(phrase("Let go"));
    } else if (Object.hasOwn(actions, key)) {
      if (!event.repeat || key !== "d") actions[key]();
    } else return false;
    return true;
  };
}
