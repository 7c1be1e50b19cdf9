/** The wide table: the crossword, seen through a window that keeps it in view. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { Camera } from "./camera.js";
import { areaOf } from "./cells.js";
import { Crossword } from "./crossword.js";

/** @import { Cell, Layout } from "./types.js" */

/** An empty table shows this much: room for a first line across and a first line down.
 * @type {Cell[]} */
const HOME = [
  [0, 0],
  [4, 6],
];
/** The table does not shrink by itself to cells smaller than this, in pixels. */
const SMALLEST_TO_PLAY = 22;
/** In cells. */
const ROOM_FOR_TAGS = 0.5;
export const ZOOM_STEP = 1.3;
const WAVE = [
  { transform: "scale(1.3) rotate(10deg)", offset: 0.2 },
  { transform: "none", offset: 0.5 },
];

export class Surface {
  /** @type {Cell[]} */
  #cards = [];
  /** The cells that matter most just now. @type {Cell[]} */
  #focus = [];
  /** Whether those must all be seen, however small that makes them. */
  #showsWholeFocus = false;
  #isComplete = false;
  #isPlayed;

  /** @param {boolean} isPlayed whether cards can be handled, and not only looked at */
  constructor(isPlayed) {
    this.#isPlayed = isPlayed;
    this.crossword = new Crossword(isPlayed ? "button" : "img");
    this.world = this.crossword.element;
    this.world.prepend(element("div", { class: "roma-grid" }));
    this.window = element(
      "div",
      {
        class: "roma-window",
        role: isPlayed ? "application" : "group",
        tabindex: isPlayed && 0,
        "aria-label": phrase("The table"),
      },
      this.world,
    );
    this.camera = new Camera(this.window, this.world, (isReshaped) => this.#resized(isReshaped));
    this.element = element("div", { class: "roma-surface" }, this.window, this.#controls());
  }

  /**
   * @param {Layout} layout
   * @param {boolean} isNew whether it is another game, and not the same one further on
   * @param {boolean} isComplete whether no more cards will come, so that no room is kept for them
   */
  draw(layout, isNew, isComplete) {
    this.crossword.draw(layout);
    this.#cards = layout.cards.map((card) => card.cell);
    const isJustCompleted = isComplete && !this.#isComplete;
    this.#isComplete = isComplete;
    if (!isNew && (!isJustCompleted || this.camera.isManual)) return;
    this.#focus = [];
    this.camera.fit(this.#whole(), this.#smallest);
  }

  /**
   * Bring some cells into view and, unless the player has chosen the view, all the cards too.
   * @param {Cell[]} cells
   */
  keepInView(cells) {
    this.#focus = cells;
    this.#showsWholeFocus = false;
    this.#adjust();
  }

  /**
   * The same, but zoom out as far as it takes to show all those cells, as a hint needs.
   * @param {Cell[]} cells
   */
  showWhole(cells) {
    this.#focus = cells;
    this.#showsWholeFocus = true;
    this.#adjust();
  }

  /** Show every card, however small that makes them. */
  fit() {
    this.camera.fit(this.#whole());
  }

  /** Send a wave through the cards. */
  celebrate() {
    this.fit();
    const { top, left } = areaOf(this.#cards);
    for (const cell of this.#cards) {
      const delay = (cell[0] - top + cell[1] - left) * 60;
      this.crossword.nodeAt(cell)?.animate(WAVE, { delay, duration: 900, iterations: 3 });
    }
  }

  #adjust() {
    const { camera } = this;
    if (!camera.isManual && this.#cards.length + this.#focus.length) {
      const isTooSmall = this.#showsWholeFocus && camera.size < this.#smallest;
      if (isTooSmall || camera.isTooFarFrom(this.#whole()))
        camera.fit(this.#whole(), this.#smallest);
      camera.reveal(areaOf([...this.#cards, ...this.#focus], this.#margin), this.#smallest);
    }
    if (this.#focus.length)
      camera.reveal(areaOf(this.#focus, ROOM_FOR_TAGS), this.#showsWholeFocus ? 1 : camera.size);
  }

  /** @param {boolean} isReshaped as by turning a phone, and not by a message coming or going */
  #resized(isReshaped) {
    if ((isReshaped || this.#isComplete) && !this.camera.isManual)
      this.camera.fit(this.#whole(), this.#smallest);
    this.#adjust();
  }

  /** The least that a cell shrinks to by itself. A table that is not being built is shown whole. */
  get #smallest() {
    return this.#isPlayed && !this.#isComplete ? SMALLEST_TO_PLAY : 1;
  }

  /** The empty cells to show around the cards. */
  get #margin() {
    return this.#isComplete ? ROOM_FOR_TAGS : 1;
  }

  #whole() {
    const cells = [...this.#cards, ...this.#focus];
    if (!this.#cards.length) return areaOf([...HOME, ...cells], 1);
    const { top, left } = areaOf(cells);
    return areaOf([...cells, [top + HOME[1][0], left + HOME[1][1]]], this.#margin);
  }

  #controls() {
    /** @type {[string, string, () => void][]} */
    const controls = [
      ["in", phrase("Zoom in"), () => this.camera.zoom(ZOOM_STEP)],
      ["out", phrase("Zoom out"), () => this.camera.zoom(1 / ZOOM_STEP)],
      ["fit", phrase("Show the whole crossword"), () => this.fit()],
    ];
    return element(
      "div",
      { class: "roma-zoom" },
      ...controls.map(([name, label, click]) =>
        element("button", {
          class: name,
          "aria-label": label,
          title: label,
          "data-repeats": true,
          click,
        }),
      ),
    );
  }
}
