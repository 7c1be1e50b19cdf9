/** Judging proofs in the browser, so that the server is not the one to check itself. */

import { request } from "../site/api.js";
import { sha256 } from "../site/sha256.js";
import { loadLevels } from "../table/dealer.js";
import { shuffler } from "./shuffle.js";

/**
 * @typedef {{game: string, level: number, commitment: string, randomness: string, secret: string, deal: any}} Proof
 * @typedef {object} Verdict
 * @property {boolean} secretMatches
 * @property {boolean} cardsMatch
 * @property {boolean} isStandard whether the cards are spelled as the site spells them
 */

const FIELDS = "commitment,deal,game,level,randomness,secret";
const BYTES = /^[0-9a-f]{64} [0-9a-f]{64} ([0-9a-f]{2}){0,64}$/;

/**
 * Judge whatever `solitarium verify` reads, as it does. Text that the site wrote is judged here alone.
 * Any other, such as cards retyped with suit symbols, the server first rewrites, or refuses.
 * @param {string} text @param {string[]} games those on the site
 * @returns {Promise<Verdict[]>} one for each proof in the text
 */
export async function judgeText(text, games) {
  const proof = standardProof(text, games);
  const verdict = proof && (await judge(proof));
  if (verdict?.isStandard) return [verdict];
  /** @type {Proof[]} */
  const rewritten = await request("POST", "/proofs/read", { text });
  const verdicts = await Promise.all(rewritten.map(judge));
  return verdicts.map((each) => ({ ...each, isStandard: false }));
}

/** The deck is the level's, never the proof's own, which could be any cards. @param {Proof} proof @returns {Promise<Verdict>} */
export async function judge({ game, level, commitment, randomness, secret, deal }) {
  const deck = (await loadLevels(game))[level]?.unshuffled;
  const secretMatches = sha256(bytes(secret)) === commitment;
  if (!deck) return { secretMatches, cardsMatch: false, isStandard: false };
  /** @type {import("../table/dealer.js").Dealing} */
  const dealing = await import(new URL(`../games/${game}/dealing.js`, import.meta.url).href);
  const due = dealing.shuffledDeal(shuffler(bytes(secret + randomness)), deck);
  const cards = new Set(Object.values(due).flat(2));
  const isStandard =
    fieldsOf(deal) === fieldsOf(due) &&
    Object.keys(due).every((part) => isSpelledLike(deal[part], due[part], cards));
  const cardsMatch =
    isStandard &&
    Object.keys(due).every((part) => JSON.stringify(deal[part]) === JSON.stringify(due[part]));
  return { secretMatches, cardsMatch, isStandard };
}

/** @param {string} text @param {string[]} games @returns {Proof | null} */
function standardProof(text, games) {
  try {
    const proof = JSON.parse(text);
    const digits = [proof.commitment, proof.secret, proof.randomness];
    // Parsing alone would hide a field that is given twice.
    const isStandard =
      JSON.stringify(proof) === text.replace(/\s/g, "") &&
      fieldsOf(proof) === FIELDS &&
      games.includes(proof.game) &&
      Number.isInteger(proof.level) &&
      digits.every((each) => typeof each === "string") &&
      BYTES.test(digits.join(" "));
    return isStandard ? proof : null;
  } catch {
    return null;
  }
}

/** @param {unknown} given @param {unknown} due @param {Set<unknown>} cards @returns {boolean} */
function isSpelledLike(given, due, cards) {
  if (!Array.isArray(due))
    return typeof given === typeof due && (typeof due === "number" || cards.has(given));
  return Array.isArray(given) && given.every((item) => isSpelledLike(item, due[0], cards));
}

/** @param {object | null} record */
const fieldsOf = (record) => String(Object.keys(record ?? {}).sort());

/** @param {string} digits */
const bytes = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
