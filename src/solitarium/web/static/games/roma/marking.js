/** How much of the arithmetic the page does for the player. The server judges as ever. */

import { preference } from "../../site/preferences.js";
import { phrase } from "../../site/words.js";
import { cardAt } from "./cells.js";
import { SHEET_GOAL } from "./lines.js";

/** @import { Layout, Line, Table } from "./types.js" */

/** @type {import("../../table/board.js").Setting[]} */
export const SETTINGS = [
  {
    name: "ownSums",
    label: phrase("Let me do the sums: mark a line only when I ask"),
    usual: false,
  },
  { name: "hideValues", label: phrase("Hide the two values of a false line"), usual: false },
  { name: "hintSteps", label: phrase("Hints by steps, with the answer last"), usual: true },
];

/** @param {Line} line @returns {Line} */
export const withoutValues = (line) =>
  preference("hideValues", false) ? { ...line, left: null, right: null } : line;

/** @param {Layout} layout @param {Line} line */
const identity = (layout, { cells }) =>
  String(cells.map((cell) => [cell, cardAt(layout, cell)?.value]));

export class Marking {
  /** @type {Set<string>} */
  #asked = new Set();

  /** These lines stay marked for as long as their cards stay. @param {Layout} layout @param {Line[]} lines */
  ask(layout, lines) {
    for (const line of lines) this.#asked.add(identity(layout, line));
  }

  forget() {
    this.#asked.clear();
  }

  /** The table with nothing that tells of a sum that the player has not asked about. @param {Table} table @returns {Table} */
  seen(table) {
    const isWon = !table.faults.length && !table.can_finish;
    if (!preference("ownSums", false) || isWon)
      return { ...table, lines: table.lines.map(withoutValues) };
    /** @type {Line[]} */
    const lines = table.lines.map((line) =>
      line.left && !this.#asked.has(identity(table, line))
        ? { cells: line.cells, state: "unchecked", cause: null, left: null, right: null }
        : withoutValues(line),
    );
    const equalities = lines.filter(({ state }) => state === "true").length;
    const faults = [
      ...table.faults.filter(({ code, cells }) => cells.length && !code.endsWith("_line")),
      ...lines
        .filter(({ state }) => state !== "true")
        .map(({ state, cells }) => ({ rule: 4, code: `${state}_line`, cells })),
    ];
    if (equalities < (table.goal ?? SHEET_GOAL))
      faults.push({ rule: 6, code: "too_few", cells: [] });
    const cards = table.cards.map((card) => ({ ...card, offer: null }));
    return { ...table, cards, lines, faults, equalities, can_finish: !faults.length };
  }
}
