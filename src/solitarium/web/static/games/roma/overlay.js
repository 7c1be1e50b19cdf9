/** What lies over the cards: the cursor, what a move would do, the steps of a hint, and offers. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { predict } from "../../table/rules.js";
import { cardElement } from "./cards.js";
import { cardAt, isAcross, isOnGrid, neighbours, place, same } from "./cells.js";
import { clearSide, tag } from "./marks.js";
import { costsAMove, writeMove } from "./moves.js";
import * as rules from "./rules.js";
import { cellName, describeCell, describeLine } from "./words.js";

/** @import { Move } from "./moves.js" */
/** @import { Card, Cell, Layout, Line, Table } from "./types.js" */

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
 * The steps of a plan: the next in a solid frame, and the rest dashed. An empty cell shows the
 * card that is to go there, if that is known. Nothing is drawn over a card's face.
 * @param {Move[]} plan
 * @param {Table} table
 */
export function planMarks(plan, table) {
  const after = plan.reduce(
    (before, move) => predict(rules, before, writeMove(move))?.table ?? before,
    table,
  );
  const next = plan[0]?.cells.at(-1);
  const targets = new Map(
    plan.flatMap(({ cells }) => cells.slice(-1)).map((cell) => [String(cell), cell]),
  );
  const marks = [...targets.values()].map((cell) => {
    const isNext = same(cell, next);
    const mark = over(isNext ? "roma-step next" : "roma-step", cell);
    const card = cardAt(after, cell);
    if (card && !cardAt(table, cell)) mark.append(cardElement(card));
    if (isNext && plan[0].verb === "value" && !cardAt(table, cell)?.offer)
      mark.append(tag(`→ ${plan[0].value}`, clearSide(table, [cell])));
    return mark;
  });
  if (next && costsAMove(plan[0]))
    marks.push(over("roma-step next", plan[0].cells[0]), arrow(plan[0]));
  return marks;
}

/** @param {Move} move */
function arrow({ verb, cells: [from, to] }) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(down, across);
  const mark = over(`roma-arrow ${verb} ${length < 2 ? "short" : ""}`, from);
  mark.style.setProperty("--length", String(length));
  mark.style.rotate = `${Math.atan2(down, across)}rad`;
  return mark;
}

/**
 * A button on each multivalor that one other value would put right. During a hint, only on the
 * card that it suggests.
 * @param {Layout} layout
 * @param {Move | undefined} suggested
 * @param {(move: Move) => void} play
 */
export function offerButtons(layout, suggested, play) {
  return layout.cards.flatMap(({ cell, value, offer }) => {
    const isSuggested = suggested?.value === offer && same(cell, suggested?.cells[0]);
    if (!offer || (suggested && !isSuggested)) return [];
    const label = phrase("Change {card} at {from} to {value}.", {
      card: value,
      from: cellName(cell),
      value: offer,
    });
    const click = () => play({ verb: "value", cells: [cell], value: offer });
    const mark = over(`roma-offer ${clearSide(layout, [cell], ["above", "below"])}`, cell);
    mark.append(element("button", { "aria-label": label, click }, `${offer} ✓`));
    return [mark];
  });
}

/**
 * A button after the end of each line that waits to be checked.
 * @param {Layout} layout
 * @param {(line: Line) => void} check
 */
export function checkButtons(layout, check) {
  return layout.lines
    .filter(({ state }) => state === "unchecked")
    .map((line) => {
      const side = isAcross(line.cells) ? "after" : "below";
      const mark = over(`roma-offer check ${side}`, ...line.cells.slice(-1));
      const label = `${phrase("Check")}: ${describeLine(layout, line)}`;
      const click = () => check(line);
      mark.append(element("button", { "aria-label": label, click }, phrase("Check")));
      return mark;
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
