/** What is drawn under and over the cards: each line's state, and each rule that is broken. */

import { element } from "../../site/dom.js";
import { printed } from "./cards.js";
import { place } from "./cells.js";
import { lineOf, ruleName } from "./words.js";

/** @import { Fault, Layout, Line } from "./types.js" */

/**
 * How to make each mark, by a key that stays the same for as long as the mark does.
 * @param {Layout} layout
 * @returns {Map<string, () => HTMLElement>}
 */
export function marksOf(layout) {
  const marks = new Map();
  for (const line of layout.lines) marks.set(JSON.stringify(line), () => lineMark(line));
  for (const fault of layout.faults) {
    if (fault.cells.length && !lineOf(layout, fault)) {
      marks.set(JSON.stringify(fault), () => faultMark(fault));
    }
  }
  return marks;
}

/** @param {Line} line */
function lineMark({ cells, state, left, right }) {
  const way = cells[0][0] === cells[1][0] ? "across" : "down";
  const mark = element("div", { class: `roma-line ${way}`, "data-state": state });
  if (state !== "unfinished") {
    const sides = left && right ? `${printed(left)} ≠ ${printed(right)}` : "✕";
    mark.append(tag(state === "true" ? "✓" : sides));
  }
  return place(mark, ...cells);
}

/** @param {Fault} fault */
function faultMark(fault) {
  const mark = element("div", { class: "roma-fault", "data-code": fault.code });
  mark.append(tag(ruleName(fault)));
  return place(mark, ...fault.cells);
}

/** @param {string} text */
export const tag = (text) => element("span", { class: "roma-tag" }, text);
