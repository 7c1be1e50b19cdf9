/** Cards as a still picture in a page. */

import { element } from "../../site/dom.js";
import { areaOf } from "./cells.js";
import { Crossword } from "./crossword.js";
import { describeFault, describeLine, faultsApartFromLines } from "./words.js";

/** @import { Layout } from "./types.js" */

/**
 * A picture that is as wide as its place allows, and is described in words too.
 * @param {Layout} layout
 */
export function picture(layout) {
  const crossword = new Crossword();
  crossword.draw(layout);
  const description = [
    ...layout.lines.map((line) => describeLine(layout, line)),
    ...faultsApartFromLines(layout).map((fault) => describeFault(layout, fault)),
  ].join(" ");
  const frame = element(
    "div",
    description ? { class: "frame", role: "img", "aria-label": description } : { class: "frame" },
    crossword.element,
  );
  const { bottom, right } = areaOf([[0, 0], ...layout.cards.map((card) => card.cell)]);
  frame.style.setProperty("--height", String(bottom + 1));
  frame.style.setProperty("--width", String(right + 1));
  return frame;
}
