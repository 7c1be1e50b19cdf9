/** What a puzzle may ask for, and a short search for a way to it. */

import { legalMoves, SETS, settled, shifted, UNSEEN, writeMove } from "../games/spider/rules.js";
import { counted, phrase } from "../site/words.js";

/** @typedef {import("../games/spider/rules.js").Table} Table */

const MOST_POSITIONS = 500;

/** @param {Table} table */
const spaces = ({ columns }) => columns.filter(({ cards }) => !cards.length).length;

/** @param {Table} table */
export const hasTurned = ({ columns }) => columns.some(({ cards }) => cards[0] === UNSEEN);

/** @type {Record<string, {title: string, isMet: (start: Table, table: Table) => boolean}>} */
export const AIMS = {
  empty: {
    title: phrase("Empty a column"),
    isMet: (start, table) => spaces(table) > spaces(start),
  },
  set: {
    title: phrase("Finish a set"),
    isMet: (start, table) => table.sets.length > start.sets.length,
  },
  turn: {
    title: phrase("Turn a card and keep a column empty"),
    isMet: (start, table) => hasTurned(table) && spaces(table) >= spaces(start),
  },
  win: { title: phrase("Win from here"), isMet: (_, table) => table.sets.length === SETS },
};

/** @param {number} suits */
export const nameLevel = (suits) => counted("One suit", "{count} suits", suits);

/** The same for tables that differ only in the order of their columns. @param {Table} table */
const keyOf = ({ columns }) =>
  columns
    .map(({ hidden, cards }) => hidden + cards.join(""))
    .sort()
    .join();

/**
 * The first move of a shortest way to the aim. Null if there is none, and undefined if the search is too long.
 * @param {Table} start @param {(table: Table) => boolean} isMet
 */
export function firstMove(start, isMet) {
  const queue = [{ table: start, first: "" }];
  const seen = new Set([keyOf(start)]);
  for (const { table, first } of queue) {
    for (const move of legalMoves(table)) {
      const next = { table: settled(shifted(table, move)), first: first || writeMove(move) };
      if (isMet(next.table)) return next.first;
      if (seen.size < seen.add(keyOf(next.table)).size) queue.push(next);
    }
    if (seen.size > MOST_POSITIONS) return undefined;
  }
  return null;
}
