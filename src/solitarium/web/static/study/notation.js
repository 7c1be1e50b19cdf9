/** A position as the API takes and gives it, and as text. */

import { COLUMNS, face, SUITS, SYMBOLS, UNSEEN } from "../games/spider/rules.js";
import { phrase } from "../site/words.js";
import { pilesOf } from "./counting.js";

/**
 * @typedef {import("./counting.js").Position} Position
 * @typedef {{suits: number, columns: string[][], hidden: number[], stock: string[], sets: string[]}} Written
 */

/** @param {Position} position @returns {Written} */
export const toJson = (position) => ({
  suits: position.suits,
  columns: pilesOf(position).slice(0, COLUMNS),
  hidden: position.table.columns.map(({ hidden }) => hidden),
  stock: position.stock,
  sets: position.table.sets,
});

/** @param {Written} written @returns {Position} */
export const fromJson = ({ suits, columns, hidden, stock, sets }) => ({
  suits,
  table: {
    columns: columns.map((pile, at) => ({ hidden: hidden[at], cards: pile.slice(hidden[at]) })),
    deals: stock.length / COLUMNS,
    sets,
  },
  faceDown: columns.map((pile, at) => pile.slice(0, hidden[at])),
  stock,
});

/** The face-up cards alone. @param {Position} position */
export function toText({ suits, table }) {
  const columns = table.columns.map(({ hidden, cards }, at) =>
    [`${at + 1}:`, ...Array(hidden).fill(UNSEEN), hidden ? "|" : "", ...cards.map(face)]
      .filter(Boolean)
      .join(" ")
      .concat(cards.length ? "" : " "),
  );
  const sets = table.sets.map((suit) => SYMBOLS[SUITS.indexOf(suit)]).join(" ");
  return [
    phrase("Suits: {suits}", { suits }),
    ...columns,
    phrase("Deals: {deals}", { deals: table.deals }),
    ...(sets ? [phrase("Sets: {sets}", { sets })] : []),
  ].join("\n");
}
