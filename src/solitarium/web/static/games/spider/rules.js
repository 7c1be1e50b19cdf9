/**
 * The rules of Spider, as `table/rules.js` describes. Columns count from 0 here, and from 1 in
 * notation and in refusals.
 */

import { quoted, refusal } from "../../site/problem.js";
import { counted, phrase } from "../../site/words.js";
import { cardUnseen } from "../../table/rules.js";
import { cannotAdvance } from "./stuck.js";

/**
 * @typedef {{hidden: number, cards: string[]}} Column
 * @typedef {{columns: Column[], deals: number, sets: string[], stuck?: boolean}} Table
 * @typedef {{from: number, to: number, count: number}} Move
 *
 * @typedef {object} Position
 * @property {Table} table
 * @property {string[][]} faceDown each column's face-down cards at the start; none if they are unknown
 * @property {string[]} stock at the start, in dealing order; empty if it is unknown
 */

/** A card that has been turned or dealt, but that the server has yet to name. */
export const UNSEEN = "??";
export const KING = 13;
export const SETS = 8;
export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";
export const SYMBOLS = "♠♥♦♣";
export const COLUMNS = 10;
const SET_SCORE = 1300;
const NOTATION = /^(\d{1,3}) ?[-–−] ?(\d{1,3})(?: ?[x×] ?(\d{1,3}))?$/;

/** NaN for an unseen card, which therefore fits nothing. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1 || NaN;

/** @param {Move} move */
export const writeMove = ({ from, to, count }) => `${from + 1}-${to + 1}x${count}`;

/** The single moves of a chain in full notation. A deal has none. @param {string} text @returns {Move[]} */
export const readMoves = (text) =>
  [...text.matchAll(/(\d+)-(\d+)x(\d+)/g)].map(([, from, to, count]) => ({
    from: +from - 1,
    to: +to - 1,
    count: +count,
  }));

/** How many cards at the foot fall in rank: in one suit, or in any. @param {string[]} cards */
export function runLength(cards, inSuit = true) {
  if (!cards.length || cards.at(-1) === UNSEEN) return 0;
  let top = cards.length - 1;
  while (
    top &&
    rankOf(cards[top - 1]) === rankOf(cards[top]) + 1 &&
    (!inSuit || cards[top - 1][1] === cards[top][1])
  )
    top--;
  return cards.length - top;
}

/** @param {string} card @param {Column} column */
export const fits = (card, { cards }) =>
  !cards.length || rankOf(cards[cards.length - 1]) === rankOf(card) + 1;

/** @param {Table} table @param {Move} move */
export function isLegal({ columns }, { from, to, count }) {
  const { cards } = columns[from];
  return from !== to && count <= runLength(cards) && fits(cards[cards.length - count], columns[to]);
}

/** Every legal move but the deal. @param {Table} table @returns {Move[]} */
export function legalMoves(table) {
  const moves = [];
  for (const [from, { cards }] of table.columns.entries()) {
    const run = runLength(cards);
    for (const [to, column] of table.columns.entries()) {
      for (let count = 1; count <= run && to !== from; count++) {
        if (fits(cards[cards.length - count], column)) moves.push({ from, to, count });
      }
    }
  }
  return moves;
}

/** The empty column that forbids a deal, or -1. With too few cards to fill them all, none does. @param {Table} table */
export function columnToFill({ columns }) {
  const total = columns.reduce((sum, { hidden, cards }) => sum + hidden + cards.length, 0);
  return total < columns.length ? -1 : columns.findIndex(({ cards }) => !cards.length);
}

/** The cards moved, and nothing else done yet. @param {Table} table @param {Move} move @returns {Table} */
export function shifted({ columns, deals, sets }, { from, to, count }) {
  const source = columns[from].cards;
  columns = [...columns];
  columns[from] = { ...columns[from], cards: source.slice(0, -count) };
  columns[to] = { ...columns[to], cards: [...columns[to].cards, ...source.slice(-count)] };
  return { columns, deals, sets };
}

/**
 * What happens at once: finished sets leave, and a face-down card at a foot turns.
 * @param {Table} table @param {string[][]} [faceDown] @returns {Table}
 */
export function settled({ columns, deals, sets }, faceDown = []) {
  columns = columns.map((column, at) => {
    while (column.cards.length >= KING && runLength(column.cards) === KING) {
      sets = [...sets, column.cards[column.cards.length - 1][1]];
      column = { ...column, cards: column.cards.slice(0, -KING) };
    }
    if (!column.hidden || column.cards.length) return column;
    const hidden = column.hidden - 1;
    return { hidden, cards: [faceDown[at]?.[hidden] ?? UNSEEN] };
  });
  return { columns, deals, sets };
}

/** @param {Table} table @returns {Position} */
export const fromView = (table) => ({ table, faceDown: [], stock: [] });

/** @param {Position} position */
export const score = ({ table }) => SET_SCORE * table.sets.length;

/** @param {Position} position */
export const isWon = ({ table }) => table.sets.length === SETS;

/** @param {Position} position @returns {Table} */
export function view(position) {
  const { columns, deals, sets } = position.table;
  const mayGoOn = deals > 0 || isWon(position) || columns.some(endsUnseen);
  return { columns, deals, sets, stuck: !mayGoOn && isStuck(columns) };
}

