/**
 * A tree that plays its own moves. All its branches share one deal, so a card that was named when
 * it showed in one is known in every other.
 */

import { COLUMNS, play, UNSEEN } from "../games/spider/rules.js";
import { Tree } from "../replay/tree.js";
import { Problem, refusal } from "../site/problem.js";
import { phrase } from "../site/words.js";

/**
 * @typedef {import("./counting.js").Position} Position
 * @typedef {import("../replay/tree.js").Step} Step
 * @typedef {{column: number, pile: string[], at: number}} Place where in the deal a card that shows in a column lay
 */

export class SpiderTree extends Tree {
  /** Each pile of the deal, as the game has fixed it. @type {Map<string[], string[]>} */
  #fixed = new Map();

  /** @param {Position} start @param {import("../replay/tree.js").Recorded[]} [game] if one was played from it */
  constructor(start, game) {
    super(game ?? [{ move: null, table: start.table }]);
    this.start = start;
    if (!game) return;
    for (const step of this.game) {
      for (const { column, pile, at } of this.placesShown(step))
        if (pile[at] === UNSEEN) pile[at] = cardShown(step, column, pile === start.stock);
    }
    for (const pile of this.piles) this.#fixed.set(pile, [...pile]);
  }

  /** Each column's face-down cards, and then the stock. */
  get piles() {
    return [...this.start.faceDown, this.start.stock];
  }

  /** The pile, place and name of each card that is known though the game did not show it. */
  get named() {
    return this.piles.flatMap((pile, index) =>
      pile.flatMap((card, at) => (card === this.#fixed.get(pile)?.[at] ? [] : [[index, at, card]])),
    );
  }

  /** Throws the rules' refusal. @param {Step} parent @param {string} move */
  add(parent, move) {
    const played = this.#play(parent, move);
    return super.add(parent, played.move, played.position.table);
  }

  /** All that is known at a step. @param {Step} step @returns {Position} */
  positionAt({ table }) {
    const { suits, faceDown, stock } = this.start;
    return {
      suits,
      table,
      faceDown: faceDown.map((pile, at) => pile.slice(0, table.columns[at].hidden)),
      stock: stock.slice(stock.length - COLUMNS * table.deals),
    };
  }

  /** The cards that a step's move deals, from the left, and then those that it turns. @param {Step} step @returns {Place[]} */
  placesShown({ parent, table }) {
    if (!parent) return [];
    const { faceDown, stock } = this.start;
    const row = stock.length - COLUMNS * parent.table.deals;
    const dealt = faceDown.map((_, column) => ({ column, pile: stock, at: row + column }));
    const turned = faceDown
      .map((pile, column) => ({ column, pile, at: table.columns[column].hidden }))
      .filter(({ column, at }) => at < parent.table.columns[column].hidden);
    return table.deals < parent.table.deals ? [...dealt, ...turned] : turned;
  }

  /** The first of those that the player has yet to name. @param {Step} step */
  placeAwaited(step) {
    return this.placesShown(step).find(({ pile, at }) => pile[at] === UNSEEN);
  }

  /** Those that the player has named, and may change. @param {Step} step */
  placesNamed(step) {
    return this.placesShown(step).filter(
      ({ pile, at }) => pile[at] !== UNSEEN && pile[at] !== this.#fixed.get(pile)?.[at],
    );
  }

  /** Name a card, or with `UNSEEN` take its name back. Moves that no longer work wait until they do. @param {Place} place @param {string} card */
  name({ pile, at }, card) {
    pile[at] = card;
    for (const step of this.steps) {
      if (step.isPlayed || !step.parent) continue;
      try {
        step.table = step.parent.table && this.#play(step.parent, step.move).position.table;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        step.table = null;
      }
    }
  }

  /** @param {Step} step @param {string} move */
  #play(step, move) {
    if (this.placeAwaited(step)) throw refusal("card_needed", phrase("First say what came."));
    return play({ ...this.start, table: step.table }, move);
  }
}

/** The card that a played move dealt to a column, or turned there. @param {Step} step @param {number} column @param {boolean} isDealt */
function cardShown({ parent, table }, column, isDealt) {
  const [before, { cards }] = [parent?.table.columns[column].cards, table.columns[column]];
  if (!isDealt) return cards[0];
  // If it is not there, it was the ace that finished a set.
  return cards.length > before.length ? cards.at(-1) : `A${before.at(-1)[1]}`;
}
