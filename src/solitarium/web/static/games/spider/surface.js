/** Spider's table as it is seen: the places, the cards on them, and the marks that point things out. */

import { element } from "../../site/dom.js";
import { onPreferences, paced, preference, wantsMotion } from "../../site/preferences.js";
import { phrase } from "../../site/words.js";
import { drawArrows, frameColumns } from "./arrows.js";
import { Cards } from "./cards.js";
import { drawAhead, lookOf } from "./faces.js";
import { Layout } from "./layout.js";
import { nameColumn, nameFoundation, nameStock } from "./names.js";
import { readMoves, settled, shifted, UNSEEN } from "./rules.js";

/** @typedef {import("./rules.js").Table} Table */

/** Milliseconds between the single moves of a chain, and before a finished set leaves. */
const BEAT = 170;

export class Surface {
  /** The table in play. The cards may still be on their way to it. @type {Table} */
  table = { columns: Array(10).fill({ hidden: 0, cards: [] }), deals: 0, sets: [] };
  cards = new Cards();
  /** The column that is spread out, or -1. */
  spread = -1;
  /** Called when the cards have been put in their places again. */
  onArranged = () => {};
  #marks = element("div", { class: "marks", "aria-hidden": "true" });
  /** The moves and the columns that are marked. @type {[string[], number[]]} */
  #pointed = [[], []];
  /** What is shown on the way to `table`. @type {Table[]} */
  #scenes = [];
  #sceneTimer = 0;
  #reserved = 0;
  /** The suits, design and inks whose faces have been drawn ahead. */
  #drawn = "";

  /** @param {HTMLElement} root @param {boolean} isPlayable */
  constructor(root, isPlayable) {
    /** @param {import("../../site/dom.js").Attributes} attributes @param {Node[]} children */
    const place = (attributes, ...children) =>
      isPlayable
        ? element("button", attributes, ...children)
        : element("div", { ...attributes, role: "img" }, ...children);
    this.columns = this.table.columns.map((_, at) =>
      place({ class: "column", "data-column": at + 1 }),
    );
    this.stock = place({ class: "stock" });
    this.foundation = element("div", { class: "foundation", role: "img" });
    // For a screen reader, each column's cards follow it, wherever they are in the page.
    this.groups = this.columns.map((column) => element("div", { role: "group" }, column));
    const attributes = {
      class: "spider",
      role: isPlayable ? "application" : "group",
      "aria-label": phrase("Spider table"),
    };
    this.node = element(
      "div",
      attributes,
      ...this.groups,
      this.stock,
      this.foundation,
      this.cards.node,
      this.#marks,
    );
    root.append(this.node);

    this.layout = this.#measure();
    this.#placePlaces();
    new ResizeObserver(() => this.#adapt()).observe(this.node);
    onPreferences(() => {
      this.#adapt();
      this.catchUp(); // the inks may have changed
    });
  }

  /** Keep the columns out of the foot of the table. @param {number} height */
  makeRoom(height) {
    this.#reserved = height;
    this.#adapt();
  }

  /** @param {Table} table @param {import("../../table/board.js").Change} change */
  show(table, { move, revised, fresh, instant }) {
    const before = this.table;
    const isAnimated = wantsMotion() && !instant;
    this.table = table;
    this.#label();
    if (revised && this.#scenes.length) return;
    if (!revised) {
      this.#pointed = [[], []];
      this.spread = -1;
    }
    if (fresh && isAnimated) this.cards.gather(this.layout);
    this.#scenes = move && isAnimated ? scenesOf(before, move) : [];
    this.#play(isAnimated);
  }

  /** Skip whatever is left of a chain's animation. */
  catchUp(isAnimated = true) {
    this.#scenes = [];
    this.#play(isAnimated && wantsMotion());
  }

  get isBehind() {
    return this.#scenes.length > 0;
  }

  /** Whether a column's cards lie closer than they would if it were spread out. @param {number} at */
  isSqueezed(at) {
    const [above, foot] = this.cards.piles[at].slice(-2);
    return (
      this.table.columns[at].cards.length > 1 &&
      foot.place.y - above.place.y < this.layout.loose - 1
    );
  }

  /** @param {number} column or -1, to close it again */
  spreadOut(column) {
    if (column === this.spread) return;
    this.spread = column;
    this.catchUp();
  }

  /** @param {string[]} moves @param {number[]} columns counted from 1 */
  point(moves, columns = []) {
    this.#pointed = [moves, columns];
    this.#marks.replaceChildren(
      ...frameColumns(this.table, columns, this.layout),
      ...drawArrows(this.table, moves, this.layout),
    );
  }

  /** Draw the eye to places or cards for a moment. @param {HTMLElement[]} nodes @param {"shake" | "flash"} how */
  alert(nodes, how) {
    for (const node of nodes) {
      node.classList.add(how);
      setTimeout(() => node.classList.remove(how), how === "shake" ? 350 : 2400);
    }
  }

  /** @param {boolean} isAnimated */
  #play(isAnimated) {
    clearTimeout(this.#sceneTimer);
    const [scene = this.table] = this.#scenes;
    this.cards.arrange(scene, this.layout, { isAnimated, spread: this.spread });
    this.cards.node.classList.toggle("spreading", this.spread >= 0);
    if (scene !== this.table) {
      this.#sceneTimer = setTimeout(() => {
        this.#scenes.shift();
        this.#play(isAnimated);
      }, paced(BEAT));
    }
    for (const [at, group] of this.groups.entries()) {
      relabel(
        group,
        "aria-owns",
        this.cards.piles[at]
          .slice(scene.columns[at].hidden)
          .map(({ node }) => node.id)
          .join(" "),
      );
    }
    this.point(...this.#pointed);
    this.onArranged();
    this.#drawAhead();
  }

