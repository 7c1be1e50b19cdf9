/**
 * What a move does to the cards in sight, so that the table can answer before the server does.
 * The server is the judge. Columns count from 0 here, and from 1 in notation.
 */

/**
 * @typedef {{hidden: number, cards: string[]}} Column
 * @typedef {{columns: Column[], deals: number, sets: string[], stuck?: boolean}} Table
 * @typedef {{from: number, to: number, count: number}} Move
 */

/** A card that has been turned or dealt, but that the server has yet to name. */
export const UNSEEN = "??";
export const KING = 13;
export const SETS = 8;
export const RANKS = "A23456789TJQK";
const SET_SCORE = 1300;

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
  columns = columns
    .with(from, { ...columns[from], cards: source.slice(0, -count) })
    .with(to, { ...columns[to], cards: [...columns[to].cards, ...source.slice(-count)] });
  return { columns, deals, sets };
}

/** What happens at once: finished sets leave, and a face-down card at a foot turns. @param {Table} table @returns {Table} */
export function settled({ columns, deals, sets }) {
  columns = columns.map((column) => {
    if (column.cards.length >= KING && runLength(column.cards) === KING) {
      sets = [...sets, column.cards[column.cards.length - 1][1]];
      column = { ...column, cards: column.cards.slice(0, -KING) };
    }
    return column.hidden && !column.cards.length
      ? { hidden: column.hidden - 1, cards: [UNSEEN] }
      : column;
  });
  return { columns, deals, sets };
}

/** The result of a move, a chain or a deal; null if it is not legal. @param {Table} table @param {string} text */
export function predict(table, text) {
  const moves = readMoves(text);
  if (text === "deal") {
    if (!table.deals || columnToFill(table) >= 0) return null;
    const columns = table.columns.map(({ hidden, cards }) => ({
      hidden,
      cards: [...cards, UNSEEN],
    }));
    table = { columns, deals: table.deals - 1, sets: table.sets };
  }
  for (const move of moves) {
    if (!isLegal(table, move)) return null;
    table = settled(shifted(table, move));
  }
  return { table, score: SET_SCORE * table.sets.length, cost: moves.length || 1 };
}
