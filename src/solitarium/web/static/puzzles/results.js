/** A player's results. Each waits on the device until the server has judged it. */

import { api, ensurePlayer, identify, Problem, request, within } from "../site/api.js";
import { isOwn, newId, player, waitingResults } from "../site/saved-games.js";
import { recall, remember } from "../site/storage.js";
import { ratingAfter, START } from "./rating.js";

/** @typedef {{rating: number, solved: number, tried: string[]}} Progress */

const RETRY_DELAY = 5000;

let sending = Promise.resolve();
let timer = 0;

const owner = () => player()?.key ?? null;
const ownWaiting = () => waitingResults().filter(isOwn);

/** As the server last told it, with the results that it has yet to hear of. @returns {Progress} */
export function progress() {
  const told = recall("puzzles", ({ rating, tried }) => rating > 0 && Array.isArray(tried));
  let now = told?.owner === owner() ? told : { rating: START, solved: 0, tried: [] };
  for (const result of ownWaiting()) {
    if (now.tried.includes(result.puzzle)) continue;
    now = {
      rating: ratingAfter(now.rating, now.tried.length, result),
      solved: now.solved + Number(result.solved),
      tried: [...now.tried, result.puzzle],
    };
  }
  return now;
}

/** Ask the server, which also has the results of other devices. If it cannot tell, nothing changes. */
export const refresh = () =>
  (sending = sending.then(async () => {
    try {
      await identify();
      remember("puzzles", {
        owner: owner(),
        ...(await request("GET", "/me/puzzles", undefined, within())),
      });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }));

/** @param {Omit<import("../site/saved-games.js").PuzzleResult, "key" | "owner" | "at">} result */
export function record(result) {
  const key = `puzzle.${newId()}`;
  remember(key, { ...result, key, owner: owner(), at: Date.now() });
  sendResults();
}

export const sendResults = () => (sending = sending.then(sendWaiting, sendWaiting));

async function sendWaiting() {
  clearTimeout(timer);
  for (let [result] = ownWaiting(); result; [result] = ownWaiting()) {
    const { key, puzzle, moves, helped } = result;
    try {
      await ensurePlayer();
      const joined = owner();
      const told = await api("PUT", `/me/puzzles/${puzzle}`, { moves, helped, joined }, within());
      remember("puzzles", { owner: joined, ...told.progress });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.status === 401) return;
      if (error.code === "other_player") await identify().catch(() => {});
      // Only a puzzle or a line that the server refuses is dropped.
      if (![404, 422].includes(error.status)) {
        timer = setTimeout(sendResults, RETRY_DELAY);
        return;
      }
    }
    remember(key, null);
  }
}
