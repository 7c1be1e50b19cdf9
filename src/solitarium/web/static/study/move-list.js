/** The list of moves. A branch is set in below the move that it replaces. */

import { nextSteps } from "../replay/tree.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { moveLabel } from "./labels.js";

/** @typedef {import("../replay/tree.js").Step} Step */

export class MoveList {
  node = element("div", { id: "moves", role: "group", "aria-label": phrase("Moves") });
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  /** The table that each step had when it was listed. @type {unknown[]} */
  #listed = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {import("../replay/viewer.js").Viewer} viewer @param {(step: Step) => string | undefined} gradeOf */
  constructor(viewer, gradeOf) {
    this.viewer = viewer;
    this.gradeOf = gradeOf;
  }

  update() {
    const { viewer, node } = this;
    const hadFocus = node.contains(document.activeElement);
    const tables = viewer.tree.steps.map(({ table }) => table);
    if (tables.length !== this.#listed.length || tables.some((t, at) => t !== this.#listed[at])) {
      this.#listed = tables;
      this.#buttons = new Map([...this.#buttons].filter(([step]) => step.isPlayed));
      node.replaceChildren(...this.#line(viewer.game[0]));
    }
    // The list is one stop for Tab, and the arrows move within it.
    if (this.#current) Object.assign(this.#current, { tabIndex: -1, ariaCurrent: null });
    const current = this.#button(viewer.step);
    this.#current = Object.assign(current, { tabIndex: 0, ariaCurrent: "step" });
    this.mark(viewer.step);
    if (hadFocus) current.focus({ preventScroll: true });
    node.scrollTop = current.offsetTop - (node.clientHeight - current.offsetHeight) / 2;
  }

  /** Show the grade of a step's move, if it has one by now. @param {Step} step */
  mark(step) {
    this.#buttons.get(step)?.setAttribute("data-grade", this.gradeOf(step) ?? "");
  }

  /** @param {Step} first @returns {HTMLElement[]} */
  #line(first) {
    const parts = [this.#button(first)];
    for (let next = nextSteps(first); next.length; next = nextSteps(next[0])) {
      const branches = next.slice(1).map((step) => element("div", {}, ...this.#line(step)));
      parts.push(this.#button(next[0]), ...branches);
    }
    return parts;
  }

  /** @param {Step} step */
  #button(step) {
    const { viewer } = this;
    const made = this.#buttons.get(step);
    if (made) return made;
    const button = element(
      "button",
      {
        tabindex: -1,
        class: !step.isPlayed && viewer.game.length > 1 && "tried",
        title: step.parent && viewer.board.describe(step.move, step.parent.table),
        click: () => viewer.show(step),
      },
      step.parent && element("small", {}, `${step.moves} `),
      step.parent ? moveLabel(step.move, step.parent.table) : phrase("Beginning"),
    );
    this.#buttons.set(step, button);
    this.mark(step);
    return button;
  }
}
