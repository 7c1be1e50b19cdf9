/** Moves in the server's notation, and how the table looks until the server answers one. */

import { cardAt, includes, isAcross, neighbours, readCell, same } from "./cells.js";

/** @import { Card, Cell, Kind, LaidCard, Table } from "./types.js" */

/** @typedef {{verb: string, cells: Cell[], value?: string}} Move */

/** @type {Kind[]} */
export const KINDS = ["number", "operation", "equals"];

/** @param {string} verb @returns {verb is Kind} */
export const isLaying = (verb) => KINDS.some((kind) => kind === verb);

/** @type {(move: Move) => boolean} */
export const costsAMove = ({ verb }) => verb === "move" || verb === "swap";

/**
 * @param {string} text
 * @returns {Move}
 */
export function readMove(text) {
  const [verb, ...words] = text.split(" ");
  const cells = words.filter((word) => word.includes(",")).map(readCell);
  return { verb, cells, value: words.slice(cells.length).at(-1) };
}

/** @param {Move} move */
export function writeMove({ verb, cells, value }) {
  const choice = value ? [verb === "value" ? value : `as ${value}`] : [];
  return [verb, ...cells, ...choice].join(" ");
}

/**
 * Whether a move is the one that was suggested. A swap is the same from either end, and a player
 * who has chosen no value takes the one suggested.
 * @param {Move} made
 * @param {Move} suggested
 */
export function follows({ verb, cells, value }, suggested) {
  const ways = verb === "swap" ? [cells, cells.toReversed()] : [cells];
  return (
    verb === suggested.verb &&
    ways.some((way) => String(way) === String(suggested.cells)) &&
    (!value || value === suggested.value)
  );
}

/**
 * The table with the move's cards in place. Nothing is judged here: the lines that the move
 * touches lose their marks, and the next card of a pile is blank, until the server answers.
 * @param {Table} table
 * @param {Move} move
 * @returns {Table}
 */
export function predict(table, move) {
  if (!move.cells.length) return table;
  const changed = move.cells.flatMap((cell) => [cell, ...neighbours(cell)]);
  /** @param {{cells: Cell[]}} mark */
  const isUntouched = ({ cells }) => !changed.some((cell) => includes(cells, cell));
  return {
    ...table,
    ...(isLaying(move.verb) ? laid(table, move.verb, move) : { cards: rearranged(table, move) }),
    lines: table.lines.filter((line) => !isChanged(line.cells, move)),
    faults: table.faults.filter(isUntouched),
    moves_left: table.moves_left - Number(costsAMove(move)),
    can_finish: false,
    predicted: true,
  };
}

/**
 * Whether a move alters a line: it touches one of its cells, or one just past an end.
 * @param {Cell[]} line
 * @param {Move} move
 */
function isChanged(line, move) {
  const axis = isAcross(line) ? 0 : 1;
  return move.cells.some(
    (cell) => cell[axis] === line[0][axis] && neighbours(cell).some((near) => includes(line, near)),
  );
}

/**
 * @param {Table} table
 * @param {Kind} kind
 * @param {Move} move
 */
function laid(table, kind, { cells: [cell], value }) {
  const { top, count } = table.piles[kind];
  if (!top || cardAt(table, cell)) return {};
  /** @type {Card} */
  const next = kind === "equals" ? top : { kind, value: "", choices: [] };
  return {
    piles: { ...table.piles, [kind]: { top: count > 1 ? next : null, count: count - 1 } },
    cards: [...table.cards, { ...top, value: value ?? top.value, cell, offer: null }],
  };
}

/**
 * @param {Table} table
 * @param {Move} move
 * @returns {LaidCard[]}
 */
function rearranged(table, { cells: [from, to], value }) {
  return table.cards.map((card) => {
    if (same(card.cell, from)) {
      return { ...card, cell: to ?? from, value: value ?? card.value, offer: null };
    }
    return same(card.cell, to) ? { ...card, cell: from, offer: null } : card;
  });
}
