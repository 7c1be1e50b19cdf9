/** The fields of the deck editor, and the decks that it can start from. */

import { cardElement } from "../games/roma/cards.js";
import { cardOf } from "../games/roma/puzzles/filling.js";
import { cardName } from "../games/roma/words.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @typedef {{name: string, level?: number, numbers: string[], operations: string[], equals: number}} Cards */
/** @typedef {ReturnType<typeof typedDeck>} Typed */

const MAX_PILE = 250;
const TO_TEN = Array.from({ length: 10 }, (_, at) => at + 1);

const [name, numbers] = ["#name", "#numbers"].map(
  (id) => /** @type {HTMLInputElement} */ (find(id)),
);
const counts = new Map(
  [..."+-*/^="].map((sign) => {
    const label = cardName(cardOf(sign));
    return [sign, element("input", { type: "number", min: 0, max: MAX_PILE, "aria-label": label })];
  }),
);
/** Only a deck's file has use for it. @type {number | undefined} */
let level;

for (const [sign, input] of counts) {
  const card = cardElement(cardOf(sign));
  card.ariaHidden = "true";
  find("#signs").append(element("label", {}, card, input));
}

/** The form, as the API takes it. */
export function typedDeck() {
  const { "=": equals, ...operations } = Object.fromEntries(
    [...counts].map(([sign, input]) => [sign, Number(input.value)]),
  );
  return { name: name.value, level, numbers: numbers.value, operations, equals };
}

/** @param {Typed} typed */
export function showTyped(typed) {
  [name.value, numbers.value, level] = [typed.name, typed.numbers, typed.level];
  for (const [sign, input] of counts)
    input.value = String(sign === "=" ? typed.equals : (typed.operations[sign] ?? 0));
}

/** @param {Cards} cards */
export function showCards({ name, level, numbers, operations, equals }) {
  const counted = operations.map((sign) => [
    sign,
    operations.filter((each) => each === sign).length,
  ]);
  const text = numbers.join("  ");
  showTyped({ name, level, numbers: text, operations: Object.fromEntries(counted), equals });
}

/** With only × and ÷, plain cards seldom come out even, so many of these are multi-value. @param {number} number @returns {Cards} */
export function timesTable(number) {
  const products = TO_TEN.map((factor) => factor * number);
  const halves = [TO_TEN, products].flatMap((row) => [row.slice(0, 5), row.slice(5)]);
  return {
    name: phrase("The {number} times table", { number }),
    numbers: [
      ...Array(14).fill(number),
      ...TO_TEN.slice(1),
      ...products.slice(1),
      ...halves.flatMap((values) => Array(3).fill(`{${values}}`)),
    ].map(String),
    operations: [...Array(14).fill("*"), ...Array(10).fill("/")],
    equals: 15,
  };
}
