/** Cells, and rectangles of them. */

/** @import { Area, Cell, LaidCard, Layout } from "./types.js" */

/** Rows and columns run this far from 0, both ways. */
export const REACH = 30;

/** @type {Record<"up" | "down" | "left" | "right", Cell>} */
export const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/** @type {(one: Cell, other: Cell | null | undefined) => boolean} */
export const same = (one, other) => one[0] === other?.[0] && one[1] === other[1];

/** @type {(cell: Cell, step: Cell, times?: number) => Cell} */
export const shifted = (cell, step, times = 1) => [
  cell[0] + step[0] * times,
  cell[1] + step[1] * times,
];

/** @type {(cell: Cell) => boolean} */
export const isOnGrid = (cell) => cell.every((index) => Math.abs(index) <= REACH);

/** @type {(cell: Cell) => Cell[]} */
export const neighbours = (cell) => Object.values(STEPS).map((step) => shifted(cell, step));

/** @type {(text: string) => Cell} */
export const readCell = (text) => /** @type {Cell} */ (text.split(",").map(Number));

/** @type {(layout: Pick<Layout, "cards">, cell: Cell) => LaidCard | undefined} */
export const cardAt = (layout, cell) => layout.cards.find((card) => same(card.cell, cell));

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, cell) => cells.some((each) => same(each, cell));

/** @type {(line: Cell[]) => boolean} */
export const isAcross = (line) => line[0][0] === line[1][0];

/**
 * The smallest rectangle that holds the cells, with a margin around it.
 * @param {Cell[]} cells
 * @returns {Area}
 */
export function areaOf(cells, margin = 0) {
  const rows = cells.map((cell) => cell[0]);
  const columns = cells.map((cell) => cell[1]);
  return {
    top: Math.min(...rows) - margin,
    left: Math.min(...columns) - margin,
    bottom: Math.max(...rows) + margin,
    right: Math.max(...columns) + margin,
  };
}

/**
 * Have the style sheet put an element over those cells.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Cell[]} cells
 */
export function place(element, ...cells) {
  const { top, left, bottom, right } = areaOf(cells);
  const box = { row: top, column: left, rows: bottom - top + 1, columns: right - left + 1 };
  for (const [name, value] of Object.entries(box)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}
