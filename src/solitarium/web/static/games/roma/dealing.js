/** Roma's starting positions, as `table/dealer.js` describes. */

import { shuffler } from "../../fair/shuffle.js";
import { checkStatedLevel, needsServer } from "../../table/dealer.js";
import { readFraction, writeFraction } from "./arithmetic.js";
import { SHEET_GOAL } from "./lines.js";
import { EQUALS, writeCard } from "./rules.js";

/** @import { Position } from "./rules.js" */
/** @import { Card } from "./types.js" */

const MAX_PILE = 250;
const MAX_CHOICES = 12;
const KEYS = ["level", "numbers", "operations", "equals", "goal"];
const GOALS = [3, 5, 7, SHEET_GOAL];
/** @type {Record<string, string>} */
const SIGNS = { "+": "+", "-": "-", "−": "-", "*": "*", "×": "*", "/": "/", "÷": "/", "^": "^" };

/** @param {number} level @param {bigint} number @param {{numbers: string[], operations: string[]}} deck */
export function deal(level, number, deck) {
  const seed = new TextEncoder().encode(`roma ${level} ${number}`);
  return read(level, shuffledDeal(shuffler(seed), deck));
}

/** @param {import("../../fair/shuffle.js").Shuffle} shuffle @param {{numbers: string[], operations: string[]}} deck */
export function shuffledDeal(shuffle, deck) {
  const numbers = shuffle(deck.numbers);
  return { ...deck, numbers, operations: shuffle(deck.operations) };
}

/** A deal in the documented JSON. @param {number} level @param {any} source @returns {Position & {level: number}} */
export function read(level, source) {
  const { level: stated = level, numbers, operations, equals, goal = SHEET_GOAL } = source ?? {};
  const isPile = (/** @type {unknown} */ pile) => Array.isArray(pile) && pile.length <= MAX_PILE;
  const isReadable =
    [numbers, operations].every(isPile) &&
    [stated, equals].every(Number.isInteger) &&
    GOALS.includes(goal) &&
    equals >= 0 &&
    equals <= MAX_PILE &&
    Object.keys(source).every((key) => KEYS.includes(key) || !KEYS.includes(key.toLowerCase()));
  if (!isReadable) throw needsServer();
  const piles = {
    number: numbers.map(readNumberCard),
    operation: operations.map(readOperationCard),
    equals: Array(equals).fill(EQUALS),
  };
  checkStatedLevel(stated, level);
  return { level, goal, piles, cards: [], movesUsed: 0, isWon: false };
}

/** @param {Position & {level: number}} position */
export const write = ({ level, piles, goal }) => ({
  level,
  numbers: piles.number.map(writeCard),
  operations: piles.operation.map(writeCard),
  equals: piles.equals.length,
  ...(goal !== SHEET_GOAL && { goal }),
});

/** @param {unknown} name @returns {Card} */
function readNumberCard(name) {
  if (typeof name !== "string" && !Number.isSafeInteger(name)) throw needsServer();
  const listed = /^\{(.*)\}$/.exec(String(name))?.[1].split(",");
  const values = (listed ?? [String(name)]).map((text) => {
    if (!/^ ?\d{1,20}(\/[1-9]\d{0,19})?$/.test(text)) throw needsServer();
    return writeFraction(readFraction(text));
  });
  if (new Set(values).size < values.length || values.length > MAX_CHOICES) throw needsServer();
  return { kind: "number", value: values[0], choices: listed ? values : [] };
}

/** @param {unknown} name @returns {Card} */
function readOperationCard(name) {
  if (typeof name !== "string" || !Object.hasOwn(SIGNS, name)) throw needsServer();
  return { kind: "operation", value: SIGNS[name], choices: [] };
}
