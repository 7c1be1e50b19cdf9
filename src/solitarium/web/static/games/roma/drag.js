/** A card that follows the pointer. Held at an edge of the window, it slides the table along. */

import { element } from "../../site/dom.js";
import { cardElement } from "./cards.js";
import { tag } from "./marks.js";
import { priceOf } from "./overlay.js";

/** @import { Drag, Point } from "./gestures.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Card, Cell } from "./types.js" */

/** In pixels. */
const EDGE = 16;
const SMALLEST = 44;
/** Milliseconds at an edge before the table slides. A card on its way in does not stay so long. */
const DWELL = 500;
const PIXELS_PER_MILLISECOND = 0.3;

/** @implements {Drag} */
export class DraggedCard {
  #price = tag("", "above");
  #point = { x: 0, y: 0 };
  /** @type {string | null} */
  #cell = null;
  #frame = 0;
  #node;
  #selection;
  #surface;
  #aim;

  /**
   * @param {Card} card
   * @param {boolean} isTouch a finger hides what is under it, so the card rides above
   * @param {Selection} selection
   * @param {Surface} surface
   * @param {(cell: Cell | null) => void} aim
   */
  constructor(card, isTouch, selection, surface, aim) {
    this.#selection = selection;
    this.#surface = surface;
    this.#aim = aim;
    const look = { class: isTouch ? "roma-dragged raised" : "roma-dragged", "aria-hidden": "true" };
    this.#node = element("div", look, cardElement(card), this.#price);
    this.#node.style.fontSize = `${Math.max(SMALLEST, surface.camera.size)}px`;
    document.body.append(this.#node);
    this.#watchEdges(performance.now(), performance.now());
  }

  /** @param {Point} point */
  moveTo(point) {
    this.#point = point;
    this.#node.style.transform = `translate(${point.x}px, ${point.y}px)`;
    const cell = this.#surface.camera.cellAt(point.x, point.y);
    if (String(cell) === this.#cell) return;
    this.#cell = String(cell);
    const move = cell && this.#selection.moveTo(cell);
    this.#price.textContent = move ? priceOf(move) : "";
    this.#aim(cell);
  }

  /** @param {Cell | null} cell none if it is off the felt */
  drop(cell) {
    if (this.#selection.held) {
      if (cell) this.#selection.touch(cell);
      else this.#selection.discard();
    }
    this.cancel();
  }

  cancel() {
    cancelAnimationFrame(this.#frame);
    this.#node.remove();
    this.#selection.hold(null);
  }

  /**
   * @param {number} last when this was last called
   * @param {number} arrived when the pointer was last away from the edges
   */
  #watchEdges(last, arrived) {
    const { left, top, right, bottom } = this.#surface.window.getBoundingClientRect();
    this.#frame = requestAnimationFrame((now) => {
      const { x, y } = this.#point;
      const isInside = x >= left && x <= right && y >= top && y <= bottom;
      const across = Number(x < left + EDGE) - Number(x > right - EDGE);
      const down = Number(y < top + EDGE) - Number(y > bottom - EDGE);
      const isAtEdge = isInside && (across || down);
      if (isAtEdge && now - arrived > DWELL) {
        const step = (now - last) * PIXELS_PER_MILLISECOND;
        this.#surface.camera.pan(across * step, down * step);
        this.moveTo(this.#point);
      }
      this.#watchEdges(now, isAtEdge ? arrived : now);
    });
  }
}
