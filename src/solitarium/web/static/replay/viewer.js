/** A table with the controls to step through a game and its branches. */

import { element, find, icon } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { stepNumber } from "../table/board.js";
import { lineThrough } from "./tree.js";

/**
 * @typedef {import("./tree.js").Step} Step
 *
 * @typedef {object} Aside a line that the coach or the solver proposes
 * @property {string[]} moves
 * @property {import("../table/board.js").Table[]} [tables] where they lead, for a tree that cannot tell
 * @property {(facts: {move: number, length: number}) => string} caption
 */

const PACE = 700; // milliseconds a move, when it plays by itself

/** Fires `step` whenever it shows a step. */
export class Viewer extends EventTarget {
  index = 0;
  isUntouched = true;
  /** The proposed line on show, and the index of the step that it starts from. @type {Aside & {start: number} | null} */
  aside = null;
  /** The moves that it points at. @type {string[]} */
  pointed = [];
  #timer = 0;

  /** @param {import("../table/board.js").Board} board @param {import("./tree.js").Tree} tree @param {Step} [first] to show */
  constructor(board, tree, first) {
    super();
    this.board = board;
    this.tree = tree;
    this.game = tree.game;
    /** The line on show, from the start. */
    this.steps = lineThrough(first ?? tree.game[0]);
    if (first) Object.assign(this, { index: first.depth, isUntouched: false });
    this.caption = element("p", { role: "status" });
    this.slider = element("input", { type: "range", min: 0, "aria-label": phrase("Timeline") });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.toggle = control("play", phrase("Play the replay"), () => this.#playOrStop());
    this.back = control("restart", phrase("Back to the game"), () => {
      this.showGame(this.gameStep);
      this.slider.focus();
    });
    find("#transport").append(
      this.caption,
      control("undo", phrase("Previous move"), () => this.go(this.index - 1)),
      this.toggle,
      control("redo", phrase("Next move"), () => this.go(this.index + 1)),
      this.slider,
      this.back,
    );
    this.#draw({ instant: true });
  }

  /** Take a key that steps along the line. @param {KeyboardEvent} event */
  press({ key, altKey, metaKey, target }) {
    const { index, steps } = this;
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: steps.length - 1 }[key];
    if (to === undefined || altKey || metaKey || target instanceof HTMLInputElement) return false;
    this.go(to);
    return true;
  }

  get step() {
    return this.steps[this.index];
  }

  /** How many moves of the proposed line have been made, or null if the step on show is not on one. */
  get made() {
    const made = this.index - (this.aside?.start ?? Infinity);
    return made >= 0 && made <= (this.aside?.moves.length ?? 0) ? made : null;
  }

  /** The step of the game that is on show, or that the line on show left it at. */
  get gameStep() {
    return this.steps.findLastIndex(({ isPlayed }, at) => isPlayed && at <= this.index);
  }

  /** Show a step of the line on show. @param {number} index */
  go(index) {
    this.#setPlaying(false);
    this.#moveTo(index);
  }

  /** Show any step, and point at moves from it. @param {Step} step @param {string[]} [moves] */
  show(step, moves = []) {
    const move = step.parent === this.step ? step.move : null;
    this.#setPlaying(false);
    Object.assign(this, { aside: null, steps: lineThrough(step), index: step.depth });
    this.#draw({ move }, moves);
  }

  /** Show a move that the player has made. It may be the next of a proposed line. @param {Step} step */
  showNext(step) {
    if (step === this.steps[this.index + 1]) this.go(this.index + 1);
    else this.show(step);
  }

  /** @param {number} index of a step of the game itself @param {string[]} [moves] to point at */
  showGame(index, moves) {
    this.show(this.game[index], moves);
  }

  /** Add a proposed line, and wait at its start. @param {Step} start @param {Aside} aside */
  propose(start, aside) {
    let end = start;
    for (const [at, move] of aside.moves.entries())
      end = this.tree.add(end, move, aside.tables?.[at]);
    this.#setPlaying(false);
    this.aside = { ...aside, start: start.depth };
    Object.assign(this, { steps: lineThrough(end), index: start.depth });
    this.#draw({});
  }

  /** Play another line from a step of the game. @param {number} index @param {Aside} aside */
  showInstead(index, aside) {
    this.propose(this.game[index], aside);
    this.#setPlaying(true);
  }

  /** Show the step again, after the tree's tables have changed. */
  refresh() {
    this.steps = lineThrough(this.steps.findLast(({ table }) => table) ?? this.game[0]);
    this.#setPlaying(false);
    this.#draw({ revised: true });
  }

  /** The number that the player is shown for a step of the game. @param {number} index */
  number(index) {
    return stepNumber(this.board, this.game, index);
  }

  /** @param {number} index */
  #moveTo(index) {
    if (index === this.index || !this.steps[index]) return;
    const move = index === this.index + 1 ? this.steps[index].move : null;
    this.index = index;
    if (index < (this.aside?.start ?? 0)) this.aside = null;
    // Going back past the start of a branch leaves it.
    if (!this.aside && this.steps[index + 1]?.isPlayed) this.steps = lineThrough(this.step);
    this.#draw({ move });
  }

  /** @param {import("../table/board.js").Change} change @param {string[]} [moves] to point at */
  #draw(change, moves = []) {
    const { board, step, steps, made, aside } = this;
    board.show(step.table, change);
    this.pointed = aside && made !== null ? aside.moves.slice(made, made + 1) : moves;
    board.point(this.pointed);
    const line = step.isPlayed && this.game.length > 1 ? this.game : steps;
    const place =
      aside && made !== null
        ? aside.caption({ move: made, length: aside.moves.length })
        : `${phrase("Step {step} of {last}", {
            step: stepNumber(board, steps, this.index),
            last: stepNumber(board, line, line.length - 1),
          })}.`;
    const words =
      step.parent && made !== 0
        ? `${place} ${board.describe(step.move, step.parent.table)}`
        : place;
    const isBare = board.press && steps.length === 1;
    // A board that can be played on speaks its own moves.
    const isSpoken = board.press && (change.move || change.revised);
    this.caption.ariaLive = this.#timer || isSpoken ? "off" : "polite";
    this.caption.textContent = isBare ? phrase("Move the cards as you like.") : words;
    this.slider.ariaValueText = words;
    Object.assign(this.slider, { max: steps.length - 1, value: this.index });
    this.back.hidden = step.isPlayed || this.game.length === 1;
    find("#transport").classList.toggle("aside", made !== null || !this.back.hidden);
    this.dispatchEvent(new Event("step"));
  }

  #playOrStop() {
    if (!this.#timer && this.index === this.steps.length - 1) this.#moveTo(this.aside?.start ?? 0);
    this.#setPlaying(!this.#timer);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isUntouched = false;
    clearInterval(this.#timer);
    const advance = () =>
      this.steps[this.index + 1] ? this.#moveTo(this.index + 1) : this.#setPlaying(false);
    this.#timer = isPlaying ? setInterval(advance, PACE) : 0;
    this.toggle.replaceChildren(icon(isPlaying ? "pause" : "play"));
    this.toggle.ariaPressed = String(isPlaying);
  }
}

/** @param {string} picture @param {string} label @param {() => void} click */
const control = (picture, label, click) =>
  element(
    "button",
    {
      class: "plain",
      "aria-label": label,
      title: label,
      "data-repeats": picture === "undo" || picture === "redo",
      click,
    },
    icon(picture),
  );
