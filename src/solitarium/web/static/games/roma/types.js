/** The shapes of Roma's data, as the server sends them. */

/** @typedef {[row: number, column: number]} Cell */
/** @typedef {"number" | "operation" | "equals"} Kind */

/**
 * @typedef {object} Card
 * @property {Kind} kind
 * @property {string} value Empty for a card that the server has yet to name.
 * @property {string[]} choices The values of a multivalor.
 * @property {string | null} [offer] The one other value that would make its lines true.
 */

/** @typedef {Card & {cell: Cell}} LaidCard */

/**
 * @typedef {object} Line
 * @property {Cell[]} cells
 * @property {"true" | "false" | "unfinished" | "unchecked"} state The last is the page's, for a player who does the sums.
 * @property {string | null} cause
 * @property {string | null} left
 * @property {string | null} right
 * @property {true} [true_backwards] It is false, but true if read from its end.
 */

/** @typedef {{rule: number, code: string, cells: Cell[]}} Fault */

/** @typedef {{cards: LaidCard[], lines: Line[], faults: Fault[], goal?: number}} Layout */

/**
 * @typedef {object} Counts
 * @property {Record<Kind, {top: Card | null, count: number}>} piles
 * @property {number} equalities
 * @property {number} moves_left
 * @property {boolean} can_finish
 */

/** @typedef {Layout & Counts} Table */

/** A rectangle of cells, its edges included.
 * @typedef {{top: number, left: number, bottom: number, right: number}} Area
 */

export {};
