/** Moves in the server's notation. */

import { readCell } from "./cells.js";

/** @import { Cell, Kind } from "./types.js" */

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
  const ways = verb === "swap" ? [cells, [...cells].reverse()] : [cells];
  return (
    verb === suggested.verb &&
    ways.some((way) => String(way) === String(suggested.cells)) &&
    (!value || value === suggested.value)
  );
}
