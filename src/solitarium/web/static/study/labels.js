/** Cards and moves in short, for lists. */

import { carried } from "../games/spider/names.js";
import { face } from "../games/spider/rules.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @param {string} card */
export const cardLabel = (card) => element("b", { "data-suit": card[1] }, `${face(card)}\ufe0e`);

/** Such as "Q♠ 3→7". @param {string} move @param {import("./counting.js").Table} table before it */
export function moveLabel(move, table) {
  const run = carried(move, table);
  if (!run) return element("span", { class: "move" }, phrase("New row"));
  const way = ` ${run.from + 1}→${run.to + 1}`;
  return element("span", { class: "move" }, cardLabel(run.cards[0]), way);
}
