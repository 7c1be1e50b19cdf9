/** The position in the editor, and the place in it where the next card goes. */

import { COLUMNS, RANKS, rankOf, SETS, SUITS } from "../games/spider/rules.js";
import { anyCardLeft, cardsLeft, PACK, seenOnly } from "./counting.js";

/** @typedef {import("./counting.js").Table} Table */

/** A new game's face-down cards, with none face up yet. @returns {Table} */
const opening = () => ({
  columns: Array.from({ length: COLUMNS }, (_, at) => ({ hidden: at < 4 ? 5 : 4, cards: [] })),
  deals: 5,
  sets: [],
});

export class Draft {
  at = 0;
  /** How many of the column's cards lie after the cursor. */
  #after = 0;

  /** @param {number} suits @param {Table} [table] */
  constructor(suits, table = opening()) {
    this.suits = suits;
    this.table = table;
  }

  get position() {
    return seenOnly(this.suits, this.table);
  }

  get column() {
    return this.table.columns[this.at];
  }

  /** How many face-up cards lie before the cursor. */
  get cursor() {
    return this.column.cards.length - this.#after;
  }

  set cursor(count) {
    const { length } = this.column.cards;
    this.#after = length - Math.max(0, Math.min(count, length));
  }

  /** The rank that would follow in order at the cursor. After an ace there is none. */
  get nextRank() {
    return RANKS[rankOf(this.column.cards[this.cursor - 1] ?? "A") - 2];
  }

  /** @param {number} at a column; they go round */
  select(at) {
    this.at = (at + COLUMNS) % COLUMNS;
    this.#after = 0;
  }

  /** @param {string} card @returns {boolean} false if none is left */
  add(card) {
    if (!cardsLeft(this.position).includes(card)) return false;
    this.column.cards.splice(this.cursor, 0, card);
    return true;
  }

  /** @returns {string | undefined} the card before the cursor, if there was one */
  erase() {
    return this.cursor ? this.column.cards.splice(this.cursor - 1, 1)[0] : undefined;
  }

  /** @param {number} count of face-down cards */
  hide(count) {
    this.column.hidden = Math.max(0, Math.min(count, PACK - 1));
  }

  /** Sets that the new level cannot have are dropped. Cards are kept. @param {number} suits */
  setLevel(suits) {
    this.suits = suits;
    for (const [at, suit] of [...SUITS].entries())
      this.setFinished(suit, Math.min(this.finished(suit), at < suits ? SETS / suits : 0));
  }

  /** @param {string} suit */
  finished(suit) {
    return this.table.sets.filter((other) => other === suit).length;
  }

  /** @param {string} suit @param {number} count */
  setFinished(suit, count) {
    this.table.sets = [...this.table.sets.filter((other) => other !== suit), ...suit.repeat(count)];
  }

  clear() {
    this.table = opening();
    this.select(0);
  }

  /** A new game's first row, at random. */
  shuffle() {
    this.clear();
    for (const { cards } of this.table.columns) cards.push(anyCardLeft(this.position));
  }
}
