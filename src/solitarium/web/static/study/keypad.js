/** Naming a card by thumb or by keys: its rank, and then its suit. Each key shows how many are left. */

import { nameCard, nameRank, nameSuit } from "../games/spider/names.js";
import { face, RANKS, SUITS, SYMBOLS } from "../games/spider/rules.js";
import { element } from "../site/dom.js";
import { counted, phrase } from "../site/words.js";

/** As in a typed position. */
const LETTERS = { es: "PCDT", it: "PCQF" }[document.documentElement.lang] ?? SUITS;

/**
 * @typedef {object} Owner
 * @property {(card: string) => void} choose it may be one of which none is left
 * @property {() => void} erase
 * @property {HTMLElement} extra a key to go beside the suits
 */

export class Keypad {
  #suits = 4;
  /** @type {string[]} */
  #left = [];
  #chosenRank = "";
  #likelyRank = "";

  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    this.ranks = [...RANKS].map((rank) =>
      element("button", { click: () => this.#takeRank(rank) }, rank.replace("T", "10")),
    );
    // A run is entered by tapping its suit again and again.
    this.suits = [...SUITS].map((suit) =>
      element("button", {
        "data-suit": suit,
        "data-repeats": true,
        click: () => this.#takeSuit(suit),
      }),
    );
    const erase = element(
      "button",
      { "aria-label": phrase("Erase"), "data-repeats": true, click: () => this.#erase() },
      "⌫",
    );
    this.help = element("p", { class: "muted typing" });
    this.node = element(
      "div",
      { id: "keypad", role: "group", "aria-label": phrase("Cards") },
      element("div", { class: "ranks" }, ...this.ranks, erase),
      element("div", { class: "suits" }, ...this.suits, owner.extra),
      this.help,
    );
  }

  /**
   * Start on another card.
   * @param {number} suits the level @param {string[]} left the cards that it could be
   * @param {string} [likelyRank] which a suit alone stands for
   */
  offer(suits, left, likelyRank = "") {
    this.#suits = suits;
    this.#left = left;
    this.#likelyRank = likelyRank;
    const letters = [...LETTERS.slice(0, suits)].map((letter, at) => `${letter} ${SYMBOLS[at]}`);
    this.help.textContent =
      suits > 1
        ? phrase("Or type a rank and then a suit: {letters}", { letters: letters.join(", ") })
        : phrase("Or type its rank.");
    this.#draw("");
  }

  /** A ten is typed as 10, 0 or T. @param {KeyboardEvent} event @returns {boolean} whether it took the key */
  press({ key, repeat }) {
    if (key === "Backspace") this.#erase();
    if (key.length > 1) return key === "Backspace";
    const letter = key.toUpperCase();
    const rank = letter.replace("0", "T");
    const suit = this.#suits > 1 ? LETTERS.slice(0, this.#suits).indexOf(letter) : -1;
    // In some languages T or Q is a suit too, and is taken as one after a rank.
    const isSuit = suit >= 0 && Boolean(this.#chosenRank || !RANKS.includes(rank));
    if (!isSuit && !RANKS.includes(rank)) return key === "1";
    if (repeat) return true;
    if (isSuit) this.#takeSuit(SUITS[suit]);
    else this.#takeRank(rank);
    return true;
  }

  #erase() {
    if (this.#chosenRank) this.#draw("");
    else this.owner.erase();
  }

  /** @param {string} rank */
  #takeRank(rank) {
    if (this.#suits > 1) this.#draw(rank);
    else this.owner.choose(rank + SUITS[0]);
  }

  /** @param {string} suit */
  #takeSuit(suit) {
    const rank = this.#chosenRank || this.#likelyRank;
    if (!rank) return;
    this.#draw("");
    this.owner.choose(rank + suit);
  }

  /** @param {string} chosenRank */
  #draw(chosenRank) {
    this.#chosenRank = chosenRank;
    const rank = chosenRank || this.#likelyRank;
    for (const [at, key] of this.ranks.entries()) {
      this.#label(key, nameRank(RANKS[at]), RANKS[at]);
      key.ariaPressed = `${RANKS[at] === chosenRank}`;
    }
    for (const [at, key] of this.suits.entries()) {
      const card = rank + SUITS[at];
      this.#label(key, rank ? nameCard(card) : nameSuit(card), card);
      key.textContent = `${rank ? face(card) : SYMBOLS[at]}\ufe0e`;
      key.ariaDisabled = `${!rank}`;
      key.hidden = this.#suits === 1 || at >= this.#suits;
    }
  }

  /** @param {HTMLElement} key @param {string} name @param {string} part of the cards that it stands for */
  #label(key, name, part) {
    const { length } = this.#left.filter((card) => card.includes(part));
    key.dataset.left = `${length}`;
    key.ariaLabel = counted("{name}, one left", "{name}, {count} left", length, { name });
  }
}
