/** The shuffle, worked out in the browser, so that the server is not the one to check itself. */

import { hexadecimal } from "./dealing.js";

/** @typedef {(cards: string[]) => Promise<string[]>} Shuffle */

/** @param {string} digits bytes in hexadecimal, as the answer is */
export async function sha256(digits) {
  const bytes = Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return hexadecimal(await crypto.subtle.digest("SHA-256", bytes));
}

/** Shuffles piles, one after another, with the draws of one seed. @param {string} seed @returns {Shuffle} */
export function shuffler(seed) {
  let draws = 0;
  return async (cards) => {
    const pile = [...cards];
    for (let i = pile.length - 1; i > 0; i--) {
      const digest = await sha256(seed + (draws++).toString(16).padStart(8, "0"));
      const j = Number(BigInt(`0x${digest}`) % BigInt(i + 1));
      [pile[i], pile[j]] = [pile[j], pile[i]];
    }
    return pile;
  };
}
