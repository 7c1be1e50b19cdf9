/** Asking the server again and again, for as long as the page is in sight. */

import { Problem } from "./api.js";

/**
 * @param {number} milliseconds from the start of one question to the next
 * @param {() => Promise<unknown>} ask
 * @param {(problem: Problem) => void} onProblem one that will not pass ends the polling
 * @returns {() => void} stops it
 */
export function poll(milliseconds, ask, onProblem) {
  let [timer, isAsking, isStopped] = [0, false, false];
  async function again() {
    clearTimeout(timer);
    if (isAsking || isStopped || document.hidden) return;
    const next = performance.now() + milliseconds;
    isAsking = true;
    try {
      await ask();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      isStopped ||= !error.isPassing;
      onProblem(error);
    } finally {
      isAsking = false;
    }
    timer = setTimeout(again, next - performance.now());
  }
  document.addEventListener("visibilitychange", again);
  again();
  return () => {
    isStopped = true;
    document.removeEventListener("visibilitychange", again);
  };
}
