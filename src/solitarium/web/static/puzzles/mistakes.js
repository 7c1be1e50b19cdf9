/** The player's own costliest choices as exercises. The coach judges them, so they need the server. */

import { nameMove } from "../games/spider/names.js";
import { hasPlayer, Problem, request } from "../site/api.js";
import { counted, date, phrase } from "../site/words.js";
import { showPanel } from "../table/notices.js";
import { hasTurned, nameLevel } from "./aims.js";
import { nameBacklog, reviewNext, SHORT_WAIT } from "./reviews.js";

/** Those that were offered on this page. They come again once the others have. */
const offered = new Set();
/** @type {Promise<{waiting: number}> | null} */
let reviewing = null;

/**
 * Null if there is nothing to practise.
 * @returns {Promise<import("./attempt.js").Exercise | null>}
 */
export async function nextExercise() {
  for (;;) {
    const { mistakes, waiting } = await list();
    if (waiting) reviewAll();
    const fresh = mistakes.find((/** @type {{id: number}} */ { id }) => !offered.has(id));
    if (fresh || !waiting) {
      if (!fresh) offered.clear();
      const mistake = fresh ?? mistakes[0];
      return mistake && offered.add(mistake.id) ? exerciseOf(mistake) : null;
    }
    showPanel(nameBacklog(waiting));
    await reviewing;
  }
}

/** It goes on while the player practises. After a failure, the next exercise starts it again. */
function reviewAll() {
  if (reviewing) return;
  reviewing = reviewNext().finally(() => (reviewing = null));
  reviewing.then(
    ({ waiting }) => waiting && reviewAll(),
    () => {},
  );
}

async function list() {
  try {
    if (hasPlayer()) return await request("GET", "/me/mistakes");
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
  }
  return { mistakes: [], waiting: 0 };
}

/** @param {any} mistake as the API gives it @returns {import("./attempt.js").Exercise} */
function exerciseOf({ id, game, step, ended, table, played, cost, level, moves: answer }) {
  const loss = counted(
    "That cost one point in 100.",
    "That cost {count} points in 100.",
    Math.round(100 * cost),
  );
  const original = phrase("You played: {move}", { move: nameMove(played, table) });
  return {
    kind: "mistake",
    title: phrase("Find a better way to the next card"),
    about: `${nameLevel(level)} · ${date(ended)} · ${original} ${loss}`,
    table,
    answer,
    nextLabel: phrase("Next mistake"),
    isOver: (reached) =>
      hasTurned(reached) ||
      reached.deals < table.deals ||
      (!table.deals && reached.sets.length > table.sets.length),
    studyLink: `/games/${game}#step=${step}`,
    async judge(moves, _, hasSeenAnswer) {
      const body = { moves, helped: hasSeenAnswer };
      const { solved, reason } = await request(
        "POST",
        `/me/mistakes/${id}/second-try`,
        body,
        SHORT_WAIT,
      );
      if (!moves.length) return { solved, text: reason };
      if (moves.join() === answer.join())
        return { solved, text: `${phrase("That is the coach's line.")} ${reason}` };
      const text = solved
        ? phrase("Well done! That is better than what you played.")
        : phrase("The coach has a clearly better line. Undo and try again, or see the answer.");
      return { solved, text };
    },
  };
}
