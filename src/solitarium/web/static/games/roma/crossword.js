/** Draws a layout. Elements are kept from one drawing to the next, so a moved card slides. */

import { element } from "../../site/dom.js";
import { cardElement, paint } from "./cards.js";
import { place } from "./cells.js";
import { marksOf } from "./marks.js";
import { cardName, cellName } from "./words.js";

/** @import { Card, Cell, LaidCard, Layout } from "./types.js" */

/** @typedef {{card: LaidCard, node: HTMLElement}} Drawn */

/** Cards that look alike are the same card, as far as anyone can see. @param {Card} card */
const identity = ({ kind, value, choices }) => `${kind} ${choices.length ? choices : value}`;

export class Crossword {
  #cardLayer = element("div");
  #markLayer = element("div", { "aria-hidden": "true" });
  /** @type {Map<string, Drawn>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #marks = new Map();
  #role;

  /** One cell in size, at 0,0. Everything else is placed from it. */
  element = element("div", { class: "roma-world" }, this.#markLayer, this.#cardLayer);

  /** @param {"img" | "button"} role what a card is to a screen reader */
  constructor(role = "img") {
    this.#role = role;
  }

  /** @param {Cell} cell */
  nodeAt(cell) {
    return this.#cards.get(String(cell))?.node;
  }

  /** @param {Layout} layout */
  draw(layout) {
    this.#drawCards(layout.cards);
    const wanted = marksOf(layout);
    for (const [key, node] of this.#marks) {
      if (!wanted.delete(key)) {
        node.remove();
        this.#marks.delete(key);
      }
    }
    for (const [key, make] of wanted) this.#marks.set(key, this.#markLayer.appendChild(make()));
  }

  /** @param {LaidCard[]} cards */
  #drawCards(cards) {
    const before = this.#cards;
    this.#cards = new Map();
    const changed = cards.filter((card) => {
      const drawn = before.get(String(card.cell));
      const stays = drawn && (!drawn.card.value || identity(drawn.card) === identity(card));
      if (stays) this.#keep(card, drawn, before);
      return !stays;
    });
    for (const card of changed) {
      const moved = [...before.values()].find((drawn) => identity(drawn.card) === identity(card));
      if (moved) this.#keep(card, moved, before);
      else this.#label(card, this.#cardLayer.appendChild(cardElement(card)));
    }
    for (const { node } of before.values()) node.remove();
  }

  /**
   * @param {LaidCard} card
   * @param {Drawn} drawn the element to use for it
   * @param {Map<string, Drawn>} unused
   */
  #keep(card, drawn, unused) {
    unused.delete(String(drawn.card.cell));
    const isRepainted = drawn.card.value !== card.value;
    if (isRepainted) paint(drawn.node, card);
    if (isRepainted || drawn.node.dataset.cell !== String(card.cell)) this.#label(card, drawn.node);
    else this.#cards.set(String(card.cell), drawn);
  }

  /**
   * @param {LaidCard} card
   * @param {HTMLElement} node
   */
  #label(card, node) {
    node.role = this.#role;
    node.ariaLabel = `${cardName(card)}; ${cellName(card.cell)}`;
    node.dataset.cell = String(card.cell);
    this.#cards.set(String(card.cell), { card, node: place(node, card.cell) });
  }
}
