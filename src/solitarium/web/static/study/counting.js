/** Counting the cards of a position that someone has entered, against the pack. */

import {
  COLUMNS,
  face,
  KING,
  RANKS,
  runLength,
  SETS,
  SUITS,
  UNSEEN,
} from "../games/spider/rules.js";
import { counted, phrase } from "../site/words.js";

/**
 * `faceDown` and `stock` have an item for each card, which is `UNSEEN` unless it is known.
 * @typedef {import("../games/spider/rules.js").Position & {suits: number}} Position
 * @typedef {import("../games/spider/rules.js").Table} Table
 * @typedef {{text: string, column?: number}} Fault
 */

export const PACK = SETS * KING;

/** @param {number} count @param {string[]} [known] the first of them @returns {string[]} */
export const unknown = (count, known = []) =>
  Array.from({ length: count }, (_, at) => known[at] ?? UNSEEN);

/** The position in which only the face-up cards are known. @param {number} suits @param {Table} table @returns {Position} */
export const seenOnly = (suits, table) => ({
  suits,
  table,
  faceDown: table.columns.map(({ hidden }) => unknown(hidden)),
  stock: unknown(COLUMNS * table.deals),
});

/** The ten columns, each from its buried end, and then the stock. @param {Position} position */
export const pilesOf = ({ table, faceDown, stock }) => [
  ...table.columns.map(({ cards }, at) => [...faceDown[at], ...cards]),
  stock,
];

/** Those in finished sets too. @param {Position} position */
export const countCards = (position) =>
  pilesOf(position).flat().length + KING * position.table.sets.length;

/** How many of a card the finished sets leave in the pack. @param {Position} position @param {string} card */
const copiesOf = ({ suits, table }, card) =>
  (SUITS.indexOf(card[1]) < suits ? SETS / suits : 0) -
  table.sets.filter((suit) => suit === card[1]).length;

/** The cards whose places are not known. @param {Position} position */
export function cardsLeft(position) {
  const named = pilesOf(position).flat();
  return [...SUITS.slice(0, position.suits)]
    .flatMap((suit) => [...RANKS].map((rank) => rank + suit))
    .flatMap((card) => {
      const left = copiesOf(position, card) - named.filter((other) => other === card).length;
      return Array(Math.max(left, 0)).fill(card);
    });
}

/** One of the cards whose places are not known, at random. @param {Position} position @returns {string} */
export function anyCardLeft(position) {
  const left = cardsLeft(position);
  return left[Math.floor(Math.random() * left.length)];
}

/** Why a column cannot have a card of which none is left. @param {Position} position @param {string} card @param {number} at */
export function noneLeft(position, card, at) {
  const places = pilesOf(position).flatMap((pile, column) =>
    pile.filter((other) => other === card).map(() => namePile(column)),
  );
  for (const suit of position.table.sets)
    if (suit === card[1]) places.push(phrase("a finished set"));
  return phrase("{card} cannot be in column {column}. Every copy has its place: {places}.", {
    card: face(card),
    column: at + 1,
    places: [...new Set(places)].join(", "),
  });
}

/** @param {number} at */
const namePile = (at) =>
  at < COLUMNS ? phrase("column {column}", { column: at + 1 }) : phrase("the stock");

/** The first reason why there can be no such position, or null. @param {Position} position @returns {Fault | null} */
export const faultOf = (position) =>
  extraSet(position) ?? extraCard(position) ?? badColumn(position) ?? badCount(position);

/** @param {Position} position */
const extraSet = (position) =>
  position.table.sets.some((suit) => copiesOf(position, `A${suit}`) < 0)
    ? { text: phrase("The pack at this level does not hold those finished sets.") }
    : null;

/** @param {Position} position @returns {Fault | null} */
function extraCard(position) {
  /** @type {Record<string, number>} */
  const counts = {};
  for (const [at, pile] of pilesOf(position).entries()) {
    for (const card of pile.filter((card) => card !== UNSEEN)) {
      counts[card] = (counts[card] ?? 0) + 1;
      if (counts[card] <= copiesOf(position, card)) continue;
      const facts = { card: face(card), place: namePile(at) };
      const text =
        SUITS.indexOf(card[1]) < position.suits
          ? phrase("There is one {card} too many, in {place}.", facts)
          : phrase("{card}, in {place}, is not in the pack at this level.", facts);
      return { text, column: at < COLUMNS ? at : undefined };
    }
  }
  return null;
}

/** @param {Position} position @returns {Fault | null} */
function badColumn({ table }) {
  for (const [column, { hidden, cards }] of table.columns.entries()) {
    const facts = { column: column + 1 };
    if (hidden && !cards.length)
      return { column, text: phrase("Column {column} needs a face-up card.", facts) };
    if (runLength(cards) === KING) {
      const text = phrase("Column {column} ends in a whole set. Count it as finished.", facts);
      return { column, text };
    }
  }
  return null;
}

/** @param {Position} position @returns {Fault | null} */
function badCount(position) {
  const extra = countCards(position) - PACK;
  if (!extra) return null;
  const count =
    extra > 0
      ? counted("There is one card too many.", "There are {count} cards too many.", extra)
      : counted("One card is missing.", "{count} cards are missing.", -extra);
  const advice = phrase("Check the face-down cards, the deals left and the finished sets.");
  return { text: `${count} ${advice}` };
}
