/** Mouse, pen and touch: a tap sends a card, a drag carries it, and a long press spreads its column. */

import { isStrayTap } from "../../site/taps.js";
import { STOCK } from "./cards.js";
import { runLength } from "./rules.js";

/** A press that strays less than this many pixels is a tap. */
const SLOP = 8;
const LONG_PRESS = 450;
/** A drop lands on a column that can take it from this far away, in columns. */
const REACH = 0.9;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {number} from
 * @property {number} count
 * @property {import("./card.js").Card[]} dragged
 * @property {{x: number, y: number}} offset from where it started
 */

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  #timer = 0;

  /** @param {import("./surface.js").Surface} surface @param {import("./selection.js").Selection} selection */
  constructor(surface, selection) {
    this.surface = surface;
    this.selection = selection;
    const { node } = surface;
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#up(event));
    node.addEventListener("pointercancel", () => this.cancel());
    // Otherwise a quick drag counts as a fling, and the browser spends the next tap on stopping it.
    node.addEventListener(
      "touchmove",
      (event) => this.#press?.dragged.length && event.preventDefault(),
      { passive: false },
    );
    node.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const [at, column] of surface.columns.entries())
      column.addEventListener("click", () => selection.choose(at));
    surface.stock.addEventListener("click", () => selection.deal());
  }

  /** Put back whatever is being dragged. */
  cancel() {
    clearTimeout(this.#timer);
    if (this.#press?.dragged.length) {
      this.surface.cards.release(this.#press.dragged);
      this.selection.letGo();
    }
    this.#press = null;
  }

  /** Keep the dragged cards under the pointer, also when the table has been drawn again. */
  follow() {
    if (!this.#press?.dragged.length) return;
    const { dragged, offset } = this.#press;
    const [top] = dragged;
    const step = this.surface.layout.width * 0.45;
    for (const [row, card] of dragged.entries()) {
      // A spread run may lie in two lanes, but it is carried in one.
      const isSpread = this.surface.spread >= 0;
      const [across, down] = isSpread
        ? [top.place.x - card.place.x, top.place.y + row * step - card.place.y]
        : [0, 0];
      card.shift(offset.x + across, offset.y + down);
    }
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { surface } = this;
    if (!event.isPrimary || (event.target instanceof Element && event.target.closest("button")))
      return;
    this.cancel();
    if (surface.isBehind) surface.catchUp();
    const card = this.#cardAt(event);
    if (!card) {
      this.selection.letGo();
      return surface.spreadOut(-1);
    }
    if (event.button === 2) return surface.spreadOut(surface.spread < 0 ? card.pile : -1);
    if (event.button) return;
    const count = surface.cards.piles[card.pile].length - card.row;
    /** @type {Press} */
    const press = {
      start: event,
      from: card.pile,
      count,
      dragged: [],
      offset: { x: 0, y: 0 },
    };
    this.#press = press;
    surface.node.setPointerCapture(event.pointerId);
    if (surface.spread < 0 && surface.isSqueezed(card.pile)) {
      this.#timer = setTimeout(() => {
        this.#press = null;
        surface.spreadOut(press.from);
      }, LONG_PRESS);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (event.pointerId !== press?.start.pointerId) return;
    const { start, from, count } = press;
    press.offset = { x: event.clientX - start.clientX, y: event.clientY - start.clientY };
    if (!press.dragged.length) {
      if (Math.hypot(press.offset.x, press.offset.y) < SLOP) return;
      clearTimeout(this.#timer);
      if (count > runLength(this.surface.table.columns[from].cards, false)) {
        this.#press = null;
        return this.selection.refuse({ from, count });
      }
      this.selection.hold(from, count, true);
      press.dragged = this.selection.cardsAt(from, count);
      this.surface.cards.lift(press.dragged);
    }
    this.follow();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { surface, selection } = this;
    const press = this.#press;
    if (event.pointerId !== press?.start.pointerId) return;
    clearTimeout(this.#timer);
    this.#press = null;
    const { from, count, dragged, offset } = press;
    if (dragged.length) {
      const to = this.#columnUnder(dragged[0].place.x + offset.x, from);
      surface.cards.release(dragged);
      if (to === from) selection.letGo();
      else selection.putOn(to);
    } else if (!isStrayTap()) {
      if (selection.chainTo(from)) selection.putOn(from);
      else selection.send(from, count);
    }
  }

  /** The nearest column that takes the held cards, if one is in reach, and else the nearest of all. @param {number} x @param {number} from */
  #columnUnder(x, from) {
    const { layout, columns } = this.surface;
    const distance = (/** @type {number} */ at) => Math.abs(layout.x(at) - x) / layout.pitch;
    const nearest = [...columns.keys()].sort((one, other) => distance(one) - distance(other));
    if (nearest[0] === from) return from;
    return nearest.find((at) => distance(at) < REACH && this.selection.chainTo(at)) ?? nearest[0];
  }

  /** Going by where cards are bound rather than where they are, so that fast play is not misread. @param {PointerEvent} event */
  #cardAt({ clientX, clientY }) {
    const { node, layout, cards, spread } = this.surface;
    const { left, top } = node.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const slack = (layout.pitch - layout.width) / 2;
    return (spread < 0 ? cards.piles.slice(0, STOCK).flat() : cards.piles[spread]).findLast(
      ({ place }) =>
        x >= place.x - slack &&
        x <= place.x + layout.width + slack &&
        y >= place.y &&
        y <= place.y + layout.height,
    );
  }
}
