/** From what a player means to the legal moves that do it. Only cards in sight are used. */

import { fits, KING, legalMoves, runLength, SETS, settled, shifted, writeMove } from "./rules.js";

/**
 * @typedef {import("./rules.js").Table} Table
 * @typedef {import("./rules.js").Move} Move
 */

/** A win is plain if each gain is this few moves from the last, and all are found in so many tries. */
const PLAIN_DEPTH = 3;
const PLAIN_TRIES = 2500;

/**
 * The single moves that carry a run to a column, as a chain; null if there are none.
 * A run of mixed suits goes in pieces, which wait in empty columns and on spare cards.
 * @param {Table} table @param {Move} wish
 */
export function planMove({ columns }, { from, to, count }) {
  const { hidden, cards } = columns[from];
  const run = cards.slice(-count);
  if (from === to || count > runLength(cards, false) || !fits(run[0], columns[to])) return null;
  const floors = columns.map((column, at) =>
    at === from ? { hidden, cards: cards.slice(0, -count) } : column,
  );
  // Whether each card may wait on what each column holds apart from the run.
  const waits = run.map((card) =>
    floors.map((floor) => (floor.cards.length > 0 || !floor.hidden) && fits(card, floor)),
  );
  // The run parts where its suit changes, and where a spare card takes what follows.
  const parts = run.map(
    (card, at) =>
      card[1] !== run[at - 1]?.[1] ||
      floors.some((floor, place) => floor.cards.length && waits[at][place]),
  );
  // Empty columns are all alike, so ways that differ only in which they use count as one.
  const names = floors.map((floor, at) =>
    floor.cards.length || at === from || at === to ? at : "empty",
  );

  // Breadth first, over which column each card is in.
  const queue = [{ where: run.map(() => from), moves: /** @type {Move[]} */ ([]) }];
  const seen = new Set();
  for (const { where, moves } of queue) {
    for (const [top, source] of where.entries()) {
      const end = where.lastIndexOf(source) + 1;
      if (!parts[top] || (top === 0 && source === to) || runLength(run.slice(top, end)) < end - top)
        continue;
      for (const target of floors.keys()) {
        const last = where.lastIndexOf(target);
        if (last < 0 ? !waits[top][target] : last !== top - 1) continue;
        const next = where.slice().fill(target, top, end);
        const key = next.map((at, index) => (at === next[index - 1] ? "" : names[at])).join();
        if (seen.has(key)) continue;
        seen.add(key);
        const line = [...moves, { from: source, to: target, count: end - top }];
        if (next.every((at) => at === to)) return line.map(writeMove).join(", ");
        const takesSet =
          runLength([...floors[target].cards, ...run.slice(next.indexOf(target), end)]) >= KING;
        if (!takesSet) queue.push({ where: next, moves: line });
      }
    }
  }
  return null;
}

/**
 * The chain that takes a run to its best place: onto the longest run of its own suit, else onto
 * the card that covers least, else into an empty column. Ties go to the next column on the right.
 * @param {Table} table @param {number} from @param {number} count
 */
export function planBest(table, from, count) {
  const { columns } = table;
  const { hidden, cards } = columns[from];
  const top = cards[cards.length - count];
  const isAlone = !hidden && count === cards.length;
  /** @param {number} to */
  const merit = (to) => {
    const foot = columns[to].cards.at(-1);
    const run = runLength(columns[to].cards);
    return !foot ? 0 : foot[1] === top[1] ? 2 * KING + run : KING - run + 1;
  };
  const targets = columns
    .map((_, step) => (from + step) % columns.length)
    .filter((to) => columns[to].cards.length || !isAlone)
    .sort((one, other) => merit(other) - merit(one));
  for (const to of targets) {
    const chain = planMove(table, { from, to, count });
    if (chain) return chain;
  }
  return null;
}

/** Moves that win, if every card is face up, the stock is gone and the win is plain. @param {Table} table */
export function planFinish(table) {
  if (table.deals || table.columns.some(({ hidden }) => hidden)) return null;
  const budget = { tries: PLAIN_TRIES };
  const line = [];
  while (table.sets.length < SETS) {
    const gain = nextGain(table, budget);
    if (!gain) return null;
    table = gain.table;
    line.push(...gain.moves.map(writeMove));
  }
  return line;
}

/** The fewest moves that leave the cards in better order. @param {Table} start @param {{tries: number}} budget */
function nextGain(start, budget) {
  const now = order(start);
  let reached = [{ table: start, moves: /** @type {Move[]} */ ([]), order: now }];
  for (let depth = 0; depth < PLAIN_DEPTH && reached.length; depth++) {
    const steps = reached.flatMap((from) =>
      usefulMoves(from.table).map((move) => ({ from, move })),
    );
    budget.tries -= steps.length;
    if (budget.tries < 0) return null;
    reached = steps.map(({ from, move }) => {
      const table = settled(shifted(from.table, move));
      return { table, moves: [...from.moves, move], order: order(table) };
    });
    const [best] = [...reached].sort((one, other) => other.order - one.order);
    if (best?.order > now) return best;
  }
  return null;
}

/** Moves that join a suit, or that uncover something by taking a whole run away. @param {Table} table */
function usefulMoves(table) {
  const { columns } = table;
  const firstEmpty = columns.findIndex(({ cards }) => !cards.length);
  return legalMoves(table).filter(({ from, to, count }) => {
    const { cards } = columns[from];
    const foot = columns[to].cards.at(-1);
    if (foot?.[1] === cards[cards.length - 1][1]) return true;
    return count === runLength(cards) && (foot || (to === firstEmpty && count < cards.length));
  });
}

/** Grows as runs of one suit get longer. @param {Table} table */
function order({ columns, sets }) {
  let sum = sets.length * KING ** 2;
  for (const column of columns) {
    for (const cards = [...column.cards]; cards.length; )
      sum += cards.splice(-runLength(cards)).length ** 2;
  }
  return sum;
}
