/** Which game an address stands for, and starting a new one. */

import { startShuffled } from "../fair/dealing.js";
import { api, hasPlayer, identify, joinAsGuest, Problem, request, within } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";
import { preference } from "../site/preferences.js";
import { quoted, refusal } from "../site/problem.js";
import { forget, isOwn, isUnsent, load, save, savedFrom } from "../site/saved-games.js";
import { onTable, sync } from "../site/syncing.js";
import { phrase } from "../site/words.js";
import { isSealed } from "./daily.js";
import { say } from "./notices.js";
import { isCutOff, isUnderWay, openGames, ready, savedGames } from "./open-games.js";

/**
 * @typedef {import("./match.js").Game} Game
 * @typedef {import("./open-games.js").OpenGames} OpenGames
 * @typedef {import("./shell.js").Setup} Setup
 * @typedef {object} Wish the body of `POST /games`
 * @property {string} game
 * @property {number} level
 * @property {string} [number]
 * @property {string} [position]
 * @property {number} [goal] of a short game
 * @property {boolean} [winnable]
 * @property {string} [grade]
 * @property {boolean} [daily]
 * @property {string} [day] a past one
 */

/** Milliseconds to wait for the server when this browser can do without it. */
const SHORT_PATIENCE = 2000;

const isFromCopy = "fromCopy" in document.body.dataset;

/**
 * The saved game that a page from the offline copy shows with no wait for the server, if any.
 * `later` gets ready the game to go on with instead, if the server turns out to know of one.
 * @param {Setup} setup @returns {{game: Promise<Game>, later: Promise<(() => Promise<Game>) | null> | null} | null}
 */
export function gameToShowAtOnce(setup) {
  const id = idInAddress();
  if (!isFromCopy || (!id && location.search)) return null;
  const saved = savedGames(setup.game).find((one) => (id ? one.game.id === id : isUnderWay(one)));
  if (!saved?.game.table) return null;
  // The server is asked now, as opening the game makes it the one played last.
  const later = id || saved.pending.length ? null : gameInPlaceOf(saved.game.id, setup);
  return { game: ready(saved.game, false), later };
}

/** @param {string} id @param {Setup} setup */
async function gameInPlaceOf(id, setup) {
  try {
    const games = await openGames(setup.game);
    return games.trouble || games.open[0]?.id === id ? null : () => latestOrNew(setup, games);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return null;
  }
}

/** @returns {string | undefined} */
const idInAddress = () => new URLSearchParams(location.search).get("game") ?? history.state?.id;

/** The game that the address asks for; failing that, the one last played, or a new one. @param {Setup} setup @returns {Promise<Game>} */
export async function gameToOpen(setup) {
  const { game } = setup;
  const query = new URLSearchParams(location.search);
  const id = idInAddress();
  // A page that came from the server shows that the server answers.
  const patience = isFromCopy ? SHORT_PATIENCE : undefined;
  /** @type {OpenGames | undefined} */
  let games;
  try {
    const wish = id ? null : wishIn(query, setup);
    if (wish) games = await openGames(game, patience);
    const asked =
      wish && games ? await resumeOrStart(wish, games) : id && (await byId(id, patience));
    if (asked?.game === game) return asked;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (location.search) say(error.message);
  }
  return latestOrNew(setup, games ?? (await openGames(game, patience)));
}

/** @param {Setup} setup @param {OpenGames} games */
function latestOrNew(setup, games) {
  const usual = {
    game: setup.game,
    level: usualLevel(setup),
    goal: preference(`${setup.game}Goal`, 0) || undefined,
  };
  return games.open.length ? resume(games.open[0], games) : deal(usual, games.trouble, null);
}

/**
 * Start a game, asking first if that gives up one under way. With no connection, a shuffled game
 * becomes a practice game.
 * @param {Wish} wish @param {boolean} [isOffline] whether the server has just failed to answer
 * @returns {Promise<Game | null>}
 */
export const start = async (wish, isOffline) =>
  startBeside(wish, await openGames(wish.game, isOffline ? SHORT_PATIENCE : undefined));

