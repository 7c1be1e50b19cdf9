/**
 * What a game gives the shell. Its folder under games/ has `board.css`, and `board.js` with
 * `createBoard(root, host)`. The board fills `root`, follows its size, and never calls the server.
 * With no host it is read-only: it shows tables and points at moves, as a replay needs.
 */

import { loadStyles } from "../site/dom.js";

/**
 * @typedef {any} Table a game's `table`, as the API gives it or as `predict` made it
 *
 * @typedef {object} Change how a table came about
 * @property {string | null} [move] the move that led here from the table last shown
 * @property {boolean} [revised] it is the same step again, now with the server's word on it
 * @property {boolean} [fresh] it is a new deal
 * @property {boolean} [instant] do not animate
 *
 * @typedef {object} Host what a board may ask of the shell
 * @property {(move: string) => void} play `show` is called with the prediction before this returns
 * @property {(text: string) => void} say show a short message, and speak it
 * @property {(text: string) => void} announce speak to a screen reader only
 * @property {(name: Sound) => void} sound
 *
 * @typedef {"move" | "turn" | "deal" | "score" | "refuse" | "win"} Sound
 *
 * @typedef {object} Setting a preference for the settings dialog; a switch unless it has choices
 * @property {string} name
 * @property {string} label
 * @property {string | boolean} usual
 * @property {Record<string, string>} [choices] labels by value
 *
 * @typedef {object} LessonStep
 * @property {string} text
 * @property {Table} table
 * @property {string[]} moves a way to do it, to point at; with none, the step is the closing words
 * @property {(table: Table) => boolean} isDone
 * @property {(table: Table) => {text: string, moves: string[]}} [correct] what to say, and point at, after a move that the step did not ask for
 * @property {(table: Table) => Table} [reveal] stands in for the server, which turns cards
 *
 * @typedef {{text: string, spoken?: string, next: string, show: () => void}} Clue a step of a hint; `next` names the one after
 *
 * @typedef {{title: string, text: string, win?: {move: string, label: string}}} Ending
 *
 * @typedef {object} Board
 * @property {(table: Table, change?: Change) => void} show
 * @property {(moves: string[], columns?: number[]) => void} point at moves that follow from the table shown, or at columns; [] or `show` clears it
 * @property {(moves: string[]) => Promise<Clue[]>} [clues] to give, one by one, before a hint's moves and reason
 * @property {(move: string, table: Table) => string} describe a move from that table, in words
 * @property {(table: Table, move: string) => Prediction | null} [predict] null if only the server knows
 * @property {(height: number) => void} [makeRoom] for a message that lies over that many pixels at its foot
 * @property {(problem: import("../site/api.js").Problem) => void} [refused] by the server; the shell says why
 * @property {(event: KeyboardEvent) => boolean} [press] offered each key before the shell; true if used
 * @property {[keys: string, meaning: string][]} [keys] for the list of keys; spaces part the keys
 * @property {Setting[]} [settings]
 * @property {(table: Table) => boolean} [isStuck]
 * @property {(table: Table) => Ending} [describeEnding] for a table that is stuck, in place of the shell's words
 * @property {(table: Table) => string[] | null} [finish] moves that win, if that is plain
 * @property {{move: string, label: string}} [milestone] a move that undo can go back to, such as a deal
 * @property {boolean} [hasSuperMoves] whether one step may be several moves, so that steps are numbered by their moves
 * @property {boolean} [hasGrades] whether winnable deals come graded from easy to hard
 * @property {string} [pasteHelp] how to write a starting position
 * @property {() => void} [celebrate]
 * @property {() => Promise<LessonStep[]>} [lesson]
 *
 * @typedef {import("./rules.js").Prediction} Prediction
 */

/**
 * The number by which a player knows a step. In Spider it is the count of moves, as on the table.
 * @param {Board} board @param {{moves?: number}[]} steps @param {number} index
 */
export const stepNumber = (board, steps, index) =>
  board.hasSuperMoves ? (steps[index].moves ?? index) : index;

/** @param {string} game @param {HTMLElement} root @param {Host} [host] @returns {Promise<Board>} */
export async function loadBoard(game, root, host) {
  const folder = new URL(`../games/${game}/`, import.meta.url);
  const [{ createBoard }] = await Promise.all([
    import(`${folder}board.js`),
    loadStyles(new URL("board.css", folder)),
  ]);
  return createBoard(root, host);
}