/** @type {WeakMap<Column[], boolean>} */
const searched = new WeakMap();

/** @param {Column[]} columns */
function isStuck(columns) {
  const coded = columns.map(({ hidden, cards }) => ({
    hidden,
    cards: cards.map((card) => SUITS.indexOf(card[1]) * 16 + rankOf(card)),
  }));
  if (!searched.has(columns)) searched.set(columns, cannotAdvance(coded));
  return searched.get(columns);
}

/** @param {Position} position */
export const legal = ({ table }) => [
  ...legalMoves(table).map(writeMove),
  ...(table.deals && columnToFill(table) < 0 ? ["deal"] : []),
];

/**
 * Play a move, a deal, or a chain of moves, which may not use a card that it turns.
 * @param {Position} position @param {string} text @returns {import("../../table/rules.js").Played}
 */
export function play(position, text) {
  const chain = text.split(",").map(readLink);
  const start = position.table;
  let table = start;
  const hasTurned = (/** @type {number} */ at) =>
    table.columns[at].hidden !== start.columns[at].hidden;
  const made = chain.map((link) => {
    if (chain.length > 1 && (!link || hasTurned(link.from) || hasTurned(link.to))) {
      throw refusal(
        "chain_sees_ahead",
        phrase("Moves sent together cannot deal, or use a card that they turn."),
      );
    }
    const move = link && judged(table, link);
    table = settled(move ? shifted(table, move) : dealt(position), position.faceDown);
    return move ? writeMove(move) : "deal";
  });
  const after = { ...position, table };
  const showsCard = table.deals < start.deals || table.columns.some((_, at) => hasTurned(at));
  const needsServer = showsCard || isWon(after);
  return { position: after, move: made.join(", "), cost: made.length, showsCard, needsServer };
}

/** @param {Column} column */
const endsUnseen = ({ cards }) => cards.at(-1) === UNSEEN;

/** @param {string} card */
export const face = (card) => card[0].replace("T", "10") + SYMBOLS[SUITS.indexOf(card[1])];

/** Null for a deal. A count of 0 stands for the longest run that fits. @param {string} source @returns {Move | null} */
function readLink(source) {
  const text = source.toLowerCase().trim().replace(/\s+/g, " ");
  if (text === "deal") return null;
  const [, from, to, count] = NOTATION.exec(text)?.map(Number) ?? [];
  if (from === undefined) {
    throw refusal(
      "unreadable_move",
      phrase("{move} is not a move. Write it as 3-7x2, 3-7 or deal.", { move: quoted(source) }),
      { move: quoted(source).slice(1, -1) },
    );
  }
  for (const column of [from, to]) {
    if (column >= 1 && column <= COLUMNS) continue;
    const detail = phrase("There is no column {column}: they run from 1 to 10.", { column });
    throw refusal("no_such_column", detail, { column });
  }
  if (count === 0) throw refusal("no_cards", phrase("A move takes at least one card."));
  return { from: from - 1, to: to - 1, count: count || 0 };
}

/** @param {Position} position @returns {Table} */
function dealt({ table, stock }) {
  if (!table.deals) throw refusal("stock_empty", phrase("The stock is used up."));
  const column = columnToFill(table) + 1;
  if (column) {
    const detail = phrase("Column {column} is empty. Fill it before you deal.", { column });
    throw refusal("empty_column", detail, { column });
  }
  const row = stock.slice(-table.deals * COLUMNS);
  const columns = table.columns.map(({ hidden, cards }, at) => ({
    hidden,
    cards: [...cards, row[at] ?? UNSEEN],
  }));
  return { columns, deals: table.deals - 1, sets: table.sets };
}

/** The move with its count, if it is legal. @param {Table} table @param {Move} move @returns {Move} */
function judged({ columns }, { from, to, count }) {
  if (from === to) throw refusal("same_column", phrase("Cards must move to another column."));
  const [{ cards }, target] = [columns[from], columns[to]];
  if (!cards.length) {
    const facts = { column: from + 1 };
    throw refusal("nothing_to_move", phrase("Column {column} has no cards.", facts), facts);
  }
  if (endsUnseen(columns[from]) || endsUnseen(target)) throw cardUnseen();
  const run = runLength(cards);
  count ||=
    run -
    Math.max(
      0,
      cards.slice(-run).findIndex((card) => fits(card, target)),
    );
  if (count > run) {
    const detail = counted(
      "Only a face-up run of one suit can move: one card in column {column}.",
      "Only a face-up run of one suit can move: {count} cards in column {column}.",
      run,
      { column: from + 1 },
    );
    throw refusal("not_a_run", detail, { count: run, column: from + 1 });
  }
  const card = cards[cards.length - count];
  if (fits(card, target)) return { from, to, count };
  if (rankOf(card) === KING) {
    const detail = phrase("A king moves only into an empty column.");
    throw refusal("king_needs_space", detail, { column: to + 1 });
  }
  const foot = target.cards[target.cards.length - 1];
  const facts = { card: face(card), foot: face(foot), column: to + 1 };
  throw refusal(
    "wrong_rank",
    phrase(
      "{card} cannot go on {foot} in column {column}: it needs a card one rank higher.",
      facts,
    ),
    facts,
  );
}
