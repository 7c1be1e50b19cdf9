/** Where the player points and what they hold. Mouse, touch and keys all make moves through it. */

import { phrase } from "../../site/words.js";
import { cardAt, isOnGrid, STEPS, same, shifted } from "./cells.js";
import { PILE_NAMES, REFUSALS } from "./words.js";

/** @import { Move } from "./moves.js" */
/** @import { Card, Cell, Kind, Table } from "./types.js" */

/** @typedef {{pile: Kind, value?: string} | {cell: Cell}} Held */

/**
 * @typedef {object} Owner
 * @property {() => Table} table
 * @property {(move: Move) => void} play
 * @property {(words: string) => void} refuse
 * @property {() => void} changed
 */

export class Selection {
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {Held | null} */
  held = null;
  /** The cell last played on, for as long as the cursor is where that left it.
   * @type {Cell | null} */
  #last = null;
  #heading = STEPS.right;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** The cell that is spoken of: the one just played on, or else the cursor's. */
  get subject() {
    return this.#last ?? this.cursor;
  }

  /** The card that is held. It has a cell if it is from the table. @returns {(Card & {cell?: Cell}) | null} */
  get card() {
    const { held } = this;
    if (!held) return null;
    const table = this.#owner.table();
    if ("cell" in held) return cardAt(table, held.cell) ?? null;
    const { top } = table.piles[held.pile];
    return top && { ...top, value: held.value ?? top.value };
  }

  /** The multivalor whose choices are on offer. @returns {Selection["card"]} */
  get multivalor() {
    const card = this.card ?? cardAt(this.#owner.table(), this.subject);
    return card?.choices.length ? card : null;
  }

  /** Begin again, for a new deal. */
  reset() {
    this.cursor = [0, 0];
    this.#last = null;
    this.#heading = STEPS.right;
  }

  /** @param {Cell} cell */
  point(cell) {
    if (!isOnGrid(cell)) return this.#owner.refuse(phrase("The table ends here."));
    this.cursor = cell;
    this.#last = null;
    this.#owner.changed();
  }

  /** @param {Held | null} held */
  hold(held) {
    const refusal = held && this.#whyNot(held);
    if (refusal) this.#owner.refuse(refusal);
    this.held = refusal ? null : held;
    this.#owner.changed();
  }

  /**
   * Pick a pile, or put it back if it is the one held.
   * @param {Kind} pile
   */
  pick(pile) {
    if (this.card?.cell && this.card.kind === pile) this.#owner.refuse(REFUSALS.discard);
    this.hold(this.#holds(pile) ? null : { pile });
  }

  /**
   * Hold a card. A pile that is held already keeps the value chosen for it.
   * @param {Held} held
   */
  take(held) {
    if (!("pile" in held && this.#holds(held.pile))) this.hold(held);
  }

  /**
   * Put what is held in a cell, or take up the card that lies there.
   * @param {Cell} cell
   */
  touch(cell) {
    this.point(cell);
    if (!isOnGrid(cell)) return;
    const move = this.moveTo(cell);
    if (move) return this.#play(move);
    if (!cardAt(this.#owner.table(), cell)) return;
    if (this.held && "pile" in this.held) {
      this.#owner.refuse(REFUSALS.cellTaken);
    } else if (this.#owner.table().moves_left || !this.multivalor) {
      // With no move left, a multivalor offers its values without being lifted.
      this.hold(this.held ? null : { cell });
    }
  }

  /** Let go of the card as if to be rid of it. One from a pile goes back there. */
  discard() {
    if (this.card?.cell || (!this.held && cardAt(this.#owner.table(), this.subject)))
      this.#owner.refuse(REFUSALS.discard);
    this.hold(null);
  }

  /**
   * Lay the top card of a pile at the cursor.
   * @param {Kind} pile
   */
  lay(pile) {
    this.take({ pile });
    if (!this.held) return;
    this.touch(this.cursor);
    this.hold(null);
  }

  /**
   * The move that putting the held card in a cell would be.
   * @param {Cell} cell
   * @returns {Move | null}
   */
  moveTo(cell) {
    const { held } = this;
    if (!held || !isOnGrid(cell)) return null;
    const isTaken = cardAt(this.#owner.table(), cell);
    if ("pile" in held)
      return isTaken ? null : { verb: held.pile, cells: [cell], value: held.value };
    if (same(held.cell, cell)) return null;
    return { verb: isTaken ? "swap" : "move", cells: [held.cell, cell] };
  }

  /** @param {string} value */
  choose(value) {
    const { held } = this;
    if (held && "pile" in held) return this.hold({ ...held, value });
    const cell = held?.cell ?? this.subject;
    if (value === this.multivalor?.value) this.hold(null);
    else this.#play({ verb: "value", cells: [cell], value });
  }

  /** Choose the value that is offered as the one that fits, or else the next. */
  chooseNext() {
    const card = this.multivalor;
    if (!card) return this.#owner.refuse(phrase("There is no multi-value card here."));
    const { choices, value, offer } = card;
    this.choose(offer ?? choices[(choices.indexOf(value) + 1) % choices.length]);
  }

  /**
   * Put the cursor where the next card is likely to go, after a move made in any way.
   * @param {Move} move
   */
  follow({ verb, cells }) {
    const cell = cells.at(-1);
    if (!cell || (verb === "value" && same(cell, this.#last))) return;
    this.#last = cell;
    this.cursor = cells.length === 1 && verb !== "value" ? this.#onwardFrom(cell) : cell;
  }

  /** @param {Move} move */
  #play(move) {
    this.held = null;
    this.#owner.play(move);
    this.#owner.changed();
  }

  /** @param {Kind} pile */
  #holds(pile) {
    return this.held !== null && "pile" in this.held && this.held.pile === pile;
  }

  /** @param {Held} held */
  #whyNot(held) {
    const { moves_left, piles } = this.#owner.table();
    if (!moves_left && !("pile" in held && held.pile === "equals")) return REFUSALS.noMoves;
    if (!("pile" in held) || piles[held.pile].top) return null;
    return phrase("{pile}: no cards left", { pile: PILE_NAMES[held.pile] });
  }

  /**
   * The next empty cell along the line that a card was laid in. The line goes on away from the
   * card that it touches, so one can be built backwards from a crossing too.
   * @param {Cell} cell
   */
  #onwardFrom(cell) {
    /** @param {Cell} near */
    const isTaken = (near) => cardAt(this.#owner.table(), near) !== undefined;
    const { right, down, left, up } = STEPS;
    const behind = [this.#heading, right, down, left, up].find((step) =>
      isTaken(shifted(cell, step, -1)),
    );
    this.#heading = behind ?? right;
    let next = shifted(cell, this.#heading);
    while (isTaken(next)) next = shifted(next, this.#heading);
    return isOnGrid(next) ? next : cell;
  }
}
