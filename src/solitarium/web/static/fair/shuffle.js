/** The shuffle that a seed decides, as docs/fair-shuffle.md describes it. */

import { sha256 } from "../site/sha256.js";
import { shuffled } from "../table/dealer.js";

/** @typedef {(cards: string[]) => string[]} Shuffle */

/** Shuffles piles, one after another, with the draws of one seed. @param {Uint8Array} seed @returns {Shuffle} */
export function shuffler(seed) {
  const draw = drawsFrom(seed);
  return (cards) => shuffled(cards, draw);
}

/** Given n, each draw is a number from 0 to n − 1. @param {Uint8Array} seed */
export function drawsFrom(seed) {
  const bytes = Uint8Array.of(...seed, 0, 0, 0, 0);
  let draws = 0;
  return (/** @type {number} */ n) => {
    new DataView(bytes.buffer).setUint32(seed.length, draws++);
    return Number(BigInt(`0x${sha256(bytes)}`) % BigInt(n));
  };
}
