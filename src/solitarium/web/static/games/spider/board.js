/** Spider's board, as the shell asks for it. */

import { phrase } from "../../site/words.js";
import { predict } from "../../table/rules.js";
import { KEYS, listenToKeys } from "./keyboard.js";
import { nameMove, nameNews } from "./names.js";
import { planFinish } from "./planning.js";
import { Pointer } from "./pointer.js";
import * as rules from "./rules.js";
import { Selection } from "./selection.js";
import { Surface } from "./surface.js";

/**
 * @typedef {import("../../table/board.js").Board} Board
 * @typedef {import("../../table/board.js").Host} Host
 * @typedef {import("./rules.js").Table} Table
 */

/** @param {HTMLElement} root @param {Host} [host] @returns {Board} */
export function createBoard(root, host) {
  const surface = new Surface(root, Boolean(host));
  /** @type {Board} */
  const readOnly = {
    show: (table, change = {}) => surface.show(table, change),
    point: (moves, columns) => surface.point(moves, columns),
    describe: nameMove,
    predict: (table, move) => predict(rules, table, move),
    hasSuperMoves: true,
  };
  if (!host) return readOnly;

  const selection = new Selection(surface, host);
  const pointer = new Pointer(surface, selection);
  surface.onArranged = () => pointer.follow();
  return {
    ...readOnly,
    show(table, change = {}) {
      const before = surface.table;
      const isSameStep = change.revised && agrees(before, table);
      if (isSameStep && JSON.stringify(before.columns) === JSON.stringify(table.columns)) return;
      if (!isSameStep) {
        pointer.cancel();
        selection.letGo();
      }
      surface.show(table, { ...change, revised: isSameStep });
      if (change.move || change.revised) tell(host, before, table, change.move);
      else if (change.fresh) host.sound("deal");
    },
    makeRoom: (height) => surface.makeRoom(height),
    press: listenToKeys(surface, selection),
    keys: KEYS,
    settings: [
      { name: "fourColours", label: phrase("Four-colour cards"), usual: false },
      { name: "largeIndex", label: phrase("Large indices"), usual: false },
      { name: "dimBlocked", label: phrase("Dim the cards that cannot move"), usual: true },
      { name: "lightTargets", label: phrase("Light up where held cards can go"), usual: true },
    ],
    isStuck: (table) => table.stuck,
    finish: planFinish,
    hasGrades: true,
    milestone: { move: "deal", label: phrase("Undo to the last deal") },
    pasteHelp: phrase(
      "A line for each column, such as “1: 3♠ K♥ | 8♠”, with face-down cards before the bar, and then “Stock:” and its cards. Or the position as JSON.",
    ),
    celebrate: async () => (await import("./celebration.js")).celebrate(surface),
    lesson: async () => (await import("./lesson.js")).LESSON,
  };
}

/** Whether the server's table is the predicted one, with its unseen cards named. @param {Table} predicted @param {Table} told */
const agrees = (predicted, told) =>
  predicted.deals === told.deals &&
  predicted.columns.every(({ hidden, cards }, at) => {
    const column = told.columns[at];
    const isAlike = (/** @type {string} */ card, /** @type {number} */ row) =>
      card === rules.UNSEEN || card === column.cards[row];
    return hidden === column.hidden && cards.length === column.cards.length && cards.every(isAlike);
  });

/** Say and sound what has happened. @param {Host} host @param {Table} before @param {Table} after @param {string | null} [move] */
function tell(host, before, after, move) {
  const words = `${move ? nameMove(move, before) : ""} ${nameNews(before, after)}`.trim();
  if (words) host.announce(words);
  if (after.sets.length > before.sets.length) host.sound("score");
  else host.sound(move === "deal" ? "deal" : move ? "move" : "turn");
}
