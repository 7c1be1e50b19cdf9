/** JSON in local storage. A browser may refuse to keep it, and the site then does without. */

/** @param {string} key @returns {any} null if nothing is stored */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`solitarium.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null removes it */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`solitarium.${key}`);
    else localStorage.setItem(`solitarium.${key}`, JSON.stringify(value));
  } catch {
    // Full or switched off.
  }
}
