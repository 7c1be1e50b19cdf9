/** A player's puzzle rating, by Elo's formula. `web/puzzles/rating.py` is its twin. */

export const START = 800;
const LOWEST = 400;

/**
 * @param {number} rating @param {number} count of earlier results
 * @param {{rating: number, solved: boolean, helped: boolean}} result with the puzzle's rating
 */
export function ratingAfter(rating, count, result) {
  const score = result.solved ? (result.helped ? 0.5 : 1) : 0;
  const expected = 1 / (1 + 10 ** ((result.rating - rating) / 400));
  return Math.max(
    result.solved ? rating : LOWEST,
    rating + Math.round(Math.max(32, 128 - 8 * count) * (score - expected)),
  );
}
