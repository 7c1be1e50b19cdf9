/** Spider in five small positions. */

import { phrase } from "../../site/words.js";
import { runLength, UNSEEN } from "./rules.js";

/** @typedef {import("./rules.js").Table} Table */

/** The cards that turn up, or are dealt, in each column. */
const TURNED = "4H JS 2S QH 9H 3S AH 7S KH 5S".split(" ");

/** @param {string} columns parted by commas, each as its number of face-down cards and then its face-up cards */
function table(columns, deals = 0) {
  const read = (/** @type {string} */ column) => {
    const [hidden, ...cards] = column.trim().split(" ");
    return { hidden: Number(hidden), cards };
  };
  return { columns: columns.split(",").map(read), deals, sets: [] };
}

/** @param {Table} table @returns {Table} */
const reveal = (table) => ({
  ...table,
  columns: table.columns.map(({ hidden, cards }, at) => ({
    hidden,
    cards: cards.map((card) => (card === UNSEEN ? TURNED[at] : card)),
  })),
});

const isTouchOnly = matchMedia("(any-pointer: coarse) and (any-hover: none)").matches;

const startOver = () => ({
  text: phrase(
    "That move is allowed, but this step asks for another. “Try again” puts the cards back.",
  ),
  moves: [],
});

/** @type {import("../../table/board.js").LessonStep[]} */
export const LESSON = [
  {
    text: phrase(
      "A card goes on a card one rank higher, of any suit. Drag the 6 onto the 7, or just tap it, and the card under it turns up.",
    ),
    table: table("2 KS, 2 2H, 2 6H, 2 TS, 2 7S, 2 KH, 2 4S, 2 TH, 2 2S, 2 4H"),
    keys: phrase("With keys: press 3 to pick it up, and 5 to put it down."),
    moves: ["3-5x1"],
    isDone: (/** @type {Table} */ { columns }) => columns[2].hidden < 2,
  },
  {
    text: phrase(
      "Cards in falling order make a run, and a run of one suit moves as one. Both nines would take 8-7-6, but choose the spade: it keeps the run in suit.",
    ),
    table: table("2 KS, 2 9H, 2 2H, 2 8S 7S 6S, 2 KH, 2 9S, 2 4S, 2 JH, 2 2S, 2 4H"),
    keys: phrase("With keys: 4 and then 6, or the arrows and Enter."),
    moves: ["4-6x3"],
    correct: (/** @type {Table} */ table) =>
      table.columns[1].cards.join(" ") === "9H 8S 7S 6S" && table.columns[5].cards.at(-1) === "9S"
        ? {
            text: phrase(
              "That fits, but a heart and spades will not move as one. Take 8-7-6 on to the nine of spades.",
            ),
            moves: ["2-6x3"],
          }
        : startOver(),
    isDone: (/** @type {Table} */ { columns }) =>
      columns.some(({ cards }) => runLength(cards) >= 4),
  },
  {
    text: phrase(
      "An empty column takes any card, so it is worth working for. Move the 5 onto the 6 to empty one, then move the king there.",
    ),
    table: table("2 TS, 2 2H, 0 5H, 2 8S, 2 6H, 2 KS, 2 2S, 2 TH, 2 8H, 2 2S"),
    keys: phrase("With keys: 3, 5 and then 6, 3."),
    moves: ["3-5x1", "6-3x1"],
    isDone: (/** @type {Table} */ { columns }) => columns[5].hidden < 2,
  },
  {
    text: phrase(
      "Out of good moves? Tap the stock to deal a card to every column. None may be empty, so fill the gap first.",
    ),
    table: table("2 TS, 2 2H, 2 8H, 0, 2 QS, 2 6S, 2 2S, 2 TH, 2 8S, 2 4S", 2),
    keys: phrase("With keys: 5, 4, and D to deal."),
    moves: ["5-4x1", "deal"],
    isDone: (/** @type {Table} */ { deals }) => deals < 2,
  },
  {
    text: phrase(
      "King to ace in one suit is a set. It leaves the table and scores 1,300, and eight sets win. Finish this one.",
    ),
    table: table(
      "2 TH, 2 2H, 1 KS QS JS TS 9S 8S 7S 6S 5S, 2 8H, 2 QH, 2 4S 3S 2S AS, 2 6H, 2 TS, 2 8S, 2 2S",
      1,
    ),
    keys: phrase(
      "With keys: 6 twice sends the run to its best place. In a game, ? lists every key.",
    ),
    moves: ["6-3x4"],
    isDone: (/** @type {Table} */ { sets }) => sets.length > 0,
  },
].map(({ text, keys, ...step }) => ({
  correct: startOver,
  ...step,
  text: isTouchOnly ? text : `${text} ${keys}`,
  reveal,
}));
