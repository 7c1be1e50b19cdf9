/** Which part of the wide table the window shows, and how large. */

import { REACH } from "./cells.js";

/** @import { Area, Cell } from "./types.js" */

/** Sizes of a cell, in pixels. The table is laid out at the first, and scaled. */
const DRAWN = 64;
const SMALLEST = 5;
const LARGEST = 128;
const LARGEST_FITTED = 76;
/** A view that is a little too far out is better than one that keeps changing. */
const SLACK = 1.4;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
  /** Whether the player has panned or zoomed, so that the view is theirs to keep. */
  isManual = false;

  #size = DRAWN;
  /** Where the top left corner of cell 0,0 is in the frame. */
  #x = 0;
  #y = 0;
  /** The window less its padding, and how far down the screen it is. */
  #frame = new DOMRectReadOnly();
  #top = 0;
  #window;
  #world;

  /**
   * @param {HTMLElement} window the part of the page that the table shows through
   * @param {HTMLElement} world the element that holds the cards
   * @param {(isReshaped: boolean) => void} resized told whether the width changed
   */
  constructor(window, world, resized) {
    this.#window = window;
    this.#world = world;
    new ResizeObserver(([{ contentRect }]) => {
      const isReshaped = this.#frame.width !== contentRect.width;
      const { top } = window.getBoundingClientRect();
      // When a message above comes or goes, the cards stay where they are on the screen.
      if (!isReshaped) this.#y += this.#top - top;
      this.#top = top;
      this.#frame = contentRect;
      resized(isReshaped);
      this.#apply(false);
    }).observe(window);
    // A browser scrolls to a button that takes the focus out of sight. That becomes a pan.
    window.addEventListener("scroll", () => {
      const { scrollLeft, scrollTop } = window;
      window.scrollTo(0, 0);
      if (scrollLeft || scrollTop) this.pan(-scrollLeft, -scrollTop);
    });
  }

  /**
   * The cell at a point of the screen, as it is drawn now, even in the middle of a glide.
   * @param {number} x
   * @param {number} y
   * @returns {Cell | null}
   */
  cellAt(x, y) {
    const { left, top, right, bottom } = this.#window.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return null;
    const origin = this.#world.getBoundingClientRect();
    return [
      Math.floor((y - origin.top) / origin.height),
      Math.floor((x - origin.left) / origin.width),
    ];
  }

  /** The side of a cell on the screen, in pixels. */
  get size() {
    return this.#size;
  }

  /**
   * Centre an area, as large as it fits.
   * @param {Area} area
   */
  fit(area, smallest = SMALLEST) {
    this.isManual = false;
    this.#size = this.#fittedSize(area, smallest);
    this.#x = (this.#frame.width - (area.left + area.right + 1) * this.#size) / 2;
    this.#y = (this.#frame.height - (area.top + area.bottom + 1) * this.#size) / 2;
    this.#apply(true);
  }

  /** Whether fitting the area would make the cards much larger than they are. @param {Area} area */
  isTooFarFrom(area) {
    return this.#fittedSize(area, SMALLEST) > this.#size * SLACK;
  }

  /**
   * Bring an area into view with as little change as will do, shrinking no further than given.
   * @param {Area} area
   */
  reveal(area, smallest = this.#size) {
    const size = clamp(this.#sizeToFit(area), Math.min(smallest, this.#size), this.#size);
    this.#scale(size, this.#frame.width / 2, this.#frame.height / 2);
    /** @type {(offset: number, first: number, last: number, room: number) => number} */
    const nearest = (offset, first, last, room) => {
      const limits = [-first * size, room - (last + 1) * size];
      return clamp(offset, Math.min(...limits), Math.max(...limits));
    };
    this.#x = nearest(this.#x, area.left, area.right, this.#frame.width);
    this.#y = nearest(this.#y, area.top, area.bottom, this.#frame.height);
    this.#apply(true);
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  pan(right, down) {
    this.isManual = true;
    this.#x += right;
    this.#y += down;
    this.#apply(false);
  }

  /**
   * Zoom about a point of the screen, as a finger or a wheel does, or else glide about the middle.
   * @param {number} factor
   * @param {{x: number, y: number}} [point]
   */
  zoom(factor, point) {
    const { left, top } = this.#window.getBoundingClientRect();
    this.isManual = true;
    this.#scale(
      clamp(this.#size * factor, SMALLEST, LARGEST),
      point ? point.x - left - this.#frame.x : this.#frame.width / 2,
      point ? point.y - top : this.#frame.height / 2,
    );
    this.#apply(!point);
  }

  /** @param {Area} area @param {number} smallest */
  #fittedSize(area, smallest) {
    return clamp(this.#sizeToFit(area), smallest, LARGEST_FITTED);
  }

  /** @param {Area} area */
  #sizeToFit({ top, left, bottom, right }) {
    const { width, height } = this.#frame;
    return Math.floor(Math.min(width / (right - left + 1), height / (bottom - top + 1)));
  }

  /**
   * @param {number} size
   * @param {number} x the point of the window that stays still
   * @param {number} y
   */
  #scale(size, x, y) {
    this.#x = x - ((x - this.#x) * size) / this.#size;
    this.#y = y - ((y - this.#y) * size) / this.#size;
    this.#size = size;
  }

  /** @param {boolean} glide */
  #apply(glide) {
    // The middle of the window stays on the grid, so that the table cannot be lost.
    const reach = REACH * this.#size;
    const { width, height } = this.#frame;
    this.#x = clamp(this.#x, width / 2 - reach - this.#size, width / 2 + reach);
    this.#y = clamp(this.#y, height / 2 - reach - this.#size, height / 2 + reach);
    // On whole pixels, the cards have sharp edges.
    const [x, y] = [this.#x, this.#y].map(Math.round);
    const scale = this.#size / DRAWN;
    this.#world.classList.toggle("gliding", glide);
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    // In steps, as each change restyles every card. Labels use it to stay readable.
    this.#world.style.setProperty("--zoom", String(Math.max(1, Math.round(scale * 10)) / 10));
  }
}
