/** The guided game, from tables that the server's rules have made. */

import { versioned } from "../../site/release.js";
import { phrase } from "../../site/words.js";
import { follows, isLaying } from "./moves.js";
import { describeMarkedStep } from "./words.js";

/** @import { LessonStep } from "../../table/board.js" */
/** @import { Move } from "./moves.js" */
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

/**
 * The steps of the lesson that a player's move makes, or else why it is not taken. A card that is
 * laid with the value that the next step asks for makes both steps.
 * @param {Move} move
 * @param {Move[]} plan the steps that are left
 * @param {Table} table
 * @returns {Move[] | string}
 */
export function stepsMade(move, [next, after], table) {
  const { verb, cells, value } = move;
  if (!follows(isLaying(verb) ? { verb, cells } : move, next))
    return `${phrase("Follow the marks.")} ${describeMarkedStep(table, next)}`;
  if (!isLaying(verb) || !value || value === table.piles[verb].top?.value) return [next];
  const wanted = after?.verb === "value" ? after.value : table.piles[verb].top?.value;
  if (value === wanted) return [next, after];
  return phrase("In this lesson, the card stands for {value}.", { value: wanted ?? "" });
}
