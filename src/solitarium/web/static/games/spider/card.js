/** One card's element. It is made once, and moved by CSS transitions, which any later move may interrupt. */

import { element } from "../../site/dom.js";
import { paced } from "../../site/preferences.js";
import { drawFace, lookOf } from "./faces.js";
import { nameCard } from "./names.js";
import { UNSEEN } from "./rules.js";

const FLIP = 160;
let made = 0;

export class Card {
  node = element("div", {
    id: `card-${made++}`,
    class: "card",
    role: "img",
    "aria-hidden": "true",
  });
  name = UNSEEN;
  /** A column's index, or `STOCK` or `FOUNDATION`. */
  pile = -1;
  row = 0;
  /** @type {import("./layout.js").Place} */
  place = { x: 0, y: 0, fit: 1 };
  #look = UNSEEN;
  #departure = 0;
  #translation = "";

  /** Show a face, or the back for `UNSEEN`. @param {string} name @param {"classic" | "large"} design @param {boolean} isAnimated */
  turn(name, design, isAnimated) {
    const look = name === UNSEEN ? UNSEEN : lookOf(name, design);
    if (look === this.#look) return;
    if (isAnimated && name !== this.name) {
      const delay = Math.max(0, this.#departure - performance.now());
      this.node.animate(
        { scale: ["0 1", "1 1"] },
        { duration: paced(FLIP), delay, fill: "backwards", easing: "ease-out" },
      );
    }
    this.name = name;
    this.#look = look;
    const isUp = name !== UNSEEN;
    this.node.replaceChildren(isUp ? drawFace(name, design) : "");
    this.node.classList.toggle("up", isUp);
    this.node.dataset.card = name;
    this.node.ariaLabel = isUp ? nameCard(name) : null;
  }

  /** @param {import("./layout.js").Place} place */
  moveTo(place) {
    if (place.fit !== this.place.fit) this.node.style.setProperty("--fit", `${place.fit}`);
    this.place = place;
    this.shift(0, 0);
  }

  /** Draw it away from its place, as a drag does. @param {number} across @param {number} down */
  shift(across, down) {
    const translation = `${this.place.x + across}px ${this.place.y + down}px`;
    if (translation !== this.#translation) this.node.style.translate = translation;
    this.#translation = translation;
  }

  /** Fly over the cards of lower layers, setting off after a delay. @param {number} layer @param {number} delay */
  raise(layer, delay) {
    this.#departure = performance.now() + delay;
    this.node.style.transitionDelay = `${delay}ms`;
    // A layer for the whole flight: otherwise the table is painted again as each card starts and stops.
    this.node.style.willChange = layer ? "translate, scale" : "";
    this.node.style.zIndex = `${200 * layer + this.row}`;
  }
}
