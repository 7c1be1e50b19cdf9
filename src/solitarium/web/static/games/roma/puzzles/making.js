/** Fill-the-gap crosswords: the twin of `games/roma/puzzles` in Python, which a test holds it to. */

import { drawsFrom } from "../../../fair/shuffle.js";
import { refusal } from "../../../site/problem.js";
import { phrase } from "../../../site/words.js";
import { shuffled } from "../../../table/dealer.js";
import { isSign, judge } from "../arithmetic.js";

/**
 * @typedef {{level: number, numbers: string[], operations: string[]}} Deck with its cards sorted
 * @typedef {string[]} Sum a line's cards, without its equals sign
 * @typedef {number[]} Slot a sum's cells, each as `WIDTH` times its row, plus its column
 * @typedef {{faces: Map<number, string>, lines: Slot[]}} Grid
 * @typedef {{stock: Map<string, number>, worthAsking: Sum[], patterns: Set<string>}} Sums
 * @typedef {(n: number) => number} Draw
 *
 * @typedef {{cell: import("../types.js").Cell, value: string, isGap: boolean}} Square
 * @typedef {{squares: Square[], cards: string[], rows: number, columns: number}} Puzzle
 */

/** Equalities and gaps. */
export const SIZES = { small: [3, 3], medium: [5, 6], large: [8, 10] };

const GAP = "?";
const WIDTH = 100;
const MOST_VALUES = 60;
const ATTEMPTS = 120;
const ATTEMPTS_FOR_EACH_DECK = 30;

/** @type {WeakMap<Deck, Sums>} */
const known = new WeakMap();

/** @param {Deck} deck @param {number[]} size @param {number} number @returns {Puzzle} */
export function makePuzzle(deck, [equalities, count], number) {
  const seed = `roma puzzle ${deck.level} ${equalities} ${count} ${number}`;
  const draw = drawsFrom(new TextEncoder().encode(seed));
  const sums = known.get(deck) ?? sumsOf(deck);
  known.set(deck, sums);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const grid = build(sums, equalities, 1 + Math.floor(attempt / ATTEMPTS_FOR_EACH_DECK), draw);
    const gaps = grid && chooseGaps(grid, count, sums.patterns, draw);
    if (grid && gaps) return laidOut(grid, gaps, [...sums.stock.keys()]);
  }
  throw refusal(
    "no_puzzle",
    phrase("This deck's cards make no crossword of that size. Try a smaller one."),
  );
}

/** @param {Deck} deck @returns {Sums} */
function sumsOf({ numbers, operations }) {
  const stock = new Map();
  for (const card of [...numbers, ...operations])
    if (card[0] !== "{") stock.set(card, (stock.get(card) ?? 0) + 1);
  const values = [...stock.keys()].filter((card) => !isSign(card)).slice(0, MOST_VALUES);
  const all = [..."+-*/^"]
    .filter((sign) => stock.has(sign))
    .flatMap((sign) => values.flatMap((first) => values.map((second) => [first, sign, second])))
    .map((side) => [...side, judge([...side, "=", "0"]).left ?? ""])
    .filter((sum) => values.includes(sum[3]));
  const patterns = new Set();
  for (const sum of all)
    for (let gaps = 0; gaps < 16; gaps++)
      patterns.add(String(sum.map((card, at) => ((gaps >> at) & 1 ? GAP : card))));
  const worthAsking = all.filter(
    (sum) => !sum.includes("0") && (!sum.includes("1") || "+-".includes(sum[1])),
  );
  return { stock, worthAsking, patterns };
}

/** @param {Sums} sums @param {number} equalities @param {number} decks @param {Draw} draw @returns {Grid | null} */
function build({ stock, worthAsking }, equalities, decks, draw) {
  /** @type {Grid} */
  const { faces, lines } = { faces: new Map(), lines: [] };
  let [slots, unused] = [slotsFor(equalities), worthAsking];
  /** @param {Slot} slot */
  const fitting = (slot) =>
    unused
      .filter((sum) => slot.every((cell, at) => (faces.get(cell) ?? sum[at]) === sum[at]))
      .filter((sum) => {
        const needed = sum.filter((_, at) => !faces.has(slot[at]));
        const used = [...faces.values(), ...needed];
        return needed.every(
          (card) => used.filter((each) => each === card).length <= decks * (stock.get(card) ?? 0),
        );
      });
  while (lines.length < equalities) {
    const joined = slots.filter((slot) => !lines.length || slot.some((cell) => faces.has(cell)));
    const slot = shuffled(joined, draw).find((each) => fitting(each).length);
    if (!slot) return null;
    const chosen = choose(fitting(slot), stock, !lines.length, draw);
    for (const [at, cell] of slot.entries()) faces.set(cell, chosen[at]);
    lines.push(slot);
    slots = slots.filter(
      (other) =>
        other[1] - other[0] !== slot[1] - slot[0] || !other.some((cell) => slot.includes(cell)),
    );
    if (decks === 1) unused = unused.filter((sum) => cardsOf(sum) !== cardsOf(chosen));
  }
  return { faces, lines };
}

