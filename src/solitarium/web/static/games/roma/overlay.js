/** What lies over the cards: the cursor, what a move would do, the steps of a hint, and offers. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { predict } from "../../table/rules.js";
import { cardElement } from "./cards.js";
import { cardAt, isOnGrid, neighbours, place } from "./cells.js";
import { tag } from "./marks.js";
import { costsAMove, isLaying, writeMove } from "./moves.js";
import * as rules from "./rules.js";
import { cellName, describeCell } from "./words.js";

/** @import { Move } from "./moves.js" */
/** @import { Card, Cell, Layout, Table } from "./types.js" */

/** @type {(name: string, ...cells: Cell[]) => HTMLElement} */
const over = (name, ...cells) => place(element("div", { class: name }), ...cells);

/** @param {Move} move */
export function priceOf(move) {
  if (!costsAMove(move)) return phrase("Free");
  return move.verb === "swap" ? phrase("Swap: 1 move") : phrase("1 move");
}

/**
 * The held card where it would go, with the price.
 * @param {Move} move
 * @param {Card | null} card none if it is being carried, and so is seen already
 */
export function preview(move, card) {
  const mark = over(
    costsAMove(move) ? "roma-preview costly" : "roma-preview",
    ...move.cells.slice(-1),
  );
  if (card && move.verb !== "swap") mark.append(cardElement(card));
  if (card && costsAMove(move)) mark.append(tag(priceOf(move), "above"));
  return mark;
}

/**
 * The steps of a plan, numbered if there are several. Each shows the card that it puts there.
 * @param {Move[]} plan
 * @param {Table} table
 */
export function planMarks(plan, table) {
  const marks = [];
  const marked = new Set();
  for (const [at, move] of plan.entries()) {
    const before = table;
    table = predict(rules, table, writeMove(move))?.table ?? table;
    const cell = move.cells.at(-1);
    if (!cell || marked.has(String(cell))) continue;
    marked.add(String(cell));
    const mark = over(at ? "roma-step" : "roma-step next", cell);
    const card = cardAt(table, cell);
    if (card && !cardAt(before, cell) && (!at || isLaying(move.verb)))
      mark.append(cardElement(card));
    if (move.verb === "value") mark.append(tag(`→ ${move.value}`));
    else if (plan.length > 1) mark.append(tag(String(at + 1)));
    if (costsAMove(move) && !at) marks.push(over("roma-step next", move.cells[0]), arrow(move));
    marks.push(mark);
  }
  return marks;
}

/** @param {Move} move */
function arrow({ verb, cells: [from, to] }) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const mark = over(`roma-arrow ${verb}`, from);
  mark.style.setProperty("--length", String(Math.hypot(down, across)));
  mark.style.rotate = `${Math.atan2(down, across)}rad`;
  return mark;
}

/**
 * A button on each multivalor that one other value would put right.
 * @param {Layout} layout
 * @param {(move: Move) => void} play
 */
export function offerButtons(layout, play) {
  return layout.cards.flatMap(({ cell, value, offer }) => {
    if (!offer) return [];
    const label = phrase("Change {card} at {from} to {value}.", {
      card: value,
      from: cellName(cell),
      value: offer,
    });
    const click = () => play({ verb: "value", cells: [cell], value: offer });
    const mark = over(
      cardAt(layout, [cell[0] - 1, cell[1]]) ? "roma-offer beside" : "roma-offer",
      cell,
    );
    mark.append(element("button", { "aria-label": label, title: label, click }, `${offer} ✓`));
    return [mark];
  });
}

/**
 * The empty cells around the cards, named for a screen reader that is explored by touch.
 * @param {Layout} layout
 */
export function openCells(layout) {
  /** @type {Cell[]} */
  const near = layout.cards.length
    ? layout.cards.flatMap((card) => neighbours(card.cell))
    : [[0, 0]];
  return [...new Map(near.map((cell) => [String(cell), cell])).values()]
    .filter((cell) => isOnGrid(cell) && !cardAt(layout, cell))
    .map((cell) => {
      const name = { role: "button", "aria-label": describeCell(layout, cell) };
      return place(
        element("div", { class: "roma-open", "data-cell": String(cell), ...name }),
        cell,
      );
    });
}
