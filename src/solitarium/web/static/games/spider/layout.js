/** Where everything goes on a table of a given size. Lengths are in CSS pixels. */

import { INDEX } from "./faces.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {Point & {fit: number}} Place `fit` shrinks the index of a card whose strip is too thin for it
 */

const COLUMNS = 10;
const TALLNESS = 1.4;
/** Under this width, only the large index can be read. */
const SMALL_CARD = 64;
const FINGER = 27;

export class Layout {
  /**
   * @param {number} width @param {number} height @param {{isLeftHanded: boolean, wantsLarge: boolean, wantsNumbers?: boolean}} likes
   * @param {number} reserved the height at the foot that the columns must leave free
   */
  constructor(width, height, { isLeftHanded, wantsLarge, wantsNumbers }, reserved = 0) {
    // The stock and the foundation go beside the columns on a wide table, and under them on a tall one.
    const isWide = width > height * 1.1;
    const slots = isWide ? COLUMNS + 1.25 : COLUMNS;
    const widest = (width - 2) / (slots + (width > 600 ? 0.2 : 0));
    this.width = Math.max(
      8,
      Math.floor(Math.min(widest * (widest < 50 ? 0.955 : 0.9), height / 6.6)),
    );
    this.height = Math.round(this.width * TALLNESS);
    this.pitch = Math.min(widest, this.width * 1.22);
    /** @type {keyof typeof INDEX} */
    this.design = wantsLarge || this.width < SMALL_CARD ? "large" : "classic";
    /** The step between face-up cards, when there is room. */
    this.loose = Math.max(
      INDEX[this.design] * this.width * 1.08,
      Math.min(FINGER, this.width * 0.75),
    );
    this.isNumbered = wantsNumbers || height > 400;
    this.isWide = isWide;
    this.top = this.isNumbered ? 24 : 5;

    const margin = (width - slots * this.pitch + this.pitch - this.width) / 2;
    const edge = Math.max(6, this.width * 0.14);
    const rail = (slots - COLUMNS) * this.pitch;
    this.left = margin + (isLeftHanded ? rail : 0);
    this.bottom = height - Math.max(reserved + 4, isWide ? 0 : this.height + 2 * edge);

    const tray = height - this.height - edge;
    const inset = isWide ? margin : margin + edge;
    const [near, far] = isLeftHanded
      ? [inset, width - inset - this.width]
      : [width - inset - this.width, inset];
    const inwards = isLeftHanded ? 1 : -1;
    const setStep = Math.min(
      INDEX[this.design] * this.width,
      (tray - this.top - this.height * 1.6) / 7,
    );
    this.stock = fan(
      { x: near, y: tray },
      isWide ? 0 : inwards * this.width * 0.3,
      isWide ? -this.height * 0.09 : 0,
    );
    this.foundation = isWide
      ? fan({ x: near, y: this.top }, 0, setStep)
      : fan({ x: far, y: tray }, -inwards * this.width * 0.62, 0);
  }

  /** @param {number} column */
  x(column) {
    return Math.round(this.left + column * this.pitch);
  }

  /** The box around cards at two places. @param {Point} one @param {Point} other @returns {Box} */
  around(one, other) {
    const [width, height] = [
      Math.abs(one.x - other.x) + this.width,
      Math.abs(one.y - other.y) + this.height,
    ];
    return { x: Math.min(one.x, other.x), y: Math.min(one.y, other.y), width, height };
  }

  /**
   * The place of each card of a column, face-down cards first. When it is long, they close up
   * first, then the face-up cards do, and last the foot slips partly off the table.
   * @param {number} at @param {import("./rules.js").Column} column @returns {Place[]}
   */
  column(at, { hidden, cards }) {
    const strip = INDEX[this.design] * this.width;
    const covered = Math.max(cards.length - 1, 1);
    const room = this.bottom - this.top - this.height;
    const { loose } = this;
    const down = clamp((room - covered * loose) / (hidden || 1), 2, Math.max(6, this.width * 0.11));
    const overhang = this.isWide
      ? clamp(covered * strip + hidden * down - room, 0, this.height - strip)
      : 0;
    const up = Math.min(loose, (room + overhang - hidden * down) / covered);
    const fit = Math.min(1, Math.floor((20 * up) / (strip * 0.95)) / 20);
    return Array.from({ length: hidden + cards.length }, (_, row) => ({
      x: this.x(at),
      y: Math.round(this.top + Math.min(row, hidden) * down + Math.max(row - hidden, 0) * up),
      fit: row < hidden + cards.length - 1 ? fit : 1,
    }));
  }

  /** As `column`, but with room for a finger on each face-up card, in as many lanes as that takes. @type {Layout["column"]} */
  spread(at, column) {
    const step = Math.max(FINGER + 3, this.loose);
    const top = this.top + 2 * column.hidden;
    const most = Math.max(1, Math.floor((this.bottom - top - this.height) / step) + 1);
    const lanes = Math.ceil(column.cards.length / most);
    const each = Math.ceil(column.cards.length / lanes);
    const first = Math.max(0, Math.min(at, COLUMNS - lanes));
    return [
      ...Array.from({ length: column.hidden }, (_, row) => ({
        x: this.x(first),
        y: this.top + 2 * row,
        fit: 1,
      })),
      ...column.cards.map((_, row) => ({
        x: this.x(first + Math.floor(row / each)),
        y: top + (row % each) * step,
        fit: 1,
      })),
    ];
  }
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Point} start @param {number} across @param {number} down @returns {(pile: number) => Place} */
const fan =
  ({ x, y }, across, down) =>
  (pile) => ({ x: Math.round(x + pile * across), y: Math.round(y + pile * down), fit: 1 });
