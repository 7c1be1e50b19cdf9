/** Judging a table: the state of each line, and each way in which the rules are broken. */

import { judge } from "./arithmetic.js";
import { neighbours, STEPS, shifted } from "./cells.js";

/** @import { Cell, Fault, LaidCard, Line } from "./types.js" */
/** @typedef {(cell: Cell) => LaidCard | undefined} Finder */

/** A table that was saved before there were short games names no goal, and has this one. */
export const SHEET_GOAL = 10;

// The numbers of the rules are the rule sheet's.
const NOT_SIDE_BY_SIDE = 1;
const EVERY_CARD_USED = 4;
const ENOUGH_EQUALITIES = 6;

/** A card can be laid before the server has named it. Its lines wait. @type {Omit<Line, "cells">} */
const UNSEEN = { state: "unfinished", cause: "card_unseen", left: null, right: null };

/** @type {Cell[]} */
const BLOCK = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

/** @type {(one: Cell, other: Cell) => number} */
const inReadingOrder = (one, other) => one[0] - other[0] || one[1] - other[1];

/**
 * The cards in reading order, each with its offer, and all that is found about them.
 * @param {LaidCard[]} laid
 */
export function check(laid, goal = SHEET_GOAL) {
  const sorted = [...laid].sort((one, other) => inReadingOrder(one.cell, other.cell));
  const byCell = new Map(sorted.map((card) => [String(card.cell), card]));
  /** @type {Finder} */
  const find = (cell) => byCell.get(String(cell));
  const cells = sorted.map(({ cell }) => cell);
  const runs = [STEPS.right, STEPS.down].flatMap((step) => runsAlong(step, cells, find));
  const lines = runs.map(lineOf);
  const equalities = lines.filter(({ state }) => state === "true").length;
  /** @type {Fault[]} */
  const faults = [
    ...cells
      .map((cell) => BLOCK.map((corner) => shifted(cell, corner)))
      .filter((block) => block.every(find))
      .map((block) => ({ rule: NOT_SIDE_BY_SIDE, code: "side_by_side", cells: block })),
    ...lines
      .filter(({ cause }) => cause)
      .map(({ state, cells }) => ({ rule: EVERY_CARD_USED, code: `${state}_line`, cells })),
    ...islands(cells, find)
      .filter((group, rank) => rank || group.length === 1)
      .map((group) => {
        const code = group.length === 1 ? "stray_card" : "island";
        return { rule: EVERY_CARD_USED, code, cells: group };
      }),
  ];
  if (equalities < goal) faults.push({ rule: ENOUGH_EQUALITIES, code: "too_few", cells: [] });
  const finished = runs.filter((_, at) => lines[at].state !== "unfinished");
  const cards = sorted.map((card) => ({ ...card, offer: offerOf(card, finished) }));
  return { cards, lines, faults, equalities };
}

/** Every unbroken run of two or more cards. @param {Cell} step @param {Cell[]} cells @param {Finder} find */
function runsAlong(step, cells, find) {
  return cells
    .filter((cell) => !find(shifted(cell, step, -1)) && find(shifted(cell, step)))
    .map((cell) => {
      const run = [];
      for (let card = find(cell); card; card = find(shifted(card.cell, step))) run.push(card);
      return run;
    });
}

/** @param {LaidCard[]} run @returns {Line} */
function lineOf(run) {
  const faces = run.map(({ value }) => value);
  const line = {
    cells: run.map(({ cell }) => cell),
    ...(faces.includes("") ? UNSEEN : judge(faces)),
  };
  const isBackwards = line.state === "false" && judge(faces.reverse()).state === "true";
  return isBackwards ? { ...line, true_backwards: true } : line;
}

/** The groups of cells that touch side to side, the largest first. @param {Cell[]} cells @param {Finder} find */
function islands(cells, find) {
  const visited = new Set();
  /** @param {Cell} cell */
  const isNew = (cell) => find(cell) && !visited.has(find(cell)) && visited.add(find(cell));
  const groups = [];
  for (const start of cells) {
    if (!isNew(start)) continue;
    const group = [start];
    for (const cell of group) group.push(...neighbours(cell).filter(isNew));
    groups.push(group.sort(inReadingOrder));
  }
  return groups.sort((one, other) => other.length - one.length);
}

/** For a multivalor in a false line, the one choice that makes its finished lines true.
 * @param {LaidCard} card @param {LaidCard[][]} finished */
function offerOf(card, finished) {
  if (!card.choices.length) return null;
  const runs = finished.filter((run) => run.includes(card));
  /** @param {string} choice */
  const makesAllTrue = (choice) =>
    runs.every(
      (run) => judge(run.map((each) => (each === card ? choice : each.value))).state === "true",
    );
  const good = makesAllTrue(card.value) ? [] : card.choices.filter(makesAllTrue);
  return good.length === 1 ? good[0] : null;
}
