/** Positions and their branches in an address's fragment, which no server is sent. See docs/study.md. */

import { COLUMNS, UNSEEN } from "../games/spider/rules.js";
import { Problem, refusal } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { cardsLeft, PACK, seenOnly, unknown } from "./counting.js";

/**
 * @typedef {import("./counting.js").Position} Position
 * @typedef {import("../replay/tree.js").Step} Step
 * @typedef {import("../replay/tree.js").Tree} Tree
 * @typedef {import("./spider-tree.js").SpiderTree} SpiderTree
 */

const MOST_MOVES = 5000;
const MILLISECONDS_BETWEEN_SAVES = 350; // Safari allows a page 100 in 30 seconds
const DOWN = "(?:x|[a2-9tjqk][shdc])";
const COLUMN = new RegExp(`^(${DOWN}{0,${PACK}})((?:[A2-9TJQK][SHDC]){0,${PACK}})$`);
const STOCK = new RegExp(`^${DOWN}*$`);

/** The address of the analysis board for the cards in sight. @param {number} suits @param {import("./counting.js").Table} table */
export const linkTo = (suits, table) => `/study#${writePosition(seenOnly(suits, table))}`;

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** @param {Position} position */
export function writePosition({ suits, table, faceDown, stock }) {
  const columns = table.columns.map(({ cards }, at) => writeDown(faceDown[at]) + cards.join(""));
  return withoutEmpty({
    suits: `${suits}`,
    columns: columns.join("-"),
    deals: `${table.deals}`,
    stock: writeDown(stock).replace(/x+$/, ""),
    sets: table.sets.join(""),
  });
}

/** Its cards are not counted here. @param {URLSearchParams} link @returns {Position} */
export function readPosition(link) {
  const [suits, columns, deals, stock, sets] = ["suits", "columns", "deals", "stock", "sets"].map(
    (name) => link.get(name) ?? "",
  );
  const piles = columns.split("-", COLUMNS + 1).map((column) => COLUMN.exec(column) ?? []);
  const isSound =
    /^[124] [0-5] [SHDC]{0,8}$/.test(`${suits} ${deals} ${sets}`) &&
    piles.length === COLUMNS &&
    piles.every(({ length }) => length) &&
    stock.length <= 2 * COLUMNS * Number(deals) &&
    STOCK.test(stock);
  if (!isSound) throw refusal("bad_link", phrase("This link is damaged, or was cut short."));
  const faceDown = piles.map(([, down]) => readCards(down));
  const table = {
    columns: piles.map(([, , up], at) => ({ hidden: faceDown[at].length, cards: readCards(up) })),
    deals: Number(deals),
    sets: [...sets],
  };
  const known = readCards(stock);
  return { suits: Number(suits), table, faceDown, stock: unknown(COLUMNS * table.deals, known) };
}

/** The cards named in a game whose deal is not all known, as `PILE.PLACE.CARD`. @param {SpiderTree} tree */
export const writeNamed = (tree) =>
  withoutEmpty({ named: tree.named.map((facts) => facts.join(".")).join("_") });

/** Any that cannot be is left out, so the board asks for it again. @param {URLSearchParams} link @param {SpiderTree} tree */
export function readNamed(link, tree) {
  for (const word of link.get("named")?.split("_", PACK) ?? []) {
    const [index, at, card] = word.split(".");
    const pile = tree.piles[Number(index)];
    if (pile?.[Number(at)] === UNSEEN && cardsLeft(tree.start).includes(card))
      pile[Number(at)] = card;
  }
}

/** Steps are numbered from 0 as they were made. `*N` goes back to one. @param {Tree} tree @param {Step} shown */
export function writeBranches(tree, shown) {
  const steps = tree.steps.filter(({ table }) => table);
  const numbers = new Map(steps.map((step, at) => [step, at]));
  const words = steps.flatMap(({ parent, move, isPlayed }, at) => {
    if (isPlayed || !parent) return [];
    return [...(parent === steps[at - 1] ? [] : [`*${numbers.get(parent)}`]), move];
  });
  const moves = words.join("_").replaceAll(", ", ".");
  return withoutEmpty({ moves, step: moves || shown.parent ? `${numbers.get(shown)}` : "" });
}

/** Add a link's moves to a tree. @param {URLSearchParams} link @param {Tree} tree @returns {{shown?: Step, fault?: string}} */
export function readBranches(link, tree) {
  const words = link.get("moves")?.split("_", MOST_MOVES + 1) ?? [];
  if (words.length > MOST_MOVES)
    return { fault: phrase("A link holds at most {limit} moves.", { limit: MOST_MOVES }) };
  let last = tree.steps[tree.steps.length - 1];
  try {
    for (const word of words)
      last = tree.steps[Number(/^\*(\d+)$/.exec(word)?.[1])] ?? tree.add(last, chainOf(word));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const fault = phrase("A move in the link cannot be made. {reason}", { reason: error.message });
    return { shown: last, fault };
  }
  return {
    shown: tree.steps[Number(link.get("step") ?? NaN)] ?? (words.length ? last : undefined),
  };
}

/**
 * Keep the address up to date, so that a reload loses nothing. Another one, pasted in, is opened.
 * @param {() => string} fragment @returns {(isUrgent?: boolean) => void} to call after each change
 */
export function keepAddress(fragment) {
  let [timer, saved] = [0, -Infinity];
  const write = () => {
    saved = performance.now();
    const text = fragment();
    history.replaceState(history.state, "", text ? `#${text}` : location.pathname);
  };
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    if (location.hash.includes("=")) location.reload();
    else write();
  });
  return (isUrgent = false) => {
    clearTimeout(timer);
    const wait = saved + MILLISECONDS_BETWEEN_SAVES - performance.now();
    if (isUrgent || wait <= 0) write();
    else timer = setTimeout(write, wait);
  };
}

/** @param {string} word */
const chainOf = (word) => word.replaceAll(".", ", ");

/** @param {string[]} cards */
const writeDown = (cards) => cards.join("").replaceAll(UNSEEN, "x").toLowerCase();

/** @param {string} text */
const readCards = (text) =>
  (text.match(/x|../g) ?? []).map((card) => (card === "x" ? UNSEEN : card.toUpperCase()));

/** @param {Record<string, string>} fields */
const withoutEmpty = (fields) =>
  String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
