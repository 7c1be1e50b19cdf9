/** What becomes of waiting actions that the server will not take. */

import { leaveNotice } from "./banner.js";
import { call, checkOwner, fetchCards } from "./fetching.js";
import { forget, load, newId, nextTurn, save, savedFrom } from "./saved-games.js";
import { phrase } from "./words.js";

/** @typedef {import("./saved-games.js").Saved} Saved @typedef {import("./problem.js").Problem} Problem */

/** A room's players learn of its end by a move or two that come too late. That is no news. */
const MOVES_IN_FLIGHT = 2;

/** @param {Saved} sent the game as it was when the request left @param {Problem} problem */
export async function resolve(sent, problem) {
  const { id } = sent.game;
  if (problem.code === "too_many_open_games") leaveNotice({ text: problem.message });
  // These pass when the player has ended some open games, or another request has finished.
  if (problem.code === "too_many_open_games" || problem.code === "conflict") throw problem;
  if (sent.isNew || problem.status === 404) return resolveUnknown(sent, problem);

  /** @type {import("../table/match.js").Game} */
  const game = await call("GET", id);
  const saved = load(id);
  if (saved?.cuts !== sent.cuts) return;
  // A game that another has replaced ended by no action, so its moves may go on elsewhere.
  const wasReplaced = problem.code === "game_over" && game.status !== "won" && !game.synced;
  const wasStopped = Boolean(game.room) && (wasReplaced || problem.code === "time_up");
  const hasParted = !wasStopped && (problem.code === "wrong_turn" || wasReplaced);
  if (hasParted && !load(saved.copyId) && saved.pending[0]?.[0] !== "resign")
    save(copyOf({ ...saved, game }));
  const { owner, opened, cards, cuts } = saved;
  save(savedFrom(game, { owner, opened, cards: cards && { ...cards, log: [] }, cuts: cuts + 1 }));
  if (hasParted) return tellOfCopy(saved.copyId);
  const turn = problem.facts.turn ?? sent.turn;
  if (wasStopped) return tellOfLateMoves(nextTurn(saved) - turn);
  leaveNotice({
    text: phrase("Move {number} ({move}) was refused, so the game stops before it. {reason}", {
      number: turn + 1,
      move: String(sent.pending[turn - sent.turn]?.[0]).slice(0, 40),
      reason: problem.message,
    }),
    href: addressOf(game),
  });
}

/**
 * Give a held copy the actions that it shares with its original, if the server will show them.
 * @param {Saved} held @returns {Promise<boolean>} whether it can now be sent
 */
export async function releaseCopy(held) {
  const { id } = held.game;
  const original = await fetchCards(held.copyOf ?? "").catch(async (problem) => {
    if (problem.status !== 403 && problem.status !== 404) throw problem;
    if (problem.status === 403) return null;
    await checkOwner(id);
    forget(id);
  });
  const copy = load(id);
  if (!original || !copy?.isHeld) return false;
  // Giving up a game that went on elsewhere is no loss.
  const kept = copy.pending.filter(([action]) => action !== "resign");
  const isOver = copy.isOver && kept.length === copy.pending.length;
  const own = [...(copy.cards?.log ?? original.log.slice(0, copy.turn)), ...kept];
  if (own.every(([action], at) => action === original.log[at]?.[0])) forget(id);
  else {
    const cards = original.deal ? { deal: original.deal, log: [] } : undefined;
    save({ ...copy, turn: 0, pending: own, cards, isOver, isHeld: false });
  }
  return true;
}

/** The server lacks the game, as after a restore, or will not make it. @param {Saved} sent @param {Problem} problem */
function resolveUnknown(sent, problem) {
  const { id } = sent.game;
  const saved = load(id);
  if (saved?.cuts !== sent.cuts) return;
  const { game, cards, turn, pending, copyId } = saved;
  if (problem.status === 404 && !saved.isNew && cards?.log.length === turn) {
    const fromTheDeal = { turn: 0, pending: [...cards.log, ...pending], cuts: saved.cuts + 1 };
    return save({ ...saved, ...fromTheDeal, cards: { ...cards, log: [] }, isNew: true });
  }
  forget(id);
  if (problem.code === "id_taken") {
    if (!load(copyId)) save({ ...saved, game: { ...game, id: copyId }, copyId: newId() });
    const text = phrase("A game from an earlier visit is kept as a new one.");
    leaveNotice({ text, href: addressOf({ ...game, id: copyId }) });
  } else if (pending.length) {
    const reason = problem.message;
    leaveNotice({ text: phrase("A game on this device could not be sent. {reason}", { reason }) });
  }
  throw problem;
}

/** @param {Saved} saved @returns {Saved} */
const copyOf = (saved) => ({
  ...saved,
  game: {
    ...saved.game,
    ...{ id: saved.copyId, kind: "chosen", day: null, room: null, turn: 0, status: "playing" },
  },
  cards: saved.cards?.log.length === saved.turn ? saved.cards : undefined,
  copyOf: saved.game.id,
  copyId: newId(),
  isNew: true,
  isHeld: true,
  paused: true,
  isClockSent: false,
  opened: 0,
});

/** @param {number} count */
function tellOfLateMoves(count) {
  if (count <= MOVES_IN_FLIGHT) return;
  const text = phrase("Your last {count} moves reached the room too late to count.", { count });
  leaveNotice({ text });
}

/** @param {string} id */
async function tellOfCopy(id) {
  const held = load(id);
  // If the connection fails now, the copy is released later.
  if (held) await releaseCopy(held).catch(() => {});
  const copy = load(id);
  const movedOn = phrase("This game moved on in another window or on another device.");
  if (!copy) leaveNotice({ text: movedOn });
  else if (copy.isHeld) {
    const kept = phrase(
      "The moves made here are kept. They become a separate, unranked game once its cards are no longer secret.",
    );
    leaveNotice({ text: `${movedOn} ${kept}` });
  } else {
    const kept = phrase("Both are kept: the moves made here are now a separate game.");
    leaveNotice({ text: `${movedOn} ${kept}`, href: addressOf(copy.game) });
  }
}

/** @param {{id: string, game: string}} game */
const addressOf = ({ id, game }) => `/${game}?game=${id}`;
