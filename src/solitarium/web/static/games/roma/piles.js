/** The three piles, the counters and Finish. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { cardElement } from "./cards.js";
import { SHEET_GOAL } from "./lines.js";
import { KINDS } from "./moves.js";
import { describePile, PILE_NAMES } from "./words.js";

/** @import { Kind, Table } from "./types.js" */

/** @typedef {{pick(pile: Kind, byKey: boolean): void, finish(): void}} Actions */

/** With this many moves left, the counter warns. */
const FEW_MOVES = 5;

export class PileBar {
  #equalities = element("b");
  #goal = new Text();
  #moves = element("b");
  #piles;
  #finish;

  /** @param {Actions} [actions] none if the table is only looked at */
  constructor(actions) {
    this.#piles = KINDS.map((kind, at) => new Pile(kind, at + 1, actions));
    this.#finish = element(
      "button",
      { class: "roma-finish", hidden: !actions, click: actions?.finish },
      phrase("Finish"),
    );
    /** @type {(name: string, ...figures: (Node | string)[]) => HTMLElement} */
    const counter = (name, ...figures) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, ...figures));
    this.element = element(
      "div",
      { class: "roma-pile-bar" },
      element(
        "dl",
        { class: "roma-counters" },
        counter(phrase("Equalities"), this.#equalities, this.#goal),
        counter(phrase("Moves left"), this.#moves),
      ),
      element("div", { class: "roma-piles" }, ...this.#piles.map((pile) => pile.element)),
      this.#finish,
    );
  }

  /** @param {Table} table */
  show(table) {
    for (const pile of this.#piles) pile.show(table);
    this.#equalities.textContent = String(table.equalities);
    this.#goal.data = ` / ${table.goal ?? SHEET_GOAL}`;
    this.#moves.textContent = String(table.moves_left);
    this.#moves.classList.toggle("few", table.moves_left <= FEW_MOVES);
    this.#finish.classList.toggle("ready", table.can_finish);
    this.#finish.title = table.can_finish
      ? phrase("The table wins")
      : phrase("See what is missing");
  }

  /** @param {Kind | null} held */
  hold(held) {
    for (const { element, kind } of this.#piles) element.ariaPressed = String(kind === held);
  }

  /** @param {(string | undefined)[]} verbs of the moves that a hint suggests */
  suggest(...verbs) {
    for (const { element, kind } of this.#piles)
      element.classList.toggle("suggested", verbs.includes(kind));
    this.#finish.classList.toggle("suggested", verbs.includes("finish"));
  }
}

class Pile {
  #top = element("span", { class: "top" });
  #count = element("b");
  #shown = "";

  /**
   * @param {Kind} kind
   * @param {number} key
   * @param {Actions} [actions]
   */
  constructor(kind, key, actions) {
    this.kind = kind;
    /** @param {MouseEvent} event */
    const click = (event) => actions?.pick(kind, event.detail === 0);
    const attributes = actions ? { click, "aria-keyshortcuts": key } : { role: "img" };
    this.element = element(
      actions ? "button" : "div",
      { class: "roma-pile", "data-pile": kind, ...attributes },
      this.#top,
      this.#count,
      element(
        "span",
        { class: "name" },
        actions && element("kbd", {}, String(key)),
        PILE_NAMES[kind],
      ),
    );
  }

  /** @param {Table} table */
  show(table) {
    const pile = table.piles[this.kind];
    if (this.#shown === JSON.stringify(pile)) return;
    this.#shown = JSON.stringify(pile);
    this.#top.replaceChildren(...(pile.top ? [cardElement(pile.top)] : []));
    this.#top.classList.toggle("stacked", pile.count > 1);
    this.#count.textContent = String(pile.count);
    this.element.ariaLabel = describePile(table, this.kind);
  }
}
