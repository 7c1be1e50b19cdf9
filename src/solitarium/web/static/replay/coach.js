/** The coach's review: luck and choice, and the choices that cost most. */

import { button, row } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { drawChart, percent } from "./chart.js";

/**
 * @typedef {object} CoachReview
 * @property {number[]} estimates
 * @property {boolean} calibrated
 * @property {number[]} luck
 * @property {number[]} choice
 * @property {{step: number, cost: number, moves: string[], reason: string}[]} mistakes
 */

/** @param {CoachReview} review @param {import("./viewer.js").Viewer} viewer @param {(step: number) => void} playOn */
export function coachNotes(review, viewer, playOn) {
  const meaning = review.calibrated
    ? phrase("The coach's chance of winning, if it played on from each step.")
    : phrase("How the coach rates each step. This is a rating, and not a chance.");
  drawChart(find("#graph"), review, viewer, meaning);
  const now = element("p");
  const follow = () => {
    const step = viewer.gameStep;
    now.textContent = phrase("At step {step}: {estimate}", {
      step: viewer.number(step),
      estimate: percent(review.estimates[step]),
    });
  };
  viewer.addEventListener("step", follow);
  follow();

  const mistakes = review.mistakes.map(({ step, cost, moves, reason }) =>
    element(
      "li",
      {},
      element(
        "p",
        {},
        element("strong", {}, phrase("Move {move}", { move: viewer.number(step + 1) })),
        ` · ${fall(review.estimates[step], cost)}`,
      ),
      element(
        "p",
        {},
        phrase("You played: {move}", {
          move: viewer.board.describe(`${viewer.game[step + 1].move}`, viewer.game[step].table),
        }),
      ),
      element("p", {}, phrase("The coach's line: {reason}", { reason })),
      row(
        button(phrase("Show my move"), () =>
          viewer.showGame(step, [`${viewer.game[step + 1].move}`]),
        ),
        button(phrase("Watch the coach's line"), () => viewer.showInstead(step, coachLine(moves))),
        button(phrase("Try it from here"), () => playOn(step)),
      ),
    ),
  );
  return [
    element(
      "p",
      { class: "muted" },
      meaning,
      " ",
      phrase("Each choice is judged only by what you could see at the time."),
    ),
    row(
      element(
        "span",
        { class: "legend luck" },
        phrase("Luck: {change}", { change: signed(sum(review.luck)) }),
      ),
      element(
        "span",
        { class: "legend decision" },
        phrase("Choices: {change}", { change: signed(sum(review.choice)) }),
      ),
    ),
    element(
      "p",
      { class: "muted" },
      phrase("Each is the sum over the game, in percentage points."),
    ),
    now,
    mistakes.length
      ? element("ol", {}, ...mistakes)
      : element("p", {}, phrase("The coach finds no choice that cost you much.")),
  ];
}

/** @param {string[]} moves @returns {import("./viewer.js").Aside} */
export const coachLine = (moves) => ({
  moves,
  caption: (facts) => phrase("The coach's line: move {move} of {length}.", facts),
});

/** @param {number} estimate @param {number} cost */
const fall = (estimate, cost) =>
  phrase("from {before} to {after}", {
    before: percent(estimate),
    after: percent(Math.max(estimate - cost, 0)),
  });

/** @param {number[]} changes */
const sum = (changes) => changes.reduce((total, change) => total + change, 0);

/** @param {number} change */
export const signed = (change) =>
  Math.round(100 * change)
    .toLocaleString(document.documentElement.lang, { signDisplay: "exceptZero" })
    .replace("-", "−");
