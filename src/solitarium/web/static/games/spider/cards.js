/** The cards on the table. Given any table, it works out which cards must move to show it. */

import { element } from "../../site/dom.js";
import { paced } from "../../site/preferences.js";
import { Card } from "./card.js";
import { KING, RANKS, runLength, UNSEEN } from "./rules.js";

/**
 * @typedef {import("./rules.js").Table} Table
 * @typedef {import("./layout.js").Layout} Layout
 */

export const STOCK = 10;
export const FOUNDATION = 11;
const ROW = 10;
/** Layers above any that flights reach. */
const SPREAD_LAYER = 5000;
const DRAG_LAYER = 6000;
const EDGE = 0.07; // of a card's width: any less of a back shows only its white margin
const LONGEST_FLIGHT = 1000;

export class Cards {
  node = element("div", { class: "cards" });
  /** The ten columns, the stock and the foundation, each from its buried end. @type {Card[][]} */
  piles = Array.from({ length: FOUNDATION + 1 }, () => []);
  #layer = 0;
  #landing = 0;
  #spread = -1;

  /** @param {Table} table @param {Layout} layout @param {{isAnimated: boolean, spread: number}} how */
  arrange(table, layout, { isAnimated, spread }) {
    const names = [
      ...table.columns.map(({ hidden, cards }) => [...Array(hidden).fill(UNSEEN), ...cards]),
      Array(ROW * table.deals).fill(UNSEEN),
      table.sets.flatMap((suit) => [...RANKS].map((rank) => rank + suit)),
    ];
    this.#share(names);
    this.node.classList.toggle("still", !isAnimated);

    const arrivals = this.piles.flatMap((cards, pile) =>
      cards.flatMap((card, row) =>
        card.pile === pile && card.row === row ? [] : [{ card, pile, row }],
      ),
    );
    // Cards from the stock, and cards bound for the foundation, go one by one.
    const inTurn = arrivals.filter(({ card, pile }) => card.pile === STOCK || pile === FOUNDATION);
    if (inTurn.length > ROW) inTurn.sort((one, other) => one.row - other.row);
    const gap = isAnimated ? paced(Math.min(32, 600 / inTurn.length)) : 0;
    if (arrivals.length) this.#layer++;
    for (const arrival of arrivals) {
      const { card, pile, row } = arrival;
      Object.assign(card, { pile, row });
      card.raise(this.#layer, gap * Math.max(0, inTurn.indexOf(arrival)));
    }

    for (const [pile, cards] of this.piles.entries()) {
      const column = table.columns[pile];
      const places = column
        ? layout[pile === spread ? "spread" : "column"](pile, column)
        : cards.map((_, row) =>
            pile === STOCK
              ? layout.stock(Math.floor(row / ROW))
              : layout.foundation(Math.floor(row / KING)),
          );
      const firstFree = column ? cards.length - runLength(column.cards) : 0;
      for (const [row, card] of cards.entries()) {
        card.turn(names[pile][row], layout.design, isAnimated);
        card.moveTo(places[row]);
        card.node.classList.toggle("blocked", row < firstFree && pile !== spread);
        card.node.classList.toggle(
          "covered",
          Boolean(column) && places[row + 1]?.y > places[row].y,
        );
        card.node.classList.toggle(
          "edge-on",
          Boolean(column) &&
            row < column.hidden &&
            places[row + 1]?.y - places[row].y < layout.width * EDGE,
        );
        card.node.classList.toggle("aside", !column);
        if (column) card.node.classList.remove("buried");
        const isSpoken = column && card.name !== UNSEEN;
        if (card.node.ariaHidden !== `${!isSpoken}`) card.node.ariaHidden = `${!isSpoken}`;
        if (pile === spread) card.raise(SPREAD_LAYER, 0);
        else if (pile === this.#spread) card.raise(this.#layer + 1, 0);
      }
    }
    if (this.#spread !== spread) this.#layer++;
    this.#spread = spread;
    this.#landAfter(isAnimated ? LONGEST_FLIGHT : 0);
  }

  /** Put every card on the stock, face down, ready for a new deal. @param {Layout} layout */
  gather(layout) {
    const all = this.piles.flatMap((pile) => pile.splice(0));
    while (all.length < 8 * KING) all.push(this.#make());
    this.piles[STOCK] = all;
    this.node.classList.add("still");
    for (const [row, card] of all.entries()) {
      Object.assign(card, { pile: STOCK, row });
      card.turn(UNSEEN, layout.design, false);
      card.moveTo(layout.stock(Math.min(4, Math.floor(row / ROW))));
      card.raise(0, 0);
    }
    this.#land();
    this.node.getBoundingClientRect(); // so that the browser takes this as where the flights start
  }

  /** Take cards up to drag them, above all others. @param {Card[]} cards */
  lift(cards) {
    for (const card of cards) {
      card.raise(DRAG_LAYER, 0);
      card.node.classList.add("dragged");
    }
  }

  /** Let them fly back to their places. @param {Card[]} cards */
  release(cards) {
    this.#layer++;
    for (const card of cards) {
      card.node.classList.remove("dragged");
      card.raise(card.pile === this.#spread ? SPREAD_LAYER : this.#layer, 0);
      card.shift(0, 0);
    }
    this.#landAfter(paced(LONGEST_FLIGHT));
  }

  /** Keep in each pile the cards that are right, and hand out the rest by name. @param {string[][]} names */
  #share(names) {
    /** @type {Card[]} */
    const loose = [];
    for (const [pile, cards] of this.piles.entries()) {
      const wanted = names[pile];
      const isRight = (/** @type {Card} */ { name }, /** @type {number} */ row) =>
        row < wanted.length && (name === wanted[row] || name === UNSEEN || wanted[row] === UNSEEN);
      const firstWrong = cards.findIndex((card, row) => !isRight(card, row));
      if (firstWrong >= 0) loose.push(...cards.splice(firstWrong));
    }
    const gaps = names.flatMap((wanted, pile) =>
      wanted.map((name, row) => ({ name, pile, row })).slice(this.piles[pile].length),
    );
    const unmatched = gaps.filter(({ name, pile, row }) => {
      const found = loose.findIndex((card) => card.name === name);
      if (found >= 0) [this.piles[pile][row]] = loose.splice(found, 1);
      return found < 0;
    });
    for (const { pile, row } of unmatched) this.piles[pile][row] = loose.shift() ?? this.#make();
    for (const card of loose) card.node.remove();
  }

  #make() {
    const card = new Card();
    this.node.append(card.node);
    return card;
  }

  /** @param {number} delay */
  #landAfter(delay) {
    clearTimeout(this.#landing);
    if (delay) this.#landing = setTimeout(() => this.#land(), delay);
    else this.#land();
  }

  /** With every flight over, stack the cards plainly, and stop painting those that are wholly covered. */
  #land() {
    this.#layer = 0;
    for (const [pile, cards] of this.piles.entries()) {
      const depth = pile === STOCK ? ROW : pile === FOUNDATION ? KING : 1;
      for (const card of cards) {
        if (pile !== this.#spread && !card.node.classList.contains("dragged")) card.raise(0, 0);
        card.node.classList.toggle("buried", (card.row + 1) % depth > 0);
      }
    }
  }
}
