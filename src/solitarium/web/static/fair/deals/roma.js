/** Roma's deal, from a shuffle. A host may add decks, so the cards are the deal's own, put back in order. */

/**
 * The deal as it should have been.
 * @param {import("../shuffle.js").Shuffle} shuffle
 * @param {{deal: {numbers: string[], operations: string[]}}} proof
 */
export async function dealAgain(shuffle, { deal }) {
  const numbers = await shuffle(deal.numbers.toSorted(inOrder));
  return { numbers, operations: await shuffle(deal.operations.toSorted()) };
}

/** Plain cards by value, then the multivalor by each of theirs. @param {string} first @param {string} second */
function inOrder(first, second) {
  const [ours, theirs] = [first, second].map(values);
  const at = ours.findIndex((value, index) => value !== theirs[index]);
  return at < 0 || at >= theirs.length ? ours.length - theirs.length : ours[at] - theirs[at];
}

/** @param {string} card */
const values = (card) => [
  Number(card.startsWith("{")),
  ...card
    .replace(/[{}]/g, "")
    .split(",")
    .map((value) =>
      value
        .split("/")
        .map(Number)
        .reduce((top, bottom) => top / bottom),
    ),
];
