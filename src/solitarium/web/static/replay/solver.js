/** The solver's review of a lost game. It blames a move only when that is proved. */

import { button, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";

/**
 * @typedef {object} SolverReview
 * @property {number | null} last_winnable
 * @property {number | null} first_impossible
 * @property {string[]} moves
 * @property {import("../table/board.js").Table[]} tables
 */

/** @param {SolverReview} review @param {import("./viewer.js").Viewer} viewer @param {(step: number) => void} playOn */
export function solverNotes(review, viewer, playOn) {
  const step = review.last_winnable;
  /** @type {import("./viewer.js").Aside} */
  const line = {
    moves: review.moves,
    tables: review.tables,
    caption: (facts) => phrase("The solver's line: move {move} of {length}.", facts),
  };
  // "Here" is the step that the verdict speaks of, so show it, unless the player has begun to look around.
  if (step !== null && viewer.isUntouched) viewer.showGame(step);
  const played = step !== null && viewer.game[step + 1]?.move;
  return [
    element("p", {}, verdict(review, viewer)),
    element(
      "p",
      { class: "muted" },
      phrase(
        "The solver saw the hidden cards, and you could not. Its line may be one that no player would find.",
      ),
    ),
    step !== null &&
      row(
        played && button(phrase("Show my move"), () => viewer.showGame(step, [played])),
        button(phrase("Watch a winning line"), () => viewer.showInstead(step, line)),
        button(phrase("Play on from here"), () => playOn(step)),
      ),
  ];
}

/** @param {SolverReview} review @param {import("./viewer.js").Viewer} viewer */
function verdict({ last_winnable: step, first_impossible: lost }, viewer) {
  const { board, game } = viewer;
  if (step === null) {
    return lost === 0
      ? phrase("This game could not be won, however it was played.")
      : phrase("The solver is not sure whether this game could be won.");
  }
  if (step === game.length - 1) return phrase("The game could still be won when it ended.");
  const facts = {
    step: viewer.number(step),
    next: viewer.number(step + 1),
    move: board.describe(`${game[step + 1].move}`, game[step].table),
  };
  return lost === step + 1
    ? phrase("The game could be won up to step {step}, and not after move {next}: {move}", facts)
    : phrase(
        "The game could be won up to step {step}. The solver is not sure after move {next}, which may have been fine: {move}",
        facts,
      );
}
