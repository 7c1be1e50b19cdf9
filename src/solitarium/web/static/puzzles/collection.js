/** The puzzles, as `solvers/spider/puzzles/packing.py` wrote them, and choosing the next. */

import {
  KING,
  legalMoves,
  RANKS,
  SUITS,
  settled,
  shifted,
  writeMove,
} from "../games/spider/rules.js";
import { Problem } from "../site/problem.js";
import { AIMS } from "./aims.js";

/** @typedef {{id: string, level: number, aim: string, rating: number, packed: string[]}} Puzzle */

const FIRST_MARK = "!".charCodeAt(0);
/** The next puzzle is one of this many, whose ratings are nearest to the player's. */
const NEAREST = 12;

/** @returns {Promise<Puzzle[]>} */
export async function loadPuzzles() {
  const reply = await fetch(new URL("all.txt", import.meta.url).href).catch(() => null);
  const text = reply?.ok && (await reply.text().catch(() => ""));
  if (!text) throw new Problem(0);
  return readPuzzles(text);
}

/** @param {string} text @returns {Puzzle[]} */
export const readPuzzles = (text) =>
  (text.match(/[^\r\n]+/g) ?? []).map((line) => {
    const [id, [level, initial], rating, ...packed] = line.split(" ");
    const aim = Object.keys(AIMS).find((name) => name[0] === initial) ?? "";
    return { id, level: Number(level), aim, rating: 10 * Number(rating), packed };
  });

/** A puzzle's table, and the moves of its answer. @param {Puzzle} puzzle */
export function unpack({ packed: [[deals, ...sets], piles, marks] }) {
  const columns = [...piles.matchAll(/(\d)(\D*)/g)].map(([, hidden, runs]) => ({
    hidden: Number(hidden),
    cards: [...runs.matchAll(/(\w)(\W?)/g)].flatMap(([, letter, mark]) => {
      const top = Number.parseInt(letter, 36) - 10 + (letter < "a" ? 2 * KING : 0);
      const length = mark ? mark.charCodeAt(0) - FIRST_MARK + 2 : 1;
      return Array.from(
        { length },
        (_, at) => RANKS[(top % KING) - at] + SUITS[Math.floor(top / KING)],
      );
    }),
  }));
  const table = { columns, deals: Number(deals), sets };
  let reached = table;
  const answer = [...marks].map((mark) => {
    const move = legalMoves(reached)[mark.charCodeAt(0) - FIRST_MARK];
    reached = settled(shifted(reached, move));
    return writeMove(move);
  });
  return { table, answer };
}

/**
 * One near the player's rating, and a new one while any is left.
 * @param {Puzzle[]} puzzles @param {{rating: number, tried: string[]}} progress
 */
export function choosePuzzle(puzzles, { rating, tried }) {
  const known = new Set(tried);
  const fresh = puzzles.filter(({ id }) => !known.has(id));
  const nearest = [...(fresh.length ? fresh : puzzles)]
    .sort((one, other) => Math.abs(one.rating - rating) - Math.abs(other.rating - rating))
    .slice(0, NEAREST);
  return nearest[Math.floor(Math.random() * nearest.length)];
}
