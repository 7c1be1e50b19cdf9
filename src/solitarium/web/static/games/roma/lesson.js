/** The guided game, from tables that the server's rules have made. */

import { versioned } from "../../site/release.js";

/** @import { LessonStep } from "../../table/board.js" */
/** @import { Table } from "./types.js" */

/** @param {Table} table */
const arrangement = ({ cards }) =>
  String(cards.map(({ cell, value }) => `${cell} ${value}`).sort());

/** @returns {Promise<LessonStep[]>} */
export async function loadLesson() {
  const headers = { "Accept-Language": document.documentElement.lang };
  /** @type {{steps: {text: string, moves: string[], tables: Table[]}[]}} */
  const { steps } = await (await fetch(versioned("/roma/guide.json"), { headers })).json();
  return steps.map(({ text, moves, tables }) => ({
    text,
    moves,
    table: tables[0],
    reveal: (predicted) => tables.find((table) => arrangement(table) === arrangement(predicted)),
    isDone: (table) => table === tables.at(-1),
  }));
}
