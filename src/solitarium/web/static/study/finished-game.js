/** The analysis board for a finished game of Spider. */

import { request } from "../site/api.js";
import { openAnalysis } from "./analysis.js";
import { seenOnly } from "./counting.js";
import { fromJson } from "./notation.js";

/**
 * Its player gets the whole deal. Anyone else knows only the cards that showed in the game.
 * @param {{level: number, steps: import("../replay/tree.js").Recorded[]}} replay @param {string} [id] of the player's own game
 */
export async function analyse({ level, steps }, id) {
  const start = seenOnly(level, steps[0].table);
  const { deal } = id ? await request("GET", `/games/${id}/cards`) : {};
  const known = deal && fromJson({ ...deal, sets: start.table.sets });
  return openAnalysis(known ?? start, steps);
}
