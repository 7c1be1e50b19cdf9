/** Sending, from any page, the saved games that are not on a table. */

import { Problem } from "./api.js";
import { allSaved, forget, isOwn, isUnsent, load, waitingResults } from "./saved-games.js";
import { sendAll } from "./sending.js";

const RETRY_DELAY = 5000;

/** The games that this page's table sends itself. @type {Set<string>} */
export const onTable = new Set();
let syncing = Promise.resolve();
let timer = 0;

/** Start on every page, and again whenever the connection comes back. */
export function keepSyncing() {
  for (const saved of allSaved()) {
    const { id, status } = saved.game;
    if (status !== "playing" && !isUnsent(saved) && id !== history.state?.id) forget(id);
  }
  addEventListener("online", sync);
  sync();
}

export function sync() {
  syncing = syncing.then(sendWaiting, sendWaiting);
  return syncing;
}

async function sendWaiting() {
  clearTimeout(timer);
  if (waitingResults().some(isOwn))
    import("../puzzles/results.js").then(
      ({ sendResults }) => sendResults(),
      () => {},
    );
  const waiting = allSaved().filter((saved) => isUnsent(saved) && (isOwn(saved) || !saved.owner));
  let hasEnded = false;
  for (const { game, owner } of waiting) {
    try {
      if (!onTable.has(game.id)) await sendAll(game.id);
      hasEnded ||= (load(game.id)?.game.status ?? game.status) !== game.status;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.status === 401 && owner) break;
      if (!error.isPassing) continue;
      timer = setTimeout(sync, RETRY_DELAY);
      break;
    }
  }
  // These pages were made before the server had the games.
  if (hasEnded && /^\/(stats|history|daily)$/.test(location.pathname)) location.reload();
}
