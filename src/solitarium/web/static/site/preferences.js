/**
 * The player's preferences: in this browser at once, and in their account behind.
 * Each one that was set is also a data attribute of <html>, for style sheets.
 */

import { request } from "./api.js";
import { recall, remember } from "./storage.js";

/** @typedef {string | number | boolean} Value */

/** @type {Record<string, Value>} */
let chosen = recall("preferences") ?? {};
/** What a room sets for as long as its game is on the table. @type {Record<string, Value>} */
let imposed = {};
let syncing = Promise.resolve();
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @template {Value} Kind
 * @param {string} name letters only @param {Kind} usual what it is until the player chooses
 * @returns {Kind extends boolean ? boolean : Kind extends number ? number : string}
 */
export const preference = (name, usual) =>
  /** @type {any} */ (
    imposed[name] ?? (typeof chosen[name] === typeof usual ? chosen[name] : usual)
  );

/** @param {string} name */
export const isImposed = (name) => name in imposed;

/** These take the place of the player's own, and of any imposed before. @param {Record<string, Value>} preferences */
export function imposePreferences(preferences) {
  if (JSON.stringify(preferences) === JSON.stringify(imposed)) return;
  imposed = preferences;
  document.dispatchEvent(new Event("preferences"));
}

/** @param {string} name @param {Value} value */
export function setPreference(name, value) {
  adopt({ ...chosen, [name]: value });
  remember("unsent", { ...recall("unsent"), [name]: value });
  syncPreferences();
}

/** @param {() => void} listener called when any preference changes */
export const onPreferences = (listener) => document.addEventListener("preferences", listener);

export const wantsMotion = () => !calm.matches && preference("motion", "full") !== "reduced";

/** A time of animation, at the speed that the player chose. @param {number} milliseconds */
export const paced = (milliseconds) =>
  milliseconds * ({ slow: 1.8, fast: 0.5 }[preference("animationSpeed", "normal")] ?? 1);

/** Take the account's preferences, and give it the changes that it has not had. */
export function syncPreferences() {
  // A failure leaves the changes marked unsent, for the next page to try again.
  syncing = syncing.then(exchange).catch(() => {});
}

async function exchange() {
  const stored = await request("GET", "/me/preferences");
  const unsent = recall("unsent");
  adopt({ ...chosen, ...stored, ...unsent });
  if (Object.keys(chosen).some((name) => chosen[name] !== stored[name])) {
    await request("PUT", "/me/preferences", chosen, { keepalive: true });
  }
  if (JSON.stringify(recall("unsent")) === JSON.stringify(unsent)) remember("unsent", null);
}

/** @param {Record<string, Value>} preferences */
function adopt(preferences) {
  if (JSON.stringify(preferences) === JSON.stringify(chosen)) return;
  chosen = preferences;
  remember("preferences", chosen);
  for (const [name, value] of Object.entries(chosen)) {
    if (/^[a-z]+$/i.test(name)) document.documentElement.dataset[name] = String(value);
  }
  document.dispatchEvent(new Event("preferences"));
}
