/** The rules of play, as `table/rules.js` describes. Those of a finished table are in `lines.js`. */

import { quoted, refusal } from "../../site/problem.js";
import { phrase } from "../../site/words.js";
import { cardUnseen } from "../../table/rules.js";
import { cardAt, isOnGrid, REACH, same } from "./cells.js";
import { check, SHEET_GOAL } from "./lines.js";
import { costsAMove, isLaying, KINDS, readMove, writeMove } from "./moves.js";

/** @import { Move } from "./moves.js" */
/** @import { Card, Cell, Kind, LaidCard, Table } from "./types.js" */

/**
 * @typedef {object} Position
 * @property {Record<Kind, Card[]>} piles each from the top
 * @property {LaidCard[]} cards
 * @property {number} movesUsed
 * @property {boolean} isWon
 * @property {number} [goal]
 */

export const MAX_MOVES = 40;

/** @type {Card} */
export const EQUALS = { kind: "equals", value: "=", choices: [] };

/** The notation that the page writes. The server also reads what people type. */
const NOTATION = new RegExp(
  "^(number CELL( as VALUE)?|(operation|equals) CELL|(move|swap) CELL CELL|value CELL VALUE|finish)$"
    .replaceAll("CELL", "(0|-?[1-9]\\d{0,8}),(0|-?[1-9]\\d{0,8})")
    .replaceAll("VALUE", "(0|[1-9]\\d*)(/[1-9]\\d*)?"),
);

/** @type {WeakMap<LaidCard[], ReturnType<typeof check>>} */
const reports = new WeakMap();

/** @param {Position} position */
function report({ cards, goal }) {
  const found = reports.get(cards) ?? check(cards, goal);
  reports.set(cards, found);
  return found;
}

/** @template Item @param {(kind: Kind) => Item} make */
const forEachPile = (make) =>
  /** @type {Record<Kind, Item>} */ (Object.fromEntries(KINDS.map((kind) => [kind, make(kind)])));

/** @param {Table} table @returns {Position} */
export const fromView = (table) => ({
  piles: forEachPile((kind) => {
    const { top, count } = table.piles[kind];
    const beneath = kind === "equals" ? EQUALS : { kind, value: "", choices: [] };
    return top ? [top, ...Array(count - 1).fill(beneath)] : [];
  }),
  cards: table.cards,
  goal: table.goal,
  movesUsed: MAX_MOVES - table.moves_left,
  isWon: !table.faults.length && !table.can_finish,
});

/** @param {Position} position @returns {Table & {moves_used: number}} */
export const view = (position) => ({
  piles: forEachPile((kind) => ({
    top: position.piles[kind][0] ?? null,
    count: position.piles[kind].length,
  })),
  ...report(position),
  goal: position.goal ?? SHEET_GOAL,
  moves_used: position.movesUsed,
  moves_left: MAX_MOVES - position.movesUsed,
  can_finish: !report(position).faults.length && !position.isWon,
});

/** A point for each true equality. @param {Position} position */
export const score = (position) => report(position).equalities;

/** @param {Position} position */
export const isWon = (position) => position.isWon;

/** The offered values, and `finish` if it wins. The rest are too many to list. @param {Position} position */
export function legal(position) {
  const { cards, can_finish } = view(position);
  if (can_finish) return ["finish"];
  return cards.flatMap(({ cell, offer }) => (offer ? [`value ${cell} ${offer}`] : []));
}

/** @param {Position} position @param {string} text @returns {import("../../table/rules.js").Played} */
export function play(position, text) {
  const move = allowed(position, text);
  const { verb, cells } = move;
  const cost = Number(costsAMove(move));
  const after = { ...position, movesUsed: position.movesUsed + cost, isWon: verb === "finish" };
  let showsCard = false;
  if (isLaying(verb)) {
    const card = laid(position, verb, move);
    after.cards = [...position.cards, card];
    after.piles = { ...position.piles, [verb]: position.piles[verb].slice(1) };
    move.value = card.choices.length ? card.value : undefined;
    showsCard = verb !== "equals" && after.piles[verb].length > 0;
  } else if (verb === "value") {
    const card = existingCard(position, cells[0]);
    after.cards = position.cards.map((each) => (each === card ? chosen(card, move.value) : each));
  } else if (cost) after.cards = rearranged(position, move);
  else if (report(position).faults.length) {
    throw refusal("not_finished", phrase("The table does not win yet"));
  }
  const needsServer =
    showsCard ||
    after.isWon ||
    JSON.stringify(report(after).lines) !== JSON.stringify(report(position).lines);
  return { position: after, move: writeMove(move), cost, showsCard, needsServer };
}

