/** A card's face, put together from the pieces in cards.svg on a 100 × 140 grid. */

import { shape } from "../../site/dom.js";
import { rankOf } from "./rules.js";

const PIECES = new URL("cards.svg", import.meta.url);

/** The height of the strip that names a card, as a share of the card's width. */
export const INDEX = { classic: 0.32, large: 0.45 };

/** For ranks 2 to 10, the rows that have two pips and those that have one: 0 is the top and 1 the bottom. */
const PIPS = [
  [[], [0.1, 0.9]],
  [[], [0, 1 / 2, 1]],
  [[0.1, 0.9], []],
  [[0, 1], [1 / 2]],
  [[0, 1 / 2, 1], []],
  [[0, 1 / 2, 1], [1 / 4]],
  [
    [0, 1 / 2, 1],
    [1 / 4, 3 / 4],
  ],
  [[0, 1 / 3, 2 / 3, 1], [1 / 2]],
  [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
];

/** @param {string} card @param {keyof typeof INDEX} design */
export function drawFace(card, design) {
  const [rank, suit] = card;
  const isLarge = design === "large";
  const index = isLarge
    ? [piece(`rank-${rank}`, 11, 9, 1.5, "rank"), piece(`suit-${suit}`, 74, 24, 1.75)]
    : [
        piece(`rank-${rank}`, 9.5, 8, 0.92, "rank"),
        piece(`suit-${suit}`, rank === "T" ? 42 : 38, 17, 0.95),
      ];
  const body = isLarge ? largeBody(card) : classicBody(card);
  const attributes = {
    viewBox: "0 0 100 140",
    class: `face ${design} suit-${suit}`,
    "aria-hidden": "true",
  };
  return shape(
    "svg",
    attributes,
    shape("g", { class: "index" }, ...index),
    shape("g", { class: "body" }, ...body),
  );
}

/** @param {string} card */
const largeBody = (card) => [
  rankOf(card) > 10
    ? piece(`court-${card[0]}`, 11.3, 47, 0.88)
    : piece(`suit-${card[1]}`, 50, 92, 3.2),
];

/** @param {string} card */
function classicBody(card) {
  const [rank, suit] = [rankOf(card), `suit-${card[1]}`];
  if (rank > 10) return [piece(`court-${card[0]}`, 6, 34, 1)];
  if (rank === 1) return [piece(suit, 50, 80, 2.9)];
  const [pairs, singles] = PIPS[rank - 2];
  const size = rank > 8 ? 1 : rank > 5 ? 1.1 : 1.25;
  /** @param {number} x @param {number} row */
  const pip = (x, row) => piece(suit, x, 48 + 72 * row, size);
  return [
    ...pairs.flatMap((row) => [pip(26, row), pip(74, row)]),
    ...singles.map((row) => pip(50, row)),
  ];
}

/** @param {string} name @param {number} x @param {number} y @param {number} scale @param {string} [kind] */
const piece = (name, x, y, scale, kind) =>
  shape("use", {
    href: `${PIECES}#${name}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    class: kind,
  });
