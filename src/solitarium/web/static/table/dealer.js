/** Starting a game on this device, with the same cards as the server would deal. */

import { fetched, Problem, quoted, refusal } from "../site/problem.js";
import { versioned } from "../site/release.js";
import { phrase } from "../site/words.js";

/**
 * @typedef {import("./rules.js").Position} Position
 *
 * @typedef {object} Dealing what a game's `dealing.js` provides
 * @property {(level: number, number: bigint, unshuffled: any) => Position} deal
 * @property {(shuffle: import("../fair/shuffle.js").Shuffle, unshuffled: any) => Record<string, any>} shuffledDeal as JSON data
 * @property {(level: number, source: any) => Position} read from JSON data, or text that is not JSON
 * @property {(position: Position) => Record<string, any>} write a starting position, as JSON data
 *
 * @typedef {object} Level one entry of `/GAME/deals.json`
 * @property {Record<string, any>} unshuffled
 * @property {string} winnable for each deal from 1 up, its grade's first letter, or `?` if unsolved
 *
 * @typedef {{game: string, level: number, number?: string, position?: unknown, winnable?: boolean, grade?: string, goal?: number}} Wish
 */

const MAX_DIGITS = 20;
const UNSOLVED = "?";
/** A practice deal's number is short enough to read out to a friend. */
const PRACTICE_DEALS = 10 ** 9;

/** @type {Record<string, Record<string, Level>>} */
const levelsOf = {};

/**
 * With no number or position, and not winnable, it is a practice deal, which has a random number.
 * @param {Wish} wish
 * @returns {Promise<{position: Position, number: string | null, deal: Record<string, any>}>}
 */
export async function dealOnDevice({
  game,
  level,
  number,
  position: typed,
  winnable,
  grade,
  goal,
}) {
  /** @type {Dealing} */
  const dealing = await fetched(
    import(new URL(`../games/${game}/dealing.js`, import.meta.url).href),
  );
  /** @param {Position} cards @param {string | null} number */
  const dealt = (cards, number) => {
    const position = goal ? { ...cards, goal } : cards;
    return { position, number, deal: dealing.write(position) };
  };
  if (typed !== undefined)
    return dealt(dealing.read(level, typeof typed === "string" ? parsed(typed) : typed), null);
  const levels = await loadLevels(game);
  checkLevel(level, Object.keys(levels).map(Number));
  let chosen = BigInt(1 + randomBelow(PRACTICE_DEALS - 1));
  if (number !== undefined) chosen = readNumber(number);
  else if (winnable || grade) chosen = winnableNumber(level, levels[level].winnable, grade);
  return dealt(dealing.deal(level, chosen, levels[level].unshuffled), String(chosen));
}

/** The decks and winnable deals of a game. They are fetched once. @param {string} game */
export async function loadLevels(game) {
  levelsOf[game] ??= await fetch(versioned(`/${game}/deals.json`))
    .then((reply) => (reply.ok ? reply.json() : Promise.reject()))
    .catch(() => Promise.reject(new Problem(0)));
  return levelsOf[game];
}

/** The Fisher–Yates shuffle, from the last card to the second.
 * @template Card @param {Card[]} cards @param {(n: number) => number} draw gives 0 to n − 1 */
export function shuffled(cards, draw) {
  const deck = [...cards];
  for (let i = deck.length - 1; i > 0; i--) {
    const j = draw(i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

/** @param {number} level @param {number[]} offered */
export function checkLevel(level, offered) {
  if (offered.includes(level)) return;
  const levels = offered.join(", ");
  throw refusal(
    "unknown_level",
    phrase("There is no level {level}. The levels are: {levels}.", {
      level: quoted(level),
      levels,
    }),
    { level: String(level), levels },
  );
}

/** @param {number} found the level that a typed position states @param {number} level */
export function checkStatedLevel(found, level) {
  if (found === level) return;
  const facts = { found, level };
  throw refusal(
    "wrong_level",
    phrase("The position is of level {found}, but level {level} was asked for.", facts),
    facts,
  );
}

/** For a position in any but the documented forms. The server reads many more, and says what is wrong. */
export const needsServer = () =>
  refusal(
    "needs_server",
    phrase(
      "Reading this position needs the server. With no connection, write it exactly as in the example.",
    ),
  );

/** @param {string} text @returns {unknown} its JSON data, or else the text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {string} number */
function readNumber(number) {
  const digits = String(number).trim();
  if (/^\d+$/.test(digits) && digits.length <= MAX_DIGITS) return BigInt(digits);
  throw refusal(
    "bad_number",
    phrase("{number} is not a deal number, which is a whole number of up to {digits} digits.", {
      number: quoted(number),
      digits: MAX_DIGITS,
    }),
    { number, digits: MAX_DIGITS },
  );
}

/** @param {number} level @param {string} marks @param {string} [grade] */
function winnableNumber(level, marks, grade) {
  const numbers = [...marks].flatMap((mark, at) =>
    (grade ? mark === grade[0] : mark !== UNSOLVED) ? [at + 1] : [],
  );
  if (numbers.length) return BigInt(numbers[randomBelow(numbers.length)]);
  throw refusal(
    "no_winnable_deal",
    phrase("No deal that can be won was found at level {level}.", { level }),
    { level },
  );
}

/** @param {number} limit */
const randomBelow = (limit) => Math.floor(Math.random() * limit);
