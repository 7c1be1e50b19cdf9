/** Asking the coach and the solver. Each answer marks the game assisted. */

import { Problem } from "../site/api.js";
import { button } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { askAbout } from "../site/questions.js";
import { counted, phrase, unbroken } from "../site/words.js";
import { playOut, showPlayer } from "./autoplay.js";
import { isSealed } from "./daily.js";
import { announce, showPanel } from "./notices.js";
import { StagedHint } from "./stages.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @type {StagedHint | undefined} */
let lastHint;

/** Ask the coach. Asked again while its hint is on the table, it tells more. @param {Shell} shell */
export async function hint(shell) {
  if (lastHint?.isShown) return lastHint.tellMore();
  const signal = shell.begin();
  const stop = () => shell.interrupt();
  showPanel(phrase("The coach is thinking…"), [], stop);
  const answer = await ask(shell, signal, "hint", hint);
  if (!answer) return;
  const clues = await shell.board.clues?.(answer.moves).catch(() => []);
  if (signal.aborted) return;
  if (answer.moves.length)
    lastHint = new StagedHint(shell, signal, answer.stages ?? [answer], clues);
  else showPanel(answer.reason, [], stop);
}

/** @param {Shell} shell */
export async function watchCoach(shell) {
  const signal = shell.begin();
  const message = showPlayer(shell, signal, phrase("The coach is thinking…"));
  const question = shell.match.game.room ? "hint?coach=true" : "hint";
  while (!signal.aborted && shell.match.isOpen) {
    const answer = await ask(shell, signal, question, watchCoach);
    if (!answer) return;
    if (!answer.moves.length) return conclude(shell, answer.reason);
    for (const { moves, reason } of answer.stages ?? [answer]) {
      if (signal.aborted) return;
      message.textContent = unbroken(reason);
      announce(reason);
      await playOut(shell, signal, moves);
    }
  }
}

/** "Can I still win?" @param {Shell} shell */
export async function outlook(shell) {
  const signal = shell.begin();
  showPanel(phrase("The solver is looking…"), [], () => shell.interrupt());
  const answer = await ask(shell, signal, "outlook", outlook);
  if (!answer) return;
  if (answer.outcome === "winnable") {
    const show = isSealed(shell.match.game)
      ? []
      : [button(phrase("Show me"), () => showSolution(shell), true)];
    conclude(
      shell,
      phrase("Yes. The solver, which sees the hidden cards, found a way to win."),
      ...show,
    );
  } else if (answer.outcome === "impossible") {
    const label = counted("Go back one move", "Go back {count} moves", answer.undo);
    const back = answer.undo ? [button(label, () => shell.travel(-answer.undo), true)] : [];
    conclude(
      shell,
      phrase("No. Even with every card in sight, there is no way to win from here."),
      ...back,
    );
  } else {
    conclude(shell, phrase("Not sure. The solver found no win in time, but there may be one."));
  }
}

/** @param {Shell} shell */
async function showSolution(shell) {
  const signal = shell.begin();
  const message = showPlayer(shell, signal, phrase("The solver is looking…"));
  const answer = await ask(shell, signal, "solution", showSolution);
  if (!answer) return;
  const { length } = answer.moves;
  if (!length)
    return conclude(
      shell,
      phrase("Not sure. The solver found no win in time, but there may be one."),
    );
  for (const [at, move] of answer.moves.entries()) {
    message.textContent = phrase("The solver's line: move {move} of {length}.", {
      move: at + 1,
      length,
    });
    await playOut(shell, signal, [move]);
  }
}

/** @param {Shell} shell @param {string} text @param {Node[]} controls */
function conclude(shell, text, ...controls) {
  shell.interrupt();
  showPanel(text, controls);
}

/**
 * The answer about the position on the table; null if it failed, or the player has moved on.
 * @param {Shell} shell @param {AbortSignal} signal @param {string} question
 * @param {(shell: Shell) => unknown} again what “Try again” does after a failure
 */
async function ask(shell, signal, question, again) {
  const { match } = shell;
  const onWait = (/** @type {string} */ why) => {
    find("#panel p").textContent = why;
    announce(why);
  };
  while (!signal.aborted) {
    try {
      await match.flush();
      const answer = await askAbout(match.game.id, question, onWait, signal);
      if (!answer) return null;
      if (!match.game.assisted || answer.turn !== match.game.turn) await match.refresh();
      if (answer.turn === match.game.turn && !signal.aborted) return answer;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // An answer that was lost on its way has still marked the game.
      if (!error.status) match.refresh();
      const retry = error.isPassing ? [button(phrase("Try again"), () => again(shell))] : [];
      if (!signal.aborted) conclude(shell, error.message, ...retry);
    }
  }
  return null;
}