  #drawAhead() {
    const seen = this.table.columns.flatMap(({ cards }) => cards).filter((card) => card !== UNSEEN);
    const suits = new Set(seen.map((card) => card[1]));
    const wanted = [...suits]
      .sort()
      .map((suit) => lookOf(`A${suit}`, this.layout.design))
      .join();
    if (wanted !== this.#drawn) drawAhead(suits, this.layout.design);
    this.#drawn = wanted;
  }

  #label() {
    const { table } = this;
    for (const [at, column] of this.columns.entries())
      relabel(column, "aria-label", nameColumn(table, at));
    relabel(this.stock, "aria-label", nameStock(table));
    relabel(this.stock, "data-deals", `${table.deals}`);
    relabel(this.foundation, "aria-label", nameFoundation(table));
    relabel(this.foundation, "data-sets", `${table.sets.length}/8`);
  }

  #adapt() {
    const layout = this.#measure();
    if (
      JSON.stringify([layout, layout.stock(0)]) ===
      JSON.stringify([this.layout, this.layout.stock(0)])
    )
      return;
    const isAnimated = layout.width === this.layout.width && layout.isWide === this.layout.isWide;
    this.layout = layout;
    this.#placePlaces();
    this.catchUp(isAnimated);
  }

  #measure() {
    const likes = {
      isLeftHanded: preference("hand", "right") === "left",
      wantsLarge: preference("largeIndex", false),
      wantsNumbers: this.node.closest("[data-numbered]") !== null,
    };
    return new Layout(this.node.clientWidth, this.node.clientHeight, likes, this.#reserved);
  }

  #placePlaces() {
    const { layout, node } = this;
    const { width, top, bottom, stock, foundation } = layout;
    node.style.setProperty("--width", `${width}px`);
    node.style.setProperty("--height", `${layout.height}px`);
    const underStock = node.clientHeight - stock(4).y;
    node.closest("main")?.style.setProperty("--stock-top", `${underStock}px`);
    node.classList.toggle("numbered", layout.isNumbered);
    for (const [at, column] of this.columns.entries())
      setBox(column, { x: layout.x(at), y: top, width, height: bottom - top });
    setBox(this.stock, layout.around(stock(0), stock(4)));
    setBox(this.foundation, layout.around(foundation(0), foundation(0)));
  }
}

/** The tables on the way through a move: after each link of a chain, and before a set leaves. @param {Table} table @param {string} move */
function scenesOf(table, move) {
  const scenes = [];
  for (const link of readMoves(move)) {
    const moved = shifted(table, link);
    table = settled(moved);
    if (table.sets.length > moved.sets.length) scenes.push(moved);
    scenes.push(table);
  }
  return scenes.slice(0, -1);
}

/** @param {HTMLElement} node @param {string} name @param {string} value */
function relabel(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** @param {HTMLElement} node @param {import("./layout.js").Box} box */
function setBox(node, { x, y, width, height }) {
  Object.assign(node.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}
