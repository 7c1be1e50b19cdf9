/** The steps of a hint before its answer: where to look, and then which cards. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { predict } from "../../table/rules.js";
import { printed } from "./cards.js";
import { includes, place, same } from "./cells.js";
import { costsAMove, isLaying, KINDS, readMove } from "./moves.js";
import * as rules from "./rules.js";
import { cellName } from "./words.js";

/** @import { Card, Cell, Table } from "./types.js" */

/** @typedef {{text: string, spoken?: string, next: string, marks: HTMLElement[], cells: Cell[], piles: string[]}} Clue */

/** @type {(name: string, ...cells: Cell[]) => HTMLElement} */
const frame = (name, ...cells) => place(element("div", { class: `roma-step ${name}` }), ...cells);

/** A hint that makes no line true has no sum to give away, and so no clues. @param {Table} table @param {string[]} moves @returns {Clue[]} */
export function cluesTo(table, moves) {
  const after = moves.reduce((now, move) => predict(rules, now, move)?.table ?? now, table);
  const wasTrue = table.lines
    .filter(({ state }) => state === "true")
    .map(({ cells }) => `${cells}`);
  const lines = after.lines
    .filter(({ state, cells }) => state === "true" && !wasTrue.includes(`${cells}`))
    .map(({ cells }) => cells);
  if (!lines.length) return [];
  const cells = lines.flat();
  const areas = () => lines.map((line) => frame("area", ...line));
  const plan = moves.map(readMove);
  const piles = plan.map(({ verb }) => verb).filter(isLaying);
  const lying = table.cards.filter(({ cell }) =>
    plan.some(
      (move) =>
        (costsAMove(move) || move.verb === "value") &&
        (same(cell, move.cells[0]) || (move.verb === "swap" && includes(move.cells, cell))),
    ),
  );
  const cards = [...lying, ...piles.flatMap((pile) => table.piles[pile].top ?? [])];
  const places = lines.map((line) =>
    phrase("From {first} to {last}.", {
      first: cellName(line[0]),
      last: cellName(line[line.length - 1]),
    }),
  );
  return [
    {
      text: phrase("Look here: you can make an equality in the marked cells."),
      spoken: places.join(" "),
      next: phrase("Which cards?"),
      marks: areas(),
      cells,
      piles: [],
    },
    {
      text: phrase("Try it with these cards: {cards}", { cards: listed(cards) }),
      next: phrase("Show the answer"),
      marks: [...areas(), ...lying.map(({ cell }) => frame("next", cell))],
      cells: [...cells, ...lying.map(({ cell }) => cell)],
      piles,
    },
  ];
}

/** Sorted, so that their order is not the answer. @param {Card[]} cards */
const listed = (cards) =>
  KINDS.flatMap((pile) =>
    cards
      .filter(({ kind }) => kind === pile)
      .map(({ value, choices }) => (choices.length ? `{${choices}}` : printed(value)))
      .sort((one, other) => one.localeCompare(other, "en", { numeric: true })),
  ).join(", ");
