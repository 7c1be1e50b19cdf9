/** Questions for the coach and the solver, which may be busy, or still compiling on a new installation. */

import { api, Problem } from "./api.js";
import { sleep } from "./dom.js";
import { phrase } from "./words.js";

/** Seconds to go on asking, by the code of the refusal. @type {Record<string, number>} */
const PATIENCE = { busy: 20, warming_up: 300 };
const SECONDS_BETWEEN_TRIES = 1;
/** The server gives up on a search after a minute. A hint takes far less. */
const SECONDS_TO_ANSWER = { hint: 30, other: 70 };

/** A question about a game. @param {string} id @param {string} question @param {(why: string) => void} onWait @param {AbortSignal} [signal] */
export const askAbout = (id, question, onWait, signal) =>
  askUntilAnswered(`/games/${id}/${question}`, undefined, onWait, signal);

/**
 * Throws a `Problem` if there is no answer in time.
 * @param {string} route @param {unknown} body
 * @param {(why: string) => void} onWait told the reason, whenever there is a new one
 * @param {AbortSignal} [signal] stops further tries, and the answer is then null
 */
export async function askUntilAnswered(route, body, onWait, signal) {
  /** @type {Record<string, number>} */
  const deadlines = {};
  let lastCode = "";
  while (!signal?.aborted) {
    try {
      return await askOnce(route, body);
    } catch (error) {
      if (!(error instanceof Problem && error.code in PATIENCE)) throw error;
      const { code } = error;
      deadlines[code] ??= Date.now() + 1000 * PATIENCE[code];
      if (Date.now() >= deadlines[code]) throw error;
      if (code !== lastCode && !signal?.aborted) onWait(reasonToWait(code));
      lastCode = code;
      await sleep(1000 * SECONDS_BETWEEN_TRIES);
    }
  }
  return null;
}

/** @param {string} route @param {unknown} body */
async function askOnce(route, body) {
  const timeout = new AbortController();
  const seconds = SECONDS_TO_ANSWER[/\/(hint|plans|verdict)\b/.test(route) ? "hint" : "other"];
  const timer = setTimeout(() => timeout.abort(), 1000 * seconds);
  const options = { signal: timeout.signal, headers: { Prefer: "wait=2" } };
  try {
    return await api("POST", route, body, options);
  } catch (error) {
    if (!timeout.signal.aborted) throw error;
    throw new Problem(0, { code: "no_answer", detail: phrase("No answer came in time.") });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} code */
const reasonToWait = (code) =>
  code === "busy"
    ? phrase("The solver is busy with other players. Waiting for a turn…")
    : phrase(
        "This site is new, and is setting up its coach and solver. That takes about a minute, once…",
      );