/** The move, unless it is refused whatever lies in its cells. @param {Position} position @param {string} text */
function allowed(position, text) {
  if (!NOTATION.test(text)) {
    const detail = phrase("{move} is not a move.", { move: quoted(text) });
    throw refusal("unreadable_move", detail, { move: quoted(text).slice(1, -1) });
  }
  if (position.isWon) throw refusal("game_over", phrase("This game is over."));
  const move = readMove(text);
  const outside = move.cells.find((cell) => !isOnGrid(cell));
  if (outside) {
    const facts = { cell: String(outside), reach: REACH };
    throw refusal(
      "off_the_table",
      phrase("Cell {cell} is off the table: rows and columns run from -{reach} to {reach}.", facts),
      facts,
    );
  }
  if (position.movesUsed >= MAX_MOVES && !["equals", "value", "finish"].includes(move.verb)) {
    const facts = { limit: MAX_MOVES };
    throw refusal(
      "no_moves_left",
      phrase(
        "Rule 5: all {limit} moves are used. You can still lay equals signs, choose values, finish or resign.",
        facts,
      ),
      facts,
    );
  }
  return move;
}

/** @param {Position} position @param {Kind} kind @param {Move} move @returns {LaidCard} */
function laid(position, kind, { cells: [cell], value }) {
  const [top] = position.piles[kind];
  if (!top) {
    const details = {
      number: phrase("The pile of numbers is empty."),
      operation: phrase("The pile of operations is empty."),
      equals: phrase("The pile of equals signs is empty."),
    };
    throw refusal("empty_pile", details[kind]);
  }
  checkEmpty(position, cell);
  const card = { ...top, cell };
  return value === undefined || value === card.value ? card : chosen(card, value);
}

/** Rule 3: a card may move, and another take its place. @param {Position} position @param {Move} move */
function rearranged(position, { verb, cells: [from, to] }) {
  const card = existingCard(position, from);
  if (same(from, to)) {
    const facts = { cell: String(from) };
    throw refusal("same_cell", phrase("The card is at {cell} already.", facts), facts);
  }
  const other = verb === "swap" ? existingCard(position, to) : checkEmpty(position, to);
  return position.cards.map((each) => {
    if (each === card) return { ...each, cell: to };
    return each === other ? { ...each, cell: from } : each;
  });
}

/** @param {LaidCard} card @returns {LaidCard} */
function chosen(card, value = "") {
  if (!card.value) throw cardUnseen();
  if (card.choices.includes(value)) return { ...card, value };
  const facts = { card: writeCard(card), cell: String(card.cell), value };
  if (card.choices.length) {
    const detail = phrase("The card {card} at {cell} does not offer the value {value}.", facts);
    throw refusal("value_not_offered", detail, facts);
  }
  throw refusal(
    "not_multivalor",
    phrase("The card {card} at {cell} is not a multi-value card, so it cannot be {value}.", facts),
    facts,
  );
}

/** @param {Card} card */
export const writeCard = ({ value, choices }) => (choices.length ? `{${choices}}` : value);

/** @param {Position} position @param {Cell} cell */
function existingCard(position, cell) {
  const card = cardAt(position, cell);
  if (card) return card;
  const facts = { cell: String(cell) };
  throw refusal("empty_cell", phrase("There is no card at {cell}.", facts), facts);
}

/** @param {Position} position @param {Cell} cell @returns {undefined} */
function checkEmpty(position, cell) {
  if (!cardAt(position, cell)) return;
  const facts = { cell: String(cell) };
  throw refusal("occupied_cell", phrase("Cell {cell} is occupied.", facts), facts);
}
