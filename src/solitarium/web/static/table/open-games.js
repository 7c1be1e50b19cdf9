/** The player's games under way: the server's and this browser's, or with no connection only those. */

import { api, hasPlayer, identify, Problem, within } from "../site/api.js";
import { keepCards } from "../site/fetching.js";
import { refusal } from "../site/problem.js";
import {
  allSaved,
  forget,
  isOwn,
  isUnsent,
  load,
  nextTurn,
  save,
  savedFrom,
  takeReply,
} from "../site/saved-games.js";
import { sendAll } from "../site/sending.js";
import { phrase } from "../site/words.js";
import { prepare } from "./match.js";

/**
 * @typedef {import("./match.js").Game} Game
 * @typedef {object} OpenGames
 * @property {Game[]} open the one to go on with first
 * @property {Problem | null} trouble why the server's are missing
 */

/** Whether play must go on without the server. @param {unknown} error @returns {error is Problem} */
export const isCutOff = (error) =>
  error instanceof Problem && (error.isPassing || error.status === 401);

/** @param {import("../site/saved-games.js").Saved} saved */
export const isUnderWay = ({ game, isOver, pending }) =>
  pending.length ? !isOver : game.status === "playing";

/** This browser's games of one kind, the one last on the table first. @param {string} game */
export const savedGames = (game) =>
  allSaved()
    .filter((saved) => isOwn(saved) && saved.game.game === game && !saved.isHeld)
    .sort((a, b) => b.opened - a.opened);

/** @param {string} game @param {number} [patience] in milliseconds @returns {Promise<OpenGames>} */
export async function openGames(game, patience) {
  /** @type {Game[]} */
  let told = [];
  let trouble = null;
  try {
    if (hasPlayer() || !navigator.onLine) told = await askServer(game, patience);
  } catch (error) {
    if (!isCutOff(error)) throw error;
    trouble = error;
  }
  const saved = savedGames(game).filter((one) => {
    const isGone = !trouble && !one.isNew && !told.some(({ id }) => id === one.game.id);
    if (isGone && !isUnsent(one)) forget(one.game.id);
    // A deal that stood in for the server's, and was never played, gives way to it.
    const isSpare = !trouble && one.isNew && !one.pending.length;
    return !isGone && !isSpare && isUnderWay(one);
  });
  const here = saved.map((one) => ({
    ...one.game,
    ...told.find(({ id }) => id === one.game.id),
    ...(one.pending.length ? { started: true, turn: nextTurn(one) } : {}),
  }));
  // The server lists the game played last on any device first. It cannot tell what was only looked at.
  const last = here.slice(0, 1).filter(({ turn, synced }) => turn === 0 || synced);
  const there = told.filter(({ id }) => !load(id)?.pending.length);
  const all = [...last, ...there.filter(({ synced }) => !synced), ...here, ...there];
  return {
    open: all.filter(({ id }, at) => all.findIndex((one) => one.id === id) === at),
    trouble,
  };
}

/** Save what the server has said of a game. @param {Game} game */
function keep(game) {
  const saved = load(game.id) ?? savedFrom(game);
  takeReply(saved, game);
  save(saved);
  return saved;
}

/** Get a game ready for the table, with its cards if the server gives them. @param {Game} game @param {boolean} isTold whether the server has just given it */
export async function ready(game, isTold) {
  if (game.room?.waiting) throw refusal("not_started", phrase("The round has not started yet."));
  const saved = (!isTold && load(game.id)) || keep(game);
  const lacksCards = saved.cards?.log.length !== saved.turn;
  if (isTold && lacksCards && game.kind === "chosen" && game.status === "playing") {
    await keepCards(game.id).catch((error) => {
      if (!(error instanceof Problem)) throw error;
    });
  }
  return prepare(saved.game, !isTold);
}

/** @param {string} game @param {number} [patience] @returns {Promise<Game[]>} */
async function askServer(game, patience) {
  const list = () => api("GET", `/games?game=${game}`, undefined, within(patience));
  // If that fails for want of a token, the list makes a guest or fails too.
  const [told] = await Promise.all([list(), identify(within(patience)).catch(() => {})]);
  // A game that starts ends an open one, which must first have all its moves.
  const waiting = allSaved().filter(
    (saved) => saved.pending.length && !saved.isNew && (isOwn(saved) || !saved.owner),
  );
  for (const { game } of waiting) {
    await sendAll(game.id).catch((error) => {
      if (!(error instanceof Problem) || error.isPassing) throw error;
    });
  }
  return waiting.length ? list() : told;
}
