/** How a card looks. */

import { element } from "../../site/dom.js";

/** @import { Card } from "./types.js" */

/** @type {Record<string, string>} */
const SIGNS = { "-": "−", "*": "×", "/": "÷" };

/** More choices than this would be too small to read on the card itself. */
const MOST_CHOICES_SHOWN = 4;

/** @param {string} value */
export const printed = (value) => SIGNS[value] ?? value.replace(/^-/, "−");

/** @param {Card} card */
export const cardElement = (card) => paint(element("span", { class: "roma-card" }), card);

/**
 * Give an element a card's face.
 * @param {HTMLElement} node
 * @param {Card} card
 */
export function paint(node, { kind, value, choices }) {
  node.dataset.kind = choices.length ? "multivalor" : kind;
  node.replaceChildren(face(value), ...(choices.length ? [choiceRow(choices, value)] : []));
  return node;
}

/** @param {string} value */
function face(value) {
  const parts = /\d\/\d/.test(value) ? value.split("/") : [printed(value) || "?"];
  const node = element(
    "span",
    { class: parts.length > 1 ? "face fraction" : "face" },
    ...parts.map((part) => element("span", {}, part)),
  );
  node.style.setProperty("--length", String(Math.max(...parts.map((part) => part.length))));
  return node;
}

/**
 * @param {string[]} choices
 * @param {string} value
 */
function choiceRow(choices, value) {
  const shown =
    choices.length > MOST_CHOICES_SHOWN ? [choices[0], "…", ...choices.slice(-1)] : choices;
  const node = element(
    "span",
    { class: "choices" },
    ...shown.map((choice) => element(choice === value ? "b" : "span", {}, choice)),
  );
  node.style.setProperty("--length", String(shown.join(" ").length));
  return node;
}
