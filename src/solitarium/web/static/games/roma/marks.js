/** What is drawn under and over the cards: each line's state, and each rule that is broken. */

import { element } from "../../site/dom.js";
import { printed } from "./cards.js";
import { cardAt, includes, isAcross, place, STEPS, shifted } from "./cells.js";
import { faultsApartFromLines, ruleName } from "./words.js";

/** @import { Cell, Fault, Layout, Line } from "./types.js" */

/** @typedef {"above" | "below" | "after"} Side */

/**
 * How to make each mark, by a key that stays the same for as long as the mark does.
 * @param {Layout} layout
 * @returns {Map<string, () => HTMLElement>}
 */
export function marksOf(layout) {
  const marks = new Map();
  for (const line of layout.lines) {
    const side = sideForLine(layout, line);
    marks.set(JSON.stringify([line, side]), () => lineMark(line, side));
  }
  for (const fault of faultsApartFromLines(layout)) {
    const side = fault.code === "side_by_side" ? clearSide(layout, fault.cells) : "above";
    marks.set(JSON.stringify([fault, side]), () => faultMark(fault, side));
  }
  return marks;
}

/** @param {string} text @param {Side | ""} [side] */
export const tag = (text, side = "") => element("span", { class: `roma-tag ${side}` }, text);

/** @param {Line} line @param {Side} side */
function lineMark({ cells, state, left, right }, side) {
  const sides = left && right ? `${printed(left)} ≠ ${printed(right)}` : "✕";
  const label = state !== "unfinished" && tag(state === "true" ? "✓" : sides, side);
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
function sideForLine(layout, { cells, cause }) {
  if (!isAcross(cells)) return "below";
  return cause === "unequal" ? clearSide(layout, cells.slice(-2)) : "after";
}

/** A side of these cells where a tag hides no card. @param {Layout} layout @param {Cell[]} cells @returns {Side} */
function clearSide(layout, cells) {
  /** @param {Cell} step */
  const isClear = (step) =>
    cells
      .map((cell) => shifted(cell, step))
      .every((next) => includes(cells, next) || !cardAt(layout, next));
  if (isClear(STEPS.down)) return "below";
  return isClear(STEPS.up) ? "above" : "after";
}
