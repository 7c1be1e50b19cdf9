/** JSON in local storage, which tabs share. What a browser refuses to keep lasts as long as the page. */

const PREFIX = "solitarium.";

/** Sends "change" when this tab or another has written, and "trouble" when storage fails. */
export const storage = Object.assign(new EventTarget(), {
  /** @type {"full" | "blocked" | "damaged" | null} */
  trouble: null,
});

/** @type {Map<string, string | null>} */
const refused = new Map();

addEventListener("storage", ({ key }) => changed(key?.slice(PREFIX.length)));

/**
 * @param {string} key @param {(value: any) => unknown} [isSound] a value that fails this is removed
 * @returns {any} null if nothing is stored
 */
export function recall(key, isSound = () => true) {
  let text = refused.get(key);
  try {
    if (text === undefined) text = localStorage.getItem(PREFIX + key);
  } catch {
    noteTrouble("blocked");
  }
  if (!text) return null;
  try {
    const value = JSON.parse(text);
    if (isSound(value)) return value;
  } catch {
    // It is not JSON, or so far from its shape that the check threw.
  }
  remember(key, null);
  noteTrouble("damaged");
  return null;
}

/** @param {string} key @param {unknown} value null removes it */
export function remember(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    refused.delete(key);
  } catch (error) {
    refused.set(key, text);
    noteTrouble(error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked");
  }
  changed(key);
}

/** What follows `start` in each key that has it. @param {string} start */
export function keysAfter(start) {
  const keys = new Set(refused.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    noteTrouble("blocked");
  }
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** Whether a value would be lost with the page. @param {string} key */
export const isUnstored = (key) => refused.has(key);

/** @param {string} [key] */
const changed = (key) => storage.dispatchEvent(new CustomEvent("change", { detail: key }));

/** @param {"full" | "blocked" | "damaged"} trouble */
export function noteTrouble(trouble) {
  if (storage.trouble === trouble) return;
  storage.trouble = trouble;
  storage.dispatchEvent(new Event("trouble"));
}
