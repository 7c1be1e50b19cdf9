/** Mouse and touch: taps, dragging a card, dragging the table, pinching and the wheel. */

import { isStrayTap } from "../../site/taps.js";
import { readCell, same } from "./cells.js";

/** @import { Held } from "./selection.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Cell, Kind } from "./types.js" */

/** @typedef {{x: number, y: number}} Point */

/**
 * What is done with cards. A table that is only looked at has none.
 * @typedef {object} CardActions
 * @property {(cell: Cell) => void} tap
 * @property {(cell: Cell | null) => void} hover
 * @property {(held: Held, isTouch: boolean) => Drag | null} lift
 */

/** @typedef {{moveTo(point: Point): void, drop(cell: Cell | null): void, cancel(): void}} Drag */

/** How far a pointer may stray, in pixels, and still have tapped. */
const TAP_RADIUS = { touch: 10, mouse: 5 };
/** A click this soon after a pointer was lifted, in milliseconds, is that pointer's own. */
const CLICK_DELAY = 600;
const ZOOM_PER_PIXEL = { wheel: 0.0015, pinch: 0.01 };

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
/** @type {(event: Event, selector: string) => HTMLElement | null} */
const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** A press that has not moved yet. @type {{at: Point, held: Held | null} | null} */
  #press = null;
  /** @type {Drag | null} */
  #drag = null;
  /** @type {Cell | null} */
  #hovered = null;
  #liftedAt = -Infinity;
  #root;
  #surface;
  #actions;

  /**
   * @param {HTMLElement} root holds the surface and the piles
   * @param {Surface} surface
   * @param {() => CardActions | null} actions
   */
  constructor(root, surface, actions) {
    this.#root = root;
    this.#surface = surface;
    this.#actions = actions;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#up(event));
    }
    // Chromium takes a quick drag for a fling, and then swallows the next tap to stop it.
    root.addEventListener("touchmove", (event) => this.#pointers.size && event.preventDefault(), {
      passive: false,
    });
    surface.window.addEventListener("pointerleave", () => this.#hover(null));
    surface.window.addEventListener("click", (event) => this.#click(event));
    surface.window.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const pile = /** @type {Kind | undefined} */ (closest(event, "[data-pile]")?.dataset.pile);
    const isOnTable = closest(event, ".roma-window") && !closest(event, "button");
    if (event.button > 1 || !(pile || isOnTable)) return;
    const at = pointOf(event);
    this.#pointers.set(event.pointerId, at);
    this.#drag?.cancel();
    this.#drag = null;
    const card = closest(event, ".roma-card[data-cell]")?.dataset.cell;
    const held = pile ? { pile } : card ? { cell: readCell(card) } : null;
    this.#press = this.#pointers.size === 1 && event.button === 0 ? { at, held } : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = pointOf(event);
    const before = this.#pointers.get(event.pointerId);
    const isTouch = event.pointerType === "touch";
    if (!before) return this.#hover(isTouch ? null : this.#surface.camera.cellAt(at.x, at.y));
    if (this.#press) {
      if (distance(this.#press.at, at) < (isTouch ? TAP_RADIUS.touch : TAP_RADIUS.mouse)) return;
      const { held } = this.#press;
      this.#press = null;
      this.#root.setPointerCapture(event.pointerId);
      this.#drag = (held && this.#actions()?.lift(held, isTouch)) ?? null;
      if (held && "pile" in held && !this.#drag) return void this.#pointers.clear();
    }
    this.#pointers.set(event.pointerId, at);
    if (this.#drag) return this.#drag.moveTo(at);
    const { camera } = this.#surface;
    const other = [...this.#pointers.values()].find((point) => point !== at);
    camera.pan((at.x - before.x) / this.#pointers.size, (at.y - before.y) / this.#pointers.size);
    if (other && distance(before, other)) {
      const middle = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      camera.zoom(distance(at, other) / distance(before, other), middle);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#liftedAt = event.timeStamp;
    const { x, y } = this.#press?.at ?? pointOf(event);
    const cell = this.#surface.camera.cellAt(x, y);
    if (event.type === "pointercancel") this.#drag?.cancel();
    else if (this.#drag) this.#drag.drop(cell);
    else if (this.#press && cell && !isStrayTap()) this.#actions()?.tap(cell);
    this.#press = null;
    this.#drag = null;
  }

  /**
   * A screen reader or a voice command clicks with no pointer.
   * @param {MouseEvent} event
   */
  #click(event) {
    const cell = closest(event, "[data-cell]")?.dataset.cell;
    if (cell && event.timeStamp - this.#liftedAt > CLICK_DELAY)
      this.#actions()?.tap(readCell(cell));
  }

  /**
   * The wheel zooms, as does a trackpad's pinch, which browsers send as a wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    event.preventDefault();
    const { camera } = this.#surface;
    if (event.deltaX && !event.ctrlKey) return camera.pan(-event.deltaX, -event.deltaY);
    const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
    const rate = isPinch ? ZOOM_PER_PIXEL.pinch : ZOOM_PER_PIXEL.wheel;
    camera.zoom(Math.exp(-event.deltaY * rate), pointOf(event));
  }

  /** @param {Cell | null} cell */
  #hover(cell) {
    if (this.#drag || (cell ? same(cell, this.#hovered) : !this.#hovered)) return;
    this.#hovered = cell;
    this.#actions()?.hover(cell);
  }
}
