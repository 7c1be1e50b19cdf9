/** What is drawn under and over the cards: each line's state, and each rule that is broken. */

import { element } from "../../site/dom.js";
import { printed } from "./cards.js";
import { cardAt, includes, isAcross, place, STEPS, shifted } from "./cells.js";
import { faultsApartFromLines, ruleName } from "./words.js";

/** @import { Cell, Fault, Layout, Line } from "./types.js" */

/** @typedef {"above" | "below" | "after" | "before" | "corner"} Side */

const SIDES = { above: STEPS.up, below: STEPS.down, after: STEPS.right, before: STEPS.left };

/**
 * How to make each mark, by a key that stays the same for as long as the mark does.
 * @param {Layout} layout
 * @returns {Map<string, () => HTMLElement>}
 */
export function marksOf(layout) {
  const marks = new Map();
  for (const line of layout.lines.filter(({ cause }) => cause !== "card_unseen")) {
    const side = sideForLine(layout, line);
    marks.set(JSON.stringify([line, side]), () => lineMark(line, side));
  }
  // A first card has no line that it could be in.
  for (const fault of layout.cards.length > 1 ? faultsApartFromLines(layout) : []) {
    const side = clearSide(layout, fault.cells, ["above", "below"]);
    marks.set(JSON.stringify([fault, side]), () => faultMark(fault, side));
  }
  return marks;
}

/** @param {string} text @param {Side | ""} [side] */
export const tag = (text, side = "") => element("span", { class: `roma-tag ${side}` }, text);

/** @param {Line} line @param {Side} side */
function lineMark({ cells, state, left, right, true_backwards }, side) {
  const values = left && right ? `${printed(left)} ≠ ${printed(right)}` : "✕";
  const text = true_backwards ? ruleName({ rule: 7 }) : values;
  const label = (state === "true" || state === "false") && tag(state === "true" ? "✓" : text, side);
  const look = { class: isAcross(cells) ? "roma-line across" : "roma-line", "data-state": state };
  return place(element("div", look, label), ...cells);
}

/** @param {Fault} fault @param {Side} side */
function faultMark(fault, side) {
  const look = { class: "roma-fault", "data-code": fault.code };
  return place(element("div", look, tag(ruleName(fault), side)), ...fault.cells);
}

/**
 * A tag goes after its line's end, but a row's two values could run out of the window there.
 * @param {Layout} layout @param {Line} line @returns {Side}
 */
function sideForLine(layout, { cells, cause, true_backwards }) {
  if (!isAcross(cells)) return "below";
  return cause === "unequal" || true_backwards ? clearSide(layout, cells.slice(-2)) : "after";
}

/**
 * A side of these cells where a tag hides no card. A card at a crossing has only its corners free.
 * @param {Layout} layout @param {Cell[]} cells @param {(keyof typeof SIDES)[]} [preferred] @returns {Side}
 */
export function clearSide(layout, cells, preferred = ["below", "above"]) {
  /** @param {keyof typeof SIDES} side */
  const isClear = (side) =>
    cells
      .map((cell) => shifted(cell, SIDES[side]))
      .every((next) => includes(cells, next) || !cardAt(layout, next));
  return (
    [...preferred, /** @type {const} */ ("after"), /** @type {const} */ ("before")].find(isClear) ??
    "corner"
  );
}
