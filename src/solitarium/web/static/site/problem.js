/** A failure that the player can be told about. */

import { phrase } from "./words.js";

/** Why a request failed. `message` is in the player's language, and `status` is 0 if nobody answered. */
export class Problem extends Error {
  /** @param {number} status @param {{code?: string, detail?: string, facts?: Record<string, any>}} [told] */
  constructor(status, { code = "unreachable", detail, facts = {} } = {}) {
    super(detail ?? phrase("The server cannot be reached. Try again in a moment."));
    this.status = status;
    this.code = code;
    this.facts = facts;
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** A script that cannot be fetched fails as a request does. @template Module @param {Promise<Module>} importing */
export const fetched = (importing) => importing.catch(() => Promise.reject(new Problem(0)));

/**
 * What the server would answer to the same move or deal, worked out on this device.
 * @param {string} code @param {string} detail @param {Record<string, any>} [facts]
 */
export const refusal = (code, detail, facts = {}) => new Problem(422, { code, detail, facts });

/** A player's input, made short enough to repeat in a message. @param {unknown} input */
export function quoted(input) {
  const text = [...String(input)];
  return `“${text.slice(0, 40).join("")}${text.length > 40 ? "…" : ""}”`;
}
