/** Asking the server about a saved game. */

import { ensurePlayer, identify, request, signedOut, within } from "./api.js";
import { isOwn, load, takeReply, update } from "./saved-games.js";

/** @param {string} method @param {string} id @param {string} [path] @param {unknown} [body] */
export const call = (method, id, path = "", body = undefined) =>
  request(method, `/games/${id}${path}`, body, { ...within(), keepalive: method === "POST" });

/** Throw unless the game belongs to whoever has the cookie now. @param {string} id */
export async function checkOwner(id) {
  if (load(id)?.owner === null) await ensurePlayer();
  await identify();
  const saved = load(id);
  if (!saved || !isOwn(saved)) throw signedOut();
}

/** Ask how a game stands. @param {string} id */
export async function fetchGame(id) {
  const game = await call("GET", id);
  update(id, (saved) => takeReply(saved, game));
}

/**
 * A game's whole deal and its actions from a turn on. The server refuses while its cards are secret.
 * @param {string} id @returns {Promise<{deal: object | null, log: import("./saved-games.js").Action[]}>}
 */
export async function fetchCards(id, start = 0) {
  for (const log = []; ; ) {
    const page = await call("GET", id, `/cards?start=${start + log.length}`);
    log.push(...page.actions);
    if (start + log.length >= page.turn) return { deal: page.deal, log };
  }
}

/** Save a game's cards, so that it can go on with no connection. False if the server keeps them. @param {string} id */
export async function keepCards(id) {
  const start = load(id)?.cards?.log.length ?? 0;
  const found = await fetchCards(id, start).catch((problem) => {
    if (problem.status !== 403) throw problem;
  });
  const deal = found?.deal;
  if (!deal) return false;
  update(id, (saved) => {
    const known = saved.cards?.log ?? [];
    if (known.length !== start) return;
    saved.cards = { deal, log: [...known, ...found.log].slice(0, saved.turn) };
  });
  return true;
}
