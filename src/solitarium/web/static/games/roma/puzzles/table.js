/** A crossword on the felt, with its tray of cards. A gap and a card may be picked in either order. */

import { element, find } from "../../../site/dom.js";
import { preference } from "../../../site/preferences.js";
import { phrase } from "../../../site/words.js";
import { cardElement, printed } from "../cards.js";
import { includes, place } from "../cells.js";
import { Crossword } from "../crossword.js";
import { withoutValues } from "../marking.js";
import { cardName } from "../words.js";
import { makeDraggable } from "./dragging.js";
import { cardOf } from "./filling.js";

export class GapTable {
  #crossword = new Crossword();
  #hintMark = element("div", { class: "hinted-line" });
  #gaps;
  #cards;
  /** @type {{gap?: number, card?: number}} */
  #picked = {};
  /** How many of a hint's steps have been given: the line, the card, and then the answer. */
  #hintSteps = 0;
  #isChecked = false;
  #filling;
  #changed;

  /** @param {import("./filling.js").Filling} filling @param {(isSolved: boolean) => void} changed */
  constructor(filling, changed) {
    this.#filling = filling;
    this.#changed = changed;
    const { cards, rows, columns } = filling.puzzle;
    this.#gaps = filling.gaps.map(({ cell }, gap) => {
      const made = element("button", { class: "gap" });
      made.addEventListener("click", () => this.#pick({ gap }));
      this.#carries(made, () => filling.placed[gap]);
      return place(made, cell);
    });
    this.#cards = cards.map((value, card) => {
      const name = { "aria-label": cardName(cardOf(value)) };
      const made = element("button", name, cardElement(cardOf(value)));
      made.addEventListener("click", () => this.#pick({ card }));
      this.#carries(made, () => card);
      return made;
    });
    // Each gap's name has its lines, so a screen reader need not walk through the cards.
    for (const layer of this.#crossword.element.children) layer.ariaHidden = "true";
    this.#crossword.element.append(element("div", {}, this.#hintMark, ...this.#gaps));
    const frame = element("div", { class: "frame" }, this.#crossword.element);
    frame.style.setProperty("--height", String(rows));
    frame.style.setProperty("--width", String(columns));
    find("#crossword").replaceChildren(frame);
    find("#tray").replaceChildren(...this.#cards);
  }

  check() {
    this.#isChecked = true;
    this.#hintSteps = 0;
    this.show();
  }

  hint() {
    if (this.#filling.isSolved) return this.check();
    this.#picked = {};
    const { gap, card } = this.#filling.advice;
    if (++this.#hintSteps < 3) this.show();
    else this.#put(gap, card);
  }

  show() {
    const filling = this.#filling;
    const isMarked = this.#isChecked || !preference("ownSums", false);
    const isSolved = isMarked && filling.isSolved;
    const { cards, lines: full } = filling.judged;
    const lines = isMarked ? full.map(withoutValues) : [];
    this.#crossword.draw({ cards, lines, faults: [] });
    const advice = this.#hintSteps ? filling.advice : null;
    const hinted = this.#hintSteps > 1 ? advice?.card : undefined;
    this.#hintMark.hidden = !advice;
    if (advice) place(this.#hintMark, ...advice.line);
    for (const [gap, button] of this.#gaps.entries()) {
      const { cell } = filling.gaps[gap];
      button.classList.toggle("empty", filling.placed[gap] === null);
      button.ariaPressed = String(this.#picked.gap === gap);
      button.ariaDisabled = String(isSolved);
      button.classList.toggle("hinted", filling.placed[gap] === hinted);
      button.ariaLabel = filling.lines
        .filter((line) => includes(line, cell))
        .map((line) => this.#spoken(line, cell))
        .join("; ");
    }
    for (const [card, button] of this.#cards.entries()) {
      button.disabled = filling.placed.includes(card);
      button.ariaPressed = String(this.#picked.card === card);
      button.classList.toggle("hinted", card === hinted);
    }
    const isWrong = lines.some(({ state }) => state === "false");
    find("#message").textContent = this.#message(isSolved, isWrong, lines.length);
    this.#changed(isSolved);
  }

  /** @param {boolean} isSolved @param {boolean} isWrong @param {number} marked how many lines */
  #message(isSolved, isWrong, marked) {
    const filling = this.#filling;
    if (isSolved) return phrase("Well done! Every line is true.");
    if (this.#hintSteps) {
      const { line, card } = filling.advice;
      const sum = line.map((cell) => printed(filling.valueAt(cell) ?? "?")).join("\u00a0");
      return this.#hintSteps === 1
        ? phrase("Look at this line: {sum}", { sum })
        : phrase("That line needs this card: {card}", {
            card: printed(filling.puzzle.cards[card]),
          });
    }
    if (this.#picked.card !== undefined) return phrase("Now pick a gap for it.");
    if (this.#picked.gap !== undefined) return phrase("Now pick a card for it.");
    if (isWrong) return phrase("A striped line is not right yet. Pick a card to take it back.");
    if (filling.isFull) return phrase("Are you sure? Press Check.");
    if (marked) return phrase("So far, so good!");
    return phrase("Put a card in each gap, so that every line is true.");
  }

  /** @param {import("../types.js").Cell[]} line @param {import("../types.js").Cell} own */
  #spoken(line, own) {
    const words = line.map((cell) => {
      const value = this.#filling.valueAt(cell);
      const isOwn = includes([own], cell);
      if (!value) return isOwn ? phrase("this gap") : phrase("gap");
      const card = cardName(cardOf(value));
      return isOwn ? phrase("{card} in this gap", { card }) : card;
    });
    return words.join(" ");
  }

  get #isDone() {
    return this.#gaps[0].ariaDisabled === "true";
  }

  /** @param {{gap?: number, card?: number}} choice */
  #pick(choice) {
    if (this.#isDone) return;
    const { gap, card } = { ...this.#picked, ...choice };
    if (gap !== undefined && card !== undefined) {
      this.#gaps[gap].focus({ preventScroll: true });
      return this.#put(gap, card);
    }
    const isAgain = gap === this.#picked.gap && card === this.#picked.card;
    if (gap !== undefined && this.#filling.placed[gap] !== null) return this.#put(gap, null);
    this.#picked = isAgain ? {} : choice;
    this.show();
  }

  /** @param {number} gap @param {number | null} card */
  #put(gap, card) {
    this.#filling.put(gap, card);
    [this.#picked, this.#hintSteps, this.#isChecked] = [{}, 0, false];
    this.show();
  }

  /** @param {HTMLElement} source @param {() => number | null} held which card it has */
  #carries(source, held) {
    const { puzzle } = this.#filling;
    const picture = () => {
      const value = puzzle.cards[held() ?? -1];
      return value && !this.#isDone ? cardElement(cardOf(value)) : null;
    };
    makeDraggable(source, picture, (target) => {
      const [to, from] = [target, source].map((node) =>
        this.#gaps.indexOf(/** @type {HTMLButtonElement} */ (node)),
      );
      if (to >= 0) this.#put(to, held());
      else if (from >= 0) this.#put(from, null);
    });
  }
}
