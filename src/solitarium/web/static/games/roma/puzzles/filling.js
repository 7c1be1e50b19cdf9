/** A crossword that is being filled in: which card lies in each gap, and what follows from that. */

import { isSign } from "../arithmetic.js";
import { includes, same } from "../cells.js";
import { check } from "../lines.js";

/** @import { Card, Cell } from "../types.js" */

/** @param {string} value @returns {Card} */
export function cardOf(value) {
  const kind = value === "=" ? "equals" : isSign(value) ? "operation" : "number";
  return { kind, value, choices: [] };
}

export class Filling {
  /** @param {import("./making.js").Puzzle} puzzle @param {(number | null)[]} [placed] */
  constructor(puzzle, placed) {
    this.puzzle = puzzle;
    this.gaps = puzzle.squares.filter(({ isGap }) => isGap);
    /** For each gap, its card's place among the puzzle's cards. */
    this.placed = placed ?? this.gaps.map(() => null);
    const solution = puzzle.squares.map(({ cell, value }) => ({ ...cardOf(value), cell }));
    this.lines = check(solution).lines.map(({ cells }) => cells);
  }

  /** A card that lay in the gap goes back. @param {number} gap @param {number | null} card */
  put(gap, card) {
    this.placed = this.placed.map((each, at) => (at === gap ? card : each === card ? null : each));
  }

  /** @param {Cell} cell @returns {string | undefined} */
  valueAt(cell) {
    const gap = this.gaps.findIndex((each) => same(cell, each.cell));
    if (gap >= 0) return this.puzzle.cards[this.placed[gap] ?? -1];
    return this.puzzle.squares.find((each) => same(cell, each.cell))?.value;
  }

  /** The cards that lie on the table, and the verdict on each line that has no gap left. */
  get judged() {
    const { cards, lines } = check(
      this.puzzle.squares.flatMap(({ cell }) => {
        const value = this.valueAt(cell);
        return value ? { ...cardOf(value), cell } : [];
      }),
    );
    return { cards, lines: lines.filter(({ cells }) => cells.length === this.lines[0].length) };
  }

  get isFull() {
    return !this.placed.includes(null);
  }

  get isSolved() {
    return this.gaps.every(({ cell, value }) => this.valueAt(cell) === value);
  }

  /** What a hint is about: a gap of the line that is nearest to being right, and its card. */
  get advice() {
    const wrong = this.gaps.filter(({ cell, value }) => this.valueAt(cell) !== value);
    const [{ line, open }] = this.lines
      .map((line) => ({ line, open: wrong.filter(({ cell }) => includes(line, cell)) }))
      .filter(({ open }) => open.length)
      .sort((one, other) => one.open.length - other.open.length);
    /** A card in the tray is better than one in a wrong gap. @param {number} card */
    const isIdle = (card) => !this.placed.includes(card);
    const isMisplaced = (/** @type {number} */ card) =>
      wrong.includes(this.gaps[this.placed.indexOf(card)]);
    const fitting = [...this.puzzle.cards.keys()].filter(
      (card) => this.puzzle.cards[card] === open[0].value,
    );
    const card = fitting.find(isIdle) ?? fitting.find(isMisplaced) ?? 0;
    return { line, gap: this.gaps.indexOf(open[0]), card };
  }
}
