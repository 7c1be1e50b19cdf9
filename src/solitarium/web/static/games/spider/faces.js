/**
 * A card's face, put together from the pieces in cards.svg on a 100 × 140 grid. Its pips or its court
 * are one image, drawn once and ahead of time: as elements, ten of them took several frames to style.
 */

import { shape, sleep } from "../../site/dom.js";
import { preference } from "../../site/preferences.js";
import { RANKS, rankOf } from "./rules.js";

const PIECES = new URL("cards.svg", import.meta.url);
const pieces = fetch(PIECES).then(async (reply) =>
  new DOMParser().parseFromString(await reply.text(), "image/svg+xml"),
);
/** The images drawn so far, by `lookOf`. Holding them keeps them parsed. @type {Map<string, Promise<HTMLImageElement>>} */
const bodies = new Map();

/** @type {Record<string, string>} */
const INKS = { S: "#1b2230", H: "#c01828", D: "#c01828", C: "#1b2230" };
/** @type {Record<string, string>} */
const FOUR_INKS = { ...INKS, D: "#1250c8", C: "#0b7030" };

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

/** @param {string} card */
const inkOf = (card) => (preference("fourColours", false) ? FOUR_INKS : INKS)[card[1]];

/** Two faces with the same look are the same picture. @param {string} card @param {keyof typeof INDEX} design */
export const lookOf = (card, design) => `${card} ${design} ${inkOf(card)}`;

/** Draw the faces of these suits, one at a time, so that no frame waits. @param {Iterable<string>} suits @param {keyof typeof INDEX} design */
export async function drawAhead(suits, design) {
  for (const card of [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit))) {
    if (bodies.has(lookOf(card, design))) continue;
    await sleep(20);
    await bodyOf(card, design);
  }
}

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
  const body = shape("image", { class: "body", width: 100, height: 140 });
  bodyOf(card, design).then(({ src }) => body.setAttribute("href", src));
  const attributes = {
    viewBox: "0 0 100 140",
    class: `face ${design}`,
    color: inkOf(card),
    "aria-hidden": "true",
  };
  return shape("svg", attributes, shape("g", { class: "index" }, ...index), body);
}

/** @param {string} card @param {keyof typeof INDEX} design */
function bodyOf(card, design) {
  const look = lookOf(card, design);
  const body = bodies.get(look) ?? drawBody(card, design);
  bodies.set(look, body);
  return body;
}

/** @param {string} card @param {keyof typeof INDEX} design */
async function drawBody(card, design) {
  const attributes = { viewBox: "0 0 100 140", color: inkOf(card), fill: "currentColor" };
  const names = rankOf(card) > 10 ? ["niche", "face", `court-${card[0]}`] : [`suit-${card[1]}`];
  const all = await pieces;
  const used = shape("defs", {}, ...names.map((name) => all.getElementById(name)?.cloneNode(true)));
  const drawing = shape(
    "svg",
    attributes,
    used,
    ...(design === "large" ? largeBody(card) : classicBody(card)),
  );
  const source = new XMLSerializer().serializeToString(drawing).replaceAll(PIECES.href, "");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  return image;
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