/** @param {Sum} sum */
const cardsOf = (sum) => String([...new Set(sum)].sort());

/** @param {number} equalities */
function slotsFor(equalities) {
  const side = 2 * Math.max(3, (equalities + 3) >> 1);
  const slots = [];
  for (const along of [1, WIDTH])
    for (let line = 0; line < side; line += 2)
      for (let start = 0; start < side - 4; start += 2)
        slots.push([0, 1, 2, 4].map((at) => (line * WIDTH) / along + (start + at) * along));
  return slots;
}

/** @param {Sum[]} fitting @param {Map<string, number>} stock @param {boolean} isFirst @param {Draw} draw */
function choose(fitting, stock, isFirst, draw) {
  const signs = [...new Set(fitting.map((sum) => sum[1]))];
  const sign = signs[isFirst ? signs.length - 1 : draw(signs.length)];
  /** @type {Sum[]} */
  const weighted = fitting
    .filter((sum) => sum[1] === sign)
    .flatMap((sum) => Array(Math.max(...[0, 2, 3].map((at) => stock.get(sum[at]) ?? 0))).fill(sum));
  return weighted[draw(weighted.length)];
}

/** @param {Grid} grid @param {number} count @param {Set<string>} patterns @param {Draw} draw */
function chooseGaps({ faces, lines }, count, patterns, draw) {
  const cells = shuffled([...faces.keys()], draw);
  /** @type {number[]} */
  const gaps = [];
  for (const inTurn of [true, false]) {
    for (const cell of cells) {
      const more = [...gaps, cell];
      if (gaps.includes(cell) || (inTurn && !fillInTurn(lines, more))) continue;
      const emptied = new Map(faces);
      for (const gap of more) emptied.set(gap, GAP);
      const cards = more.map((gap) => faces.get(gap) ?? "");
      if (solutions({ faces: emptied, lines }, cards, patterns) === 1) gaps.push(cell);
      if (gaps.length === count) return gaps;
    }
  }
  return null;
}

/** @param {Slot[]} lines @param {number[]} gaps @returns {boolean} */
function fillInTurn(lines, gaps) {
  const line = lines.find((each) => each.filter((cell) => gaps.includes(cell)).length === 1);
  if (!line) return !gaps.length;
  const rest = gaps.filter((gap) => !line.includes(gap));
  return fillInTurn(lines, rest);
}

/** 0, 1, or 2 for more. @param {Grid} grid @param {string[]} cards @param {Set<string>} patterns */
function solutions(grid, cards, patterns) {
  const { faces, lines } = grid;
  if (!cards.length) return 1;
  const [[cell]] = lines
    .map((line) => line.filter((each) => faces.get(each) === GAP))
    .filter((gaps) => gaps.length)
    .sort((one, other) => one.length - other.length);
  const crossing = lines.filter((line) => line.includes(cell));
  let found = 0;
  for (const card of new Set(cards)) {
    faces.set(cell, card);
    const mayBeTrue = (/** @type {Slot} */ line) =>
      patterns.has(String(line.map((each) => faces.get(each))));
    if (found < 2 && crossing.every(mayBeTrue)) {
      const rest = cards.filter((_, at) => at !== cards.indexOf(card));
      found += solutions(grid, rest, patterns);
    }
  }
  faces.set(cell, GAP);
  return Math.min(found, 2);
}

/** @param {Grid} grid @param {number[]} gaps @param {string[]} order @returns {Puzzle} */
function laidOut({ faces, lines }, gaps, order) {
  for (const line of lines) faces.set((line[2] + line[3]) / 2, "=");
  const cells = [...faces.keys()].sort((one, other) => one - other);
  const rows = cells.map((cell) => Math.floor(cell / WIDTH));
  const columns = cells.map((cell) => cell % WIDTH);
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return {
    squares: cells.map((cell, at) => ({
      cell: [rows[at] - top, columns[at] - left],
      value: faces.get(cell) ?? "",
      isGap: gaps.includes(cell),
    })),
    cards: gaps
      .map((gap) => faces.get(gap) ?? "")
      .sort((one, other) => order.indexOf(one) - order.indexOf(other)),
    rows: Math.max(...rows) - top + 1,
    columns: Math.max(...columns) - left + 1,
  };
}
