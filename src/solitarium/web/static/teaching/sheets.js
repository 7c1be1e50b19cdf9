/** Worksheets and their answer key, as pages to print. */

import { cardElement } from "../games/roma/cards.js";
import { cardOf } from "../games/roma/puzzles/filling.js";
import { makePuzzle, SIZES } from "../games/roma/puzzles/making.js";
import { element } from "../site/dom.js";
import { refusal } from "../site/problem.js";
import { phrase } from "../site/words.js";

/** @import { Deck, Puzzle } from "../games/roma/puzzles/making.js" */
/** @typedef {keyof typeof SIZES} Size @typedef {Puzzle & {number: number}} Numbered */

const ON_A_PAGE = { small: 4, medium: 4, large: 2 };
const MOST_REPEATS = 200;

/**
 * Each pupil's crosswords, numbered from `first` up. No two are alike.
 * @param {Deck} deck @param {Size} size @param {number} pupils @param {number} first
 */
export function makeSheets(deck, size, pupils, first) {
  /** @type {Map<string, Numbered>} */
  const made = new Map();
  const each = ON_A_PAGE[size];
  for (let number = first; made.size < pupils * each; number++) {
    const puzzle = makePuzzle(deck, SIZES[size], number);
    made.set(JSON.stringify(puzzle.squares), { ...puzzle, number });
    if (number - first - made.size > MOST_REPEATS)
      throw refusal("no_puzzle", phrase("This deck has too few sums for so many worksheets."));
  }
  const all = [...made.values()];
  return Array.from({ length: pupils }, (_, at) => all.slice(at * each, (at + 1) * each));
}

/** @param {Numbered[][]} sheets @param {string[]} names @param {string} title of the deck */
export function pages(sheets, names, title) {
  const label = (/** @type {number} */ at) => phrase("Sheet {number}", { number: at + 1 });
  const worksheets = sheets.map((puzzles, at) =>
    element(
      "article",
      { class: "paper worksheet" },
      element(
        "header",
        {},
        element("h2", {}, title),
        element("span", {}, label(at)),
        blank(phrase("Name"), names[at]),
        blank(phrase("Date")),
      ),
      element(
        "p",
        {},
        phrase("Write a card in each gap, so that every line is true. Use each card once."),
      ),
      element("div", { class: "crosswords" }, ...puzzles.map((puzzle) => figure(puzzle, false))),
    ),
  );
  const answers = sheets.map((puzzles, at) =>
    element(
      "section",
      {},
      element("h3", {}, [label(at), names[at]].filter(Boolean).join(" · ")),
      element("div", { class: "crosswords" }, ...puzzles.map((puzzle) => figure(puzzle, true))),
    ),
  );
  const heading = element("h2", {}, `${phrase("Answer key")} · ${title}`);
  return [...worksheets, element("article", { class: "paper key" }, heading, ...answers)];
}

/** @param {string} label @param {string} [text] */
const blank = (label, text) => element("p", {}, label, element("span", {}, text));

/** @param {Numbered} puzzle @param {boolean} isSolved */
function figure({ squares, cards, number }, isSolved) {
  const cells = squares.map(({ cell: [row, column], value, isGap }) => {
    const card =
      isGap && !isSolved ? element("span", { class: "roma-card" }) : cardElement(cardOf(value));
    card.classList.toggle("gap", isGap);
    card.style.gridArea = `${row + 1} / ${column + 1}`;
    return card;
  });
  return element(
    "figure",
    {},
    element("div", { class: "squares" }, ...cells),
    !isSolved &&
      element("div", { class: "cards" }, ...cards.map((card) => cardElement(cardOf(card)))),
    element("figcaption", {}, phrase("No. {number}", { number })),
  );
}
