/** A starting position in the documented JSON, or as text with a numbered line for each column. */

import { refusal } from "../../site/problem.js";
import { phrase } from "../../site/words.js";
import { checkLevel, checkStatedLevel, needsServer } from "../../table/dealer.js";
import { COLUMNS, RANKS, SETS, SUITS, SYMBOLS, settled } from "./rules.js";

/** @import { Position } from "./rules.js" */

const LEVELS = [1, 2, 4];
const MAX_STOCK = 50;
const TEXT = new RegExp(
  `^(?:(?:suits|palos|semi): *(\\d)\\n)?${Array.from(
    { length: COLUMNS },
    (_, at) => `${at + 1}:(.*)\\n`,
  ).join("")}(?:(?:stock|mazo|riserva):([^:]*))?$`,
  "i",
);

/** @param {number} level @param {any} source @returns {Position & {suits: number}} */
export function read(level, source) {
  const record = typeof source === "string" ? fromText(source) : source;
  const { suits = level, columns, hidden } = record ?? {};
  if (!Number.isInteger(suits) || !isOneForEachColumn(columns)) throw needsServer();
  checkLevel(suits, LEVELS);
  const piles = columns.map(readCards);
  const stock = readCards(record.stock ?? []);
  if (stock.length % COLUMNS || stock.length > MAX_STOCK) {
    const facts = { count: stock.length };
    throw refusal(
      "bad_position",
      phrase("The stock holds 0, 10, 20, 30, 40 or 50 cards, but this one holds {count}.", facts),
      facts,
    );
  }
  const most = piles.map((pile) => Math.max(pile.length - 1, 0));
  const down = hidden ?? most;
  /** @type {(count: number, at: number) => boolean} */
  const isPossible = (count, at) => Number.isInteger(count) && count >= 0 && count <= most[at];
  if (!isOneForEachColumn(down) || !down.every(isPossible)) throw needsServer();
  const table = {
    columns: piles.map((pile, at) => ({ hidden: down[at], cards: pile.slice(down[at]) })),
    deals: stock.length / COLUMNS,
    sets: missingSets([...piles.flat(), ...stock], suits),
  };
  checkStatedLevel(suits, level);
  const faceDown = piles.map((pile, at) => pile.slice(0, down[at]));
  return { suits, table: settled(table, faceDown), faceDown, stock };
}

/** @param {unknown} items @returns {items is any[]} */
const isOneForEachColumn = (items) => Array.isArray(items) && items.length === COLUMNS;

/** @param {string} text */
function fromText(text) {
  const lines = text.split(/\r?\n/).map((line) => line.split("#")[0].trim());
  const found = TEXT.exec(`${lines.filter(Boolean).join("\n")}\n`);
  if (!found) throw needsServer();
  const [, suits, ...rest] = found;
  const piles = rest.map((line = "") => [...(line.match(/\||[^\s,|]+/g) ?? [])]);
  // Only an S or an H shows that the letters are English: C is a heart in Spanish and Italian.
  const letters = piles.flatMap((pile) => pile.map((name) => name.at(-1))).join("");
  if (/[a-z]/i.test(letters) && !/[sh]/i.test(letters)) throw needsServer();
  const stock = piles.pop();
  const bars = piles.map((pile) => pile.indexOf("|"));
  return {
    suits: suits && Number(suits),
    columns: piles.map((pile, column) => pile.filter((_, at) => at !== bars[column])),
    hidden: bars.map((bar) => Math.max(bar, 0)),
    stock,
  };
}

/** @param {unknown} names @returns {string[]} */
function readCards(names) {
  if (!Array.isArray(names)) throw needsServer();
  return names.map((name) => {
    const card = (typeof name === "string" ? name : "")
      .toUpperCase()
      .replace("10", "T")
      .replace(/([♠♥♦♣])\ufe0f?/, (_, symbol) => SUITS[SYMBOLS.indexOf(symbol)]);
    if (card.length === 2 && RANKS.includes(card[0]) && SUITS.includes(card[1])) return card;
    throw needsServer();
  });
}

/** The suit of each set that the cards lack. They must be whole sets. @param {string[]} cards @param {number} level */
function missingSets(cards, level) {
  const suits = [...SUITS.slice(0, level)];
  const copies = SETS / level;
  /** @type {<Item>(items: Item[], item: Item) => number} */
  const countOf = (items, item) => items.filter((each) => each === item).length;
  for (const card of new Set(cards)) {
    if (!suits.includes(card[1])) {
      const facts = { card, suits: suits.join(", ") };
      throw refusal(
        "wrong_suit",
        phrase("{card} is not in the pack at this level, whose suits are {suits}.", facts),
        facts,
      );
    }
    const facts = { card, count: countOf(cards, card), copies };
    if (facts.count > copies) {
      throw refusal(
        "too_many_of_a_card",
        phrase("{card} appears {count} times, but the pack has only {copies}.", facts),
        facts,
      );
    }
  }
  return suits.flatMap((suit) => {
    const counts = [...RANKS].map((rank) => countOf(cards, rank + suit));
    const usual = counts.reduce((best, count) =>
      countOf(counts, count) > countOf(counts, best) ? count : best,
    );
    const odd = counts.findIndex((count) => count !== usual);
    if (odd < 0) return [...suit.repeat(copies - usual)];
    const facts = { card: RANKS[odd] + suit, count: counts[odd], usual };
    throw refusal(
      "broken_set",
      phrase(
        "The cards do not make whole sets: the count of {card} is {count}, but of most cards in its suit {usual}.",
        facts,
      ),
      facts,
    );
  });
}
