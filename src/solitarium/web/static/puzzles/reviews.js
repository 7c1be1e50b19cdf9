/** Having the coach go through the player's finished games, one at a time. */

import { Problem, request } from "../site/api.js";
import { sleep } from "../site/dom.js";
import { counted } from "../site/words.js";

/** Other players' reviews get their turn in the pause. */
const PAUSE = 300;
const BUSY_PAUSE = 2000;
const MOST_REFUSALS = 60;
/** On a new site, the solver may still be compiling. */
export const SHORT_WAIT = { headers: { Prefer: "wait=2" } };

/** Resolves when one more game is done. While the solver is busy, it waits. */
export async function reviewNext() {
  for (let refusals = 0; ; refusals++) {
    await sleep(refusals ? BUSY_PAUSE : PAUSE);
    try {
      return await request("POST", "/me/next-review", undefined, SHORT_WAIT);
    } catch (error) {
      if (!(error instanceof Problem && error.status === 503) || refusals > MOST_REFUSALS)
        throw error;
    }
  }
}

/** @param {number} waiting */
export const nameBacklog = (waiting) =>
  counted(
    "The coach is going through one of your games…",
    "The coach is going through {count} of your games…",
    waiting,
  );
