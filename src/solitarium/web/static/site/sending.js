/** Bringing the server up to date with one saved game. Every request here is safe to send twice. */

import { ensurePlayer, Problem } from "./api.js";
import { call, checkOwner } from "./fetching.js";
import { fetched } from "./problem.js";
import { isUnsent, load, nextTurn, player, takeReply, update } from "./saved-games.js";

/** @typedef {import("./saved-games.js").Saved} Saved */

const BATCH_SIZE = 200;
/** Well inside the 64 KiB that the server takes, and that a closing page may send. */
const BATCH_CHARACTERS = 24_000;

/** Send all that waits of a game. Throws a `Problem` if it must go on waiting. @param {string} id */
export async function sendAll(id) {
  while (await sendNext(id));
}

/**
 * Make the next request for a game; false if it needs none.
 * @param {string} id @param {number} [seconds] its clock, if that is running
 */
export async function sendNext(id, seconds) {
  const saved = load(id);
  if (!saved || !isUnsent(saved)) return false;
  if (saved.isHeld) return (await loadConflicts()).releaseCopy(saved);
  try {
    if (saved.isNew) await create(saved);
    else await sendActions(saved, seconds ?? saved.seconds);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code === "other_player" || error.code === "unknown_game_id") await checkOwner(id);
    if (error.code === "send_again" || error.code === "other_player") return true;
    if (error.isPassing || ![404, 409, 413, 422].includes(error.status)) throw error;
    await (await loadConflicts()).resolve(saved, error).finally(() => sendAll(saved.copyId));
  }
  return true;
}

/** @param {Saved} saved */
async function create({ game, owner, cards, copyOf, begun, played, seconds }) {
  if (!owner) await ensurePlayer();
  const { id, level, number, assisted } = game;
  const made = await call("PUT", id, "/cards", {
    game: game.game,
    level,
    ...(cards ? { position: cards.deal, number } : { copy_of: copyOf }),
    assisted,
    // The device's calendar may have been set back, but the game took no less than its clock says.
    ago: Math.max(secondsSince(begun), secondsSince(played) + seconds) + 1,
    joined: owner ?? player()?.key,
  });
  update(id, (saved) => {
    saved.isNew = false;
    takeReply(saved, made);
  });
}

/** @param {Saved} before @param {number} seconds */
async function sendActions(before, seconds) {
  const { game, turn, pending, paused, played } = before;
  let room = BATCH_CHARACTERS;
  const batch = pending.slice(0, BATCH_SIZE).filter(([action], at) => {
    room -= action.length;
    return room > 0 || at === 0;
  });
  const clocks = batch.flatMap(([, clock]) => clock ?? []);
  const isLast = batch.length === pending.length;
  const pause = isLast && !before.isClockSent ? { paused, seconds } : undefined;
  const later = (pending.at(-1)?.[1] ?? 0) - (clocks.at(-1) ?? 0);
  const reply = !batch.length
    ? await call("POST", game.id, "/pause", pause)
    : await call("POST", game.id, "/actions", {
        turn,
        actions: batch.map(([action]) => action),
        seconds: clocks.length === batch.length ? clocks : [],
        ago: secondsSince(played) + Math.max(later, 0),
        pause,
        legal: false,
      });
  update(game.id, (saved) => {
    if (saved.cuts !== before.cuts || nextTurn(saved) < turn + batch.length) return;
    const accepted = saved.pending.splice(0, Math.max(turn + batch.length - saved.turn, 0));
    if (saved.cards?.log.length === saved.turn) saved.cards.log.push(...accepted);
    saved.turn += accepted.length;
    saved.isClockSent ||= pause?.paused === saved.paused;
    takeReply(saved, reply);
  });
}

const loadConflicts = () => fetched(import("./conflicts.js"));

/** @param {number} moment */
const secondsSince = (moment) => Math.max(Date.now() - moment, 0) / 1000;