/** An unranked game to play while a ranked one waits for the server. @param {Wish} wish @param {Problem} trouble */
export function practise(wish, trouble) {
  const open = savedGames(wish.game).find(
    (saved) => saved.cards && saved.game.level === wish.level && isUnderWay(saved),
  );
  return open ? ready(open.game, false) : deal(wish, trouble, null);
}

/** Make the address one that reloads this game and, for a numbered deal, shares it. @param {Game} game */
export function showAddress({ id, game, level, number, goal, room }) {
  if (room) return history.replaceState({ id }, "", `/${game}?game=${id}`);
  history.replaceState(
    { id },
    "",
    number ? `/${game}?level=${level}&number=${number}${goal ? `&goal=${goal}` : ""}` : `/${game}`,
  );
}

/** @param {URLSearchParams} query @param {Setup} setup @returns {Wish | null} */
function wishIn(query, setup) {
  const { game } = setup;
  const typed = query.get("level") ?? String(usualLevel(setup));
  const level = Number(typed);
  const levels = setup.levels.map((offered) => offered.level);
  if (!levels.includes(level)) {
    const facts = { level: quoted(typed), levels: levels.join(", ") };
    throw refusal(
      "unknown_level",
      phrase("There is no level {level}. The levels are: {levels}.", facts),
    );
  }
  const goal = setup.goals.slice(0, -1).find((short) => String(short) === query.get("goal"));
  if (query.has("goal") && !goal && query.get("goal") !== String(setup.goals.at(-1)))
    throw refusal(
      "unknown_goal",
      phrase("{goal} is not a goal of this game.", { goal: quoted(query.get("goal")) }),
    );
  if (query.has("number")) return { game, level, goal, number: query.get("number") ?? "" };
  if (query.has("day")) return { game, level, day: pastDay(query.get("day") ?? "") };
  if (query.has("daily")) return { game, level, daily: true };
  return query.has("level") || goal ? { game, level, goal } : null;
}

/** Refuse a bad day here, before the player is asked to give up a game for it. @param {string} day */
function pastDay(day) {
  if (new Date(day).toJSON()?.slice(0, 10) === day && !isSealed({ day })) return day;
  const reason = phrase("{day} is not a past day. Pick one in the calendar.", { day: quoted(day) });
  throw refusal("bad_day", reason);
}

/** @param {Setup} setup */
function usualLevel({ game, levels, defaultLevel }) {
  const liked = preference(`${game}Level`, defaultLevel);
  return levels.some(({ level }) => level === liked) ? liked : defaultLevel;
}

/** @param {string} id @param {number} [patience] */
async function byId(id, patience) {
  const isHere = () => {
    const saved = load(id);
    return saved?.game.table && isOwn(saved) && !saved.isHeld ? saved : null;
  };
  if (!hasPlayer() && !load(id)) await joinAsGuest();
  const identifying = identify(within(patience)).catch(() => {});
  try {
    const path = `/games/${encodeURIComponent(id)}`;
    const told = load(id)?.isNew ? null : await request("GET", path, undefined, within(patience));
    await identifying;
    const game = told ?? isHere()?.game;
    return game && (await ready(game, Boolean(told)));
  } catch (error) {
    await identifying;
    const saved = isHere();
    if (!saved || !(isCutOff(error) || isUnsent(saved))) throw error;
    return ready(saved.game, false);
  }
}

/** @param {Game} game @param {OpenGames} games */
function resume(game, { trouble }) {
  const saved = load(game.id);
  return ready(game, !trouble && !saved?.isNew && !saved?.pending.length);
}

/** @param {Wish} wish @param {OpenGames} games */
async function resumeOrStart(wish, games) {
  const number = wish.number?.trim().replace(/^0+\B/, "") ?? null;
  const same = games.open.find(
    (open) =>
      isRival(open, wish, kindOf(wish)) &&
      !open.day &&
      open.number === number &&
      (open.goal ?? 0) === (wish.goal ?? 0),
  );
  if (same && !wish.day) return resume(same, games);
  if (games.trouble && kindOf(wish) === "shuffled") return practise(wish, games.trouble);
  const rival = games.open.find((open) => isRival(open, wish, kindOf(wish)));
  return (await startBeside(wish, games)) ?? (rival && resume(rival, games));
}

