/**
 * What a game's `rules.js` provides: the twin of `core.game.Game` in Python, which a test holds it
 * to. It plays the games whose cards are on this device, and predicts those whose cards are not.
 */

import { Problem, refusal } from "../site/problem.js";
import { phrase } from "../site/words.js";

/**
 * @typedef {any} Position plain JSON, which is never changed
 * @typedef {import("./board.js").Table} Table
 *
 * @typedef {object} Played
 * @property {Position} position
 * @property {string} move in full notation
 * @property {number} cost what it adds to the count of moves
 * @property {boolean} showsCard whether a card comes into sight
 * @property {boolean} needsServer whether it shows a card, changes a line of Roma, or wins
 *
 * @typedef {object} Rules
 * @property {(position: Position, move: string) => Played} play throws the server's refusal, as a `Problem`
 * @property {(position: Position) => Table} view what the API gives as `table`
 * @property {(position: Position) => string[]} legal what the API gives as `legal`
 * @property {(position: Position) => number} score
 * @property {(position: Position) => boolean} isWon
 * @property {(table: Table) => Position} fromView the position, with its hidden cards unknown
 *
 * @typedef {Omit<Played, "position"> & {table: Table, score: number}} Prediction
 */

/** @param {string} game @returns {Promise<Rules>} */
export const loadRules = (game) =>
  import(new URL(`../games/${game}/rules.js`, import.meta.url).href);

/**
 * What a move does to the cards in sight. Null if it is refused, or depends on an unseen card.
 * @param {Rules} rules @param {Table} table @param {string} move @returns {Prediction | null}
 */
export function predict(rules, table, move) {
  try {
    const { position, ...played } = rules.play(rules.fromView(table), move);
    return { ...played, table: rules.view(position), score: rules.score(position) };
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

export const cardUnseen = () =>
  refusal("card_unseen", phrase("That move needs a card that the server has not shown yet."));
