/** Spider's deal, from a shuffle. */

/** @type {Record<number, string>} */
const SUITS = { 1: "SSSS", 2: "SSHH", 4: "CSHD" };
const PILES = [0, 3, 6, 9, 1, 2, 4, 5, 7, 8];

/**
 * The deal as it should have been.
 * @param {import("../shuffle.js").Shuffle} shuffle @param {{level: number}} proof
 */
export async function dealAgain(shuffle, { level }) {
  const pack = [...SUITS[level].repeat(2)].flatMap((suit) =>
    [..."A23456789TJQK"].map((rank) => rank + suit),
  );
  const deck = (await shuffle(pack)).reverse();
  const columns = PILES.map((pile, column) => [
    ...[0, 10, 20, 30].map((row) => deck[row + pile]),
    ...(column < 4 ? [deck[40 + column]] : []),
    deck[44 + pile],
  ]);
  const stock = [54, 64, 74, 84, 94].flatMap((row) => PILES.map((pile) => deck[row + pile]));
  return { columns, hidden: columns.map((column) => column.length - 1), stock };
}
