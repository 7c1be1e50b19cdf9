/** The games that this browser keeps, and whose they are. Every tab reads and writes the same ones. */

import { keysAfter, recall, remember } from "./storage.js";

/**
 * @typedef {import("../table/match.js").Game} Game
 * @typedef {[action: string, seconds?: number]} Action with the game's clock when it was taken
 *
 * @typedef {object} Saved
 * @property {string | null} owner the key of its player; null if that is not known yet
 * @property {Game} game as the server last told it, or as it was dealt here
 * @property {number} turn how many of its actions the server is known to have
 * @property {Action[]} pending the actions from that turn on
 * @property {{deal: object, log: Action[]}} [cards] the whole deal, and the actions before `turn`
 * @property {boolean} [isNew] the server has not heard of it yet
 * @property {boolean} [isOver] its pending actions end it
 * @property {string} [copyOf] the game from which it parted, on the server
 * @property {boolean} [isHeld] it is a copy that waits until that game's cards may be shown
 * @property {string} copyId the id that a copy of it gets, so that two tabs make only one
 * @property {number} cuts how often its pending actions were taken away, which no tab may put back
 * @property {number} seconds on its clock
 * @property {boolean} paused
 * @property {boolean} isClockSent
 * @property {number} begun when it was first saved, as `Date.now` gives it
 * @property {number} played when its last action was taken
 * @property {number} opened when it was last put on the table
 *
 * @typedef {{key: string, isGuest: boolean}} Player
 *
 * @typedef {object} PuzzleResult one that the server has yet to judge
 * @property {string} key in storage
 * @property {string | null} owner
 * @property {string} puzzle
 * @property {number} rating the puzzle's
 * @property {string[]} moves
 * @property {boolean} solved
 * @property {boolean} helped
 * @property {number} at
 */

/** Who last had this browser's cookie. It outlasts a sign-in that the server ends. @returns {Player | null} */
export const player = () => recall("player", ({ key }) => typeof key === "string");

/** @param {string} id @returns {Saved | null} */
export const load = (id) => recall(`game.${id}`, (saved) => isSound(saved) && saved.game.id === id);

/** @param {Saved} saved */
export const save = (saved) => remember(`game.${saved.game.id}`, saved);

/** Change a game as it is stored now: another tab may have written since. @param {string} id @param {(saved: Saved) => void} change */
export function update(id, change) {
  const saved = load(id);
  if (!saved) return;
  change(saved);
  save(saved);
}

/** @param {string} id */
export function forget(id) {
  remember(`game.${id}`, null);
  remember(`steps.${id}`, null);
}

/** The games of every player, in the order in which they were played. */
export const allSaved = () =>
  keysAfter("game.")
    .flatMap((id) => load(id) ?? [])
    .sort((a, b) => a.played - b.played);

/** Those of every player, oldest first. @returns {PuzzleResult[]} */
export const waitingResults = () =>
  keysAfter("puzzle.")
    .flatMap(
      (id) =>
        recall(`puzzle.${id}`, ({ key, rating }) => key === `puzzle.${id}` && rating > 0) ?? [],
    )
    .sort((a, b) => a.at - b.at);

/** @param {{owner: string | null}} saved */
export const isOwn = (saved) => saved.owner === (player()?.key ?? null);

/** The turn that the next action is for. @param {Saved} saved */
export const nextTurn = (saved) => saved.turn + saved.pending.length;

/** @param {Saved} saved */
export const isUnsent = (saved) => saved.pending.length > 0 || !saved.isClockSent;

/** @param {Game} game @param {Partial<Saved>} [more] @returns {Saved} */
export const savedFrom = (game, more) => ({
  owner: player()?.key ?? null,
  game,
  turn: game.turn,
  pending: [],
  copyId: newId(),
  cuts: 0,
  seconds: game.seconds ?? 0,
  paused: game.paused ?? true,
  isClockSent: true,
  begun: Date.now(),
  played: Date.now(),
  opened: 0,
  ...more,
});

/** Note what the server says of a game, unless newer word of it has come. @param {Saved} saved @param {Game} game */
export function takeReply(saved, game) {
  if (game.turn < saved.turn) return;
  saved.game = game;
  saved.owner ??= player()?.key ?? null;
  saved.isClockSent ||= game.status !== "playing";
  if (saved.pending.length) return;
  saved.turn = game.turn;
  if (saved.isClockSent) Object.assign(saved, { seconds: game.seconds, paused: game.paused });
}

/**
 * Note who has the cookie now. A guest's games go to whoever the guest becomes; an account's stay
 * its own. @param {{joined: string, guest: boolean}} me as `GET /me` gives it
 */
export function becomePlayer({ joined: key, guest: isGuest }) {
  const before = player();
  if (before?.key === key && before.isGuest === isGuest) return;
  remember("player", { key, isGuest });
  for (const saved of allSaved()) {
    const wasGuests = saved.owner ? before?.isGuest && saved.owner === before.key : saved.isNew;
    if (wasGuests) save({ ...saved, owner: key });
    else if (saved.owner && saved.owner !== key && !saved.pending.length) forget(saved.game.id);
  }
  for (const result of waitingResults()) {
    if (!result.owner || (before?.isGuest && result.owner === before.key))
      remember(result.key, { ...result, owner: key });
  }
}

/** Forget the player. Moves that are still to be sent stay for their return, unless they were deleted. */
export function leavePlayer(isDeleted = false) {
  for (const saved of allSaved().filter(isOwn)) {
    if (isDeleted || !saved.pending.length) forget(saved.game.id);
  }
  if (isDeleted) for (const { key } of waitingResults().filter(isOwn)) remember(key, null);
  for (const key of ["player", "notices", "puzzles", "openPuzzle"]) remember(key, null);
}

/** A random UUID. `crypto.randomUUID` is missing over plain HTTP. */
export const newId = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** @param {any} saved */
function isSound({ turn, pending, cards, cuts, seconds, begun, played, copyId }) {
  const areActions = (/** @type {any[]} */ list) =>
    list.every((one) => Array.isArray(one) && typeof one[0] === "string");
  return (
    [turn, cuts, seconds, begun, played].every(Number.isFinite) &&
    typeof copyId === "string" &&
    areActions(pending) &&
    (!cards || (cards.deal && areActions(cards.log)))
  );
}

/** The first release kept only the waiting actions of each game, and the game last played. */
function importFirstRelease() {
  for (const id of keysAfter("pending.")) {
    /** @type {{action: string, turn: number}[] | null} */
    const waiting = recall(`pending.${id}`, (list) => Number.isInteger(list[0].turn));
    if (!waiting || load(id)?.pending.length) continue;
    const game = /** @type {Game} */ ({ id, turn: waiting[0].turn });
    save(savedFrom(game, { owner: null, pending: waiting.map(({ action }) => [action]) }));
    remember(`pending.${id}`, null);
  }
  for (const game of keysAfter("last.")) remember(`last.${game}`, null);
}

importFirstRelease();
