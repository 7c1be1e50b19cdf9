/** Which game an address stands for, and starting a new one. */

import { startShuffled } from "../fair/dealing.js";
import { api, hasPlayer, Problem } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";
import { preference } from "../site/preferences.js";
import { recall } from "../site/storage.js";
import { phrase } from "../site/words.js";
import { say } from "./notices.js";

/**
 * @typedef {import("./match.js").Game} Game
 * @typedef {import("./shell.js").Setup} Setup
 * @typedef {object} Wish the body of `POST /games`
 * @property {string} game
 * @property {number} level
 * @property {string} [number]
 * @property {string} [position]
 * @property {boolean} [winnable]
 * @property {string} [grade]
 * @property {boolean} [daily]
 */

/** The game that the address asks for; failing that, the one last played, or a new one. @param {Setup} setup @returns {Promise<Game>} */
export async function gameToOpen(setup) {
  const { game } = setup;
  const query = new URLSearchParams(location.search);
  // NaN would be sent as null, which asks for the usual level. No game has a level 0, so that is refused.
  const level = query.has("level") ? Number(query.get("level")) || 0 : usualLevel(setup);
  const id = query.get("game") ?? history.state?.id;
  try {
    let asked;
    if (id) asked = await api("GET", `/games/${encodeURIComponent(id)}`);
    else if (query.has("number"))
      asked = await resumeOrStart({ game, level, number: query.get("number") ?? "" });
    else if (query.has("daily")) asked = await resumeOrStart({ game, level, daily: true });
    else if (query.has("level")) asked = await resumeOrStart({ game, level });
    if (asked?.game === game) return asked;
  } catch (error) {
    if (!(error instanceof Problem) || error.isPassing) throw error;
    if (location.search) say(error.message);
  }
  const open = await openGames(game);
  const last = open.find((found) => found.id === recall(`last.${game}`)?.id && found.turn === 0);
  return last ?? open[0] ?? deal({ game, level: usualLevel(setup) });
}

/** Start a game, asking first if that gives up one under way. @param {Wish} wish @returns {Promise<Game | null>} */
export async function start(wish) {
  const replaced = await rivalOf(wish);
  if (replaced && wish.daily && replaced.day === new Date().toISOString().slice(0, 10))
    return replaced;
  if (replaced?.started) {
    const text = phrase("You have a game under way at this level. It will count as lost.");
    if (!(await confirmed(phrase("Give up that game?"), text, phrase("Give up and deal"))))
      return null;
  }
  return deal(wish);
}

/** Make the address one that reloads this game and, for a numbered deal, shares it. @param {Game} game */
export function showAddress({ id, game, level, number }) {
  history.replaceState(
    { id },
    "",
    number ? `/${game}?level=${level}&number=${number}` : `/${game}`,
  );
}

/** @param {Setup} setup */
function usualLevel({ game, levels, defaultLevel }) {
  const liked = preference(`${game}Level`, defaultLevel);
  return levels.some(({ level }) => level === liked) ? liked : defaultLevel;
}

/** @param {Wish} wish */
async function resumeOrStart(wish) {
  const open = await rivalOf(wish);
  const isSame =
    open && !wish.daily && open.number === (wish.number?.trim().replace(/^0+\B/, "") ?? null);
  return isSame ? open : ((await start(wish)) ?? open);
}

/** The open game that this one would end: a player has one for each level and kind. @param {Wish} wish */
async function rivalOf(wish) {
  const kind = kindOf(wish);
  return (await openGames(wish.game)).find(
    (open) => open.level === wish.level && open.kind === kind,
  );
}

/** @param {Wish} wish */
function kindOf({ daily, winnable, number, position }) {
  if (daily) return "daily";
  return winnable || number !== undefined || position !== undefined ? "chosen" : "shuffled";
}

/** @param {string} game @returns {Promise<Game[]>} */
const openGames = async (game) => (hasPlayer() ? api("GET", `/games?game=${game}`) : []);

/** @param {Wish} wish @returns {Promise<Game>} */
const deal = (wish) =>
  kindOf(wish) === "shuffled" ? startShuffled(wish) : api("POST", "/games", wish);