/** @param {Wish} wish @param {OpenGames} games @returns {Promise<Game | null>} */
async function startBeside(wish, games) {
  const { open, trouble } = games;
  const day = wish.daily ? new Date().toISOString().slice(0, 10) : wish.day;
  const same = open.find((one) => isRival(one, wish, kindOf(wish)) && one.day === day);
  if (same) return resume(same, games);
  if (trouble && day !== undefined) throw trouble;

  const kind = trouble ? "chosen" : kindOf(wish);
  // Dealing here refuses a bad number or position before the player is asked to give up a game.
  const here = kind === "chosen" && day === undefined ? await tryHere(wish, trouble) : null;
  // The player asked for a shuffled game, and would not expect a chosen one out of sight to end.
  const isPractice = kind !== kindOf(wish);
  const rivals = rivalsAmong(
    open.filter((one) => isRival(one, wish, kind) && (!isPractice || onTable.has(one.id))),
    trouble,
  );
  if (rivals.some(({ started }) => started) && !(await mayGiveUp(kind))) return null;
  const game = await deal(wish, trouble, here);
  for (const rival of rivals) if (trouble || rival.synced || game.synced) giveUp(rival);
  return game;
}

/** @param {Game} open @param {Wish} wish @param {string} kind */
const isRival = (open, wish, kind) =>
  open.level === wish.level && open.kind === kind && !open.study;

/**
 * A new game ends the one that this browser played last, and the one that the server would end.
 * Any others came from other devices, and stay open.
 * @param {Game[]} alike the open games of its level and kind @param {Problem | null} trouble
 */
function rivalsAmong(alike, trouble) {
  const opened = (/** @type {Game} */ game) => load(game.id)?.opened ?? 0;
  const latest = Math.max(1, ...alike.map(opened));
  return alike.filter((game) => opened(game) === latest || (!trouble && !game.synced));
}

/** @param {string} kind */
function mayGiveUp(kind) {
  const text =
    kind === "daily"
      ? phrase("Your try at an earlier day's deal is still open. It will count as lost.")
      : phrase("You have a game under way at this level. It will count as lost.");
  return confirmed(phrase("Give up that game?"), text, phrase("Give up and deal"));
}

/** @param {Game} game */
function giveUp(game) {
  const saved = load(game.id) ?? savedFrom(game);
  if (saved.isNew && !saved.pending.length) return forget(game.id);
  saved.pending.push(["resign", saved.seconds]);
  save({ ...saved, isOver: true, played: Date.now() });
  sync();
}

/** @param {Wish} wish */
function kindOf({ daily, winnable, number, position, day, goal }) {
  if (daily) return "daily";
  const isChosen = winnable || [number, position, day, goal].some((way) => way !== undefined);
  return isChosen ? "chosen" : "shuffled";
}

/** @param {Wish} wish @param {Problem | null} trouble @param {(() => Game) | null} here a deal to fall back on */
async function deal(wish, trouble, here) {
  const isShuffled = kindOf(wish) === "shuffled";
  if (trouble) {
    const game = await ready((here ?? (await dealHere(wish, trouble)))(), false);
    if (isShuffled) say(phrase("This is a practice game, dealt on this device. It is not ranked."));
    return game;
  }
  try {
    const options = here ? within() : undefined;
    const dealing = isShuffled ? startShuffled(wish) : api("POST", "/games", wish, options);
    return await ready(await dealing, true);
  } catch (error) {
    if (!here || !isCutOff(error)) throw error;
    return ready(here(), false);
  }
}

/** Null if only the server can tell whether the wish is good. @param {Wish} wish @param {Problem | null} trouble */
const tryHere = (wish, trouble) =>
  dealHere(wish, trouble).catch((error) => {
    if (trouble || !(error.isPassing || error.code === "needs_server")) throw error;
    return null;
  });

/** @param {Wish} wish @param {Problem | null} trouble */
async function dealHere(wish, trouble) {
  const loaded = await import("./whole-game.js").catch(() => null);
  if (!loaded) throw trouble ?? new Problem(0);
  return loaded.dealHere(wish);
}
