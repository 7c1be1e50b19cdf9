/** Cards, columns and moves in words. */

import { counted, phrase } from "../../site/words.js";
import { fits, KING, rankOf, readMoves, runLength, UNSEEN } from "./rules.js";

/**
 * @typedef {import("./rules.js").Table} Table
 * @typedef {import("./rules.js").Move} Move
 */

/** @type {Record<string, string>} */
const SUITS = {
  S: phrase("spades"),
  H: phrase("hearts"),
  D: phrase("diamonds"),
  C: phrase("clubs"),
};
/** @type {Record<string, string>} */
const RANKS = {
  A: phrase("ace"),
  T: "10",
  J: phrase("jack"),
  Q: phrase("queen"),
  K: phrase("king"),
};

/** @param {string} card */
export const nameCard = (card) =>
  card === UNSEEN
    ? phrase("a card being turned")
    : phrase("{rank} of {suit}", { rank: nameRank(card), suit: SUITS[card[1]] });

/** @param {string} card or its rank alone */
export const nameRank = (card) => RANKS[card[0]] ?? card[0];

/** @param {string} suit */
export const nameSuit = (suit) => SUITS[suit];

/** @param {string[]} cards a run */
export const nameRun = (cards) =>
  cards.length > 1
    ? phrase("{top} down to {foot}", {
        top: nameCard(cards[0]),
        foot: nameCard(cards[cards.length - 1]),
      })
    : nameCard(cards[0]);

/** From the foot up, as that is the order in which its cards matter. @param {Table} table @param {number} at */
export function nameColumn({ columns }, at) {
  const { hidden, cards } = columns[at];
  const parts = [];
  for (const rest = [...cards]; rest.length; )
    parts.push(nameRun(rest.splice(-(runLength(rest) || 1))));
  if (hidden) parts.push(counted("one face-down card", "{count} face-down cards", hidden));
  if (!parts.length) return phrase("Column {column}: empty", { column: at + 1 });
  const all = parts.reduce((upper, lower) => phrase("{upper}, on {lower}", { upper, lower }));
  return phrase("Column {column}: {cards}", { column: at + 1, cards: all });
}

/** The run at the foot of each column. @param {Table} table */
export const nameFeet = ({ columns }) =>
  columns
    .map(
      ({ cards }, at) =>
        `${at + 1}: ${cards.length ? nameRun(cards.slice(-(runLength(cards) || 1))) : phrase("empty")}`,
    )
    .join(". ");

/** @param {Table} table */
export const nameStock = ({ deals }) =>
  deals
    ? counted("Stock: one deal left", "Stock: {count} deals left", deals)
    : phrase("The stock is used up.");

/** @param {Table} table */
export const nameFoundation = ({ sets }) =>
  [
    phrase("Foundation: {count} of 8 sets", { count: sets.length }),
    ...sets.map((suit) => SUITS[suit]),
  ].join(", ");

/** The run that a move or a chain carries; null for a deal. @param {string} text @param {Table} table before it */
export function carried(text, table) {
  const moves = readMoves(text);
  if (!moves.length) return null;
  const [{ from }] = moves;
  const { to } = moves[moves.length - 1];
  // A chain carries one run: the cards that its first column is left without.
  const count = moves.reduce(
    (sum, move) => sum + move.count * (Number(move.from === from) - Number(move.to === from)),
    0,
  );
  return { from, to, cards: table.columns[from].cards.slice(-count), moves: moves.length };
}

/** @param {string} text a move, a chain or a deal @param {Table} table before it */
export function nameMove(text, table) {
  const run = carried(text, table);
  if (!run) return phrase("Deal a card to each column.");
  const said = phrase("From column {from} to column {to}: {cards}.", {
    from: run.from + 1,
    to: run.to + 1,
    cards: nameRun(run.cards),
  });
  return run.moves > 1
    ? `${said} ${phrase("That takes {count} moves.", { count: run.moves })}`
    : said;
}

/** What has come to light between two tables: sets, and cards turned or dealt. @param {Table} before @param {Table} after */
export function nameNews(before, after) {
  const news = after.sets
    .slice(before.sets.length)
    .map((suit) => phrase("A set of {suit} is finished.", { suit: SUITS[suit] }));
  for (const [at, { hidden, cards }] of after.columns.entries()) {
    const was = before.columns[at];
    const foot = cards.at(-1);
    const isNew = hidden < was.hidden || after.deals < before.deals || was.cards.at(-1) === UNSEEN;
    if (!foot && was.cards.length) news.push(`${nameColumn(after, at)}.`);
    else if (foot && foot !== UNSEEN && isNew)
      news.push(phrase("Column {column} shows {card}.", { column: at + 1, card: nameCard(foot) }));
  }
  return news.join(" ");
}

/** Why cards cannot go to a column or, with none given, anywhere. @param {Table} table @param {Omit<Move, "to"> & {to?: number}} wish */
export function nameRefusal({ columns }, { from, to, count }) {
  const { hidden, cards } = columns[from];
  const top = cards[cards.length - count];
  if (!cards.length) return phrase("Column {column} has no cards.", { column: from + 1 });
  if (!top) return phrase("That card is face down. Move the cards that cover it.");
  if (cards.at(-1) === UNSEEN) return phrase("Waiting for the server to turn that card.");
  if (count > runLength(cards, false))
    return phrase("That card is covered. Only a run at the foot of a column can move.");
  const targets = to === undefined ? columns.filter((_, at) => at !== from) : [columns[to]];
  if (targets.some((column) => fits(top, column))) {
    const isAlone = !hidden && count === cards.length;
    if (isAlone && count === runLength(cards))
      return phrase("Those cards have a column to themselves already.");
    return phrase("Mixed suits move in pieces, and there is no room for that.");
  }
  if (rankOf(top) === KING) return phrase("A king moves only into an empty column.");
  return phrase("{card} needs a card one rank higher, or an empty column.", {
    card: nameCard(top),
  }).replace(/^./, (first) => first.toUpperCase());
}
