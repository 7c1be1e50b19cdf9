/** A read-only table with the controls to step through a line. */

import { element, find, icon } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { stepNumber } from "../table/board.js";

/** @typedef {{move: string | null, table: import("../table/board.js").Table, moves?: number}} Step */

/**
 * @typedef {object} Aside a line that was not played
 * @property {string[]} moves
 * @property {Step[]} steps where they lead, as far as that is known
 * @property {(facts: {move: number, length: number}) => string} caption
 */

const PACE = 700; // milliseconds a move, when it plays by itself

/** Fires `step` whenever it shows another step. */
export class Viewer extends EventTarget {
  index = 0;
  isUntouched = true;
  /** The step at which the line on show leaves the game, or null if it is the game. @type {number | null} */
  fork = null;
  #timer = 0;
  /** The line on show, when it is not the game. @type {Aside} */
  #aside = { moves: [], steps: [], caption: () => "" };

  /** @param {import("../table/board.js").Board} board @param {Step[]} game */
  constructor(board, game) {
    super();
    this.board = board;
    this.game = this.steps = game;
    this.caption = element("p", { role: "status" });
    this.slider = element("input", { type: "range", min: 0, "aria-label": phrase("Timeline") });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.toggle = control("play", phrase("Play the replay"), () => this.#playOrStop());
    find("#transport").append(
      this.caption,
      control("undo", phrase("Previous move"), () => this.go(this.index - 1)),
      this.toggle,
      control("redo", phrase("Next move"), () => this.go(this.index + 1)),
      this.slider,
    );
    document.addEventListener("keydown", (event) => {
      const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = event.altKey || event.metaKey || event.target instanceof HTMLInputElement;
      if (stride && !isTaken) this.go(this.index + stride);
    });
    this.#draw({ instant: true });
  }

  /** Show a step of the line on show. @param {number} index */
  go(index) {
    this.#setPlaying(false);
    this.#moveTo(index);
  }

  /** Show a step of the game itself, and point at moves from it. @param {number} index @param {string[]} [moves] */
  showGame(index, moves = []) {
    this.#switchTo(null, this.game, index);
    this.board.point(moves);
  }

  /** Play another line from a step of the game. @param {number} index @param {Aside} aside */
  showInstead(index, aside) {
    if (!aside.steps.length) return this.showGame(index, aside.moves);
    this.#aside = aside;
    this.#switchTo(index, [...this.game.slice(0, index + 1), ...aside.steps], index);
    this.#setPlaying(true);
  }

  /** The number that the player is shown for a step of the game. @param {number} index */
  number(index) {
    return stepNumber(this.board, this.game, index);
  }

  get isAside() {
    return this.fork !== null && this.index >= this.fork;
  }

  /** The step of the game that is on show, or that the line on show left it at. */
  get gameStep() {
    return Math.min(this.index, this.fork ?? Infinity);
  }

  /** @param {number | null} fork @param {Step[]} steps @param {number} index */
  #switchTo(fork, steps, index) {
    this.#setPlaying(false);
    Object.assign(this, { fork, steps, index });
    this.#draw({});
  }

  /** @param {number} index */
  #moveTo(index) {
    if (index === this.index || !this.steps[index]) return;
    const move = index === this.index + 1 ? this.steps[index].move : null;
    this.index = index;
    if (this.fork !== null && index < this.fork)
      Object.assign(this, { fork: null, steps: this.game });
    this.#draw({ move });
  }

  /** @param {import("../table/board.js").Change} change */
  #draw(change) {
    const { move, table } = this.steps[this.index];
    this.board.show(table, change);
    const facts = { step: this.number(this.gameStep), last: this.number(this.game.length - 1) };
    const { moves, caption } = this.#aside;
    const made = this.index - (this.fork ?? 0);
    if (this.isAside) this.board.point(moves.slice(made, made + 1));
    const place = this.isAside
      ? caption({ move: made, length: moves.length })
      : `${phrase("Step {step} of {last}", facts)}.`;
    const words =
      move && made
        ? `${place} ${this.board.describe(move, this.steps[this.index - 1].table)}`
        : place;
    this.caption.textContent = this.slider.ariaValueText = words;
    Object.assign(this.slider, { max: this.steps.length - 1, value: this.index });
    find("#transport").classList.toggle("aside", this.isAside);
    this.dispatchEvent(new Event("step"));
  }

  #playOrStop() {
    if (!this.#timer && this.index === this.steps.length - 1) this.#moveTo(this.fork ?? 0);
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
    this.caption.ariaLive = isPlaying ? "off" : "polite";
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
      "data-repeats": picture !== "play",
      click,
    },
    icon(picture),
  );
