/** Spider's starting positions, as `table/dealer.js` describes. */

import { shuffled } from "../../table/dealer.js";
import { read } from "./reading.js";
import { RANKS } from "./rules.js";
import { twister } from "./twister.js";

/** @import { Position } from "./rules.js" */

export { read };

// All that follows is as in PySolFC, so that a number names the same game in both.
/** @type {Record<number, string>} */
const PACK_ORDER = { 1: "SSSS", 2: "SSHH", 4: "CSHD" };
const PILE_OF_COLUMN = [0, 3, 6, 9, 1, 2, 4, 5, 7, 8];
const FIRST_TWISTER_NUMBER = 32_000;

/** @param {number} level @param {bigint} number */
export const deal = (level, number) =>
  read(level, laidOut(shuffled(pack(level), numberedDraws(number))));

/** @param {import("../../fair/shuffle.js").Shuffle} shuffle @param {{suits: number}} unshuffled */
export const shuffledDeal = (shuffle, { suits }) => ({ suits, ...laidOut(shuffle(pack(suits))) });

/** The cards of a level, before the shuffle. @param {number} level */
const pack = (level) =>
  [...PACK_ORDER[level].repeat(2)].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** A shuffled pack, dealt from its last card. @param {string[]} cards */
function laidOut(cards) {
  const deck = [...cards].reverse();
  const columns = PILE_OF_COLUMN.map((pile, column) => [
    ...[0, 10, 20, 30].map((row) => deck[row + pile]),
    ...(column < 4 ? [deck[40 + column]] : []),
    deck[44 + pile],
  ]);
  const stock = [54, 64, 74, 84, 94].flatMap((row) =>
    PILE_OF_COLUMN.map((pile) => deck[row + pile]),
  );
  return { columns, hidden: columns.map((column) => column.length - 1), stock };
}

/** @param {Position & {suits: number}} position */
export const write = ({ suits, table, faceDown, stock }) => ({
  suits,
  columns: table.columns.map(({ hidden, cards }, at) => [
    ...faceDown[at].slice(0, hidden),
    ...cards,
  ]),
  hidden: table.columns.map(({ hidden }) => hidden),
  stock,
});

/** @param {bigint} number @returns {(n: number) => number} */
function numberedDraws(number) {
  if (number >= FIRST_TWISTER_NUMBER) {
    const random = twister(number);
    return (n) => Math.floor(random() * n);
  }
  let state = Number(number);
  return (n) => {
    state = (214013 * state + 2531011) % 2 ** 31;
    return (state >> 16) % n;
  };
}
