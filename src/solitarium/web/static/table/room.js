/** What the table does for a room's game: its time limit, and following the room's rounds. */

import { request, within } from "../site/api.js";
import { find } from "../site/dom.js";
import { poll } from "../site/polling.js";
import { imposePreferences } from "../site/preferences.js";
import { phrase } from "../site/words.js";
import { say } from "./notices.js";

/** A move brings the server's word on the game. After this long with none, the page asks. */
const QUIET = 8000;
const PACE = 2000;
const WARNING = 60_000;

/** @param {import("./shell.js").Shell} shell */
export function followRoom(shell) {
  const { match } = shell;
  const { id } = match.game;
  const wasOpen = match.isOpen;
  const label = /** @type {HTMLElement} */ (find("#clock").previousElementSibling);
  const usualLabel = label.textContent;
  let askedAt = Number.NEGATIVE_INFINITY;
  /** @type {number[]} */
  let timers = [];

  /** @param {number} seconds that are left. A tablet's own timers stop while it sleeps. */
  function setDeadline(seconds) {
    const left = 1000 * seconds;
    shell.deadline = performance.now() + left;
    timers.forEach(clearTimeout);
    timers = [setTimeout(() => match.refresh(), left + 100)];
    const warn = () => match.isOpen && say(phrase("One minute is left."));
    if (left > WARNING) timers.push(setTimeout(warn, left - WARNING));
    onChange();
  }

  async function ask() {
    if (match.isOpen && performance.now() - askedAt < QUIET) return;
    /** @type {import("../rooms/types.js").Board} */
    const board = await request("GET", `/games/${id}/room`, undefined, within());
    if (shell.match !== match) return;
    askedAt = performance.now();
    const isThisRound = board.game === id;
    imposePreferences(isThisRound && board.choices.hide_values ? { hideValues: true } : {});
    if (isThisRound && board.seconds_left !== null) setDeadline(board.seconds_left);
    const status = board.players.find((player) => player.id === board.you)?.status;
    if (match.isOpen && (!isThisRound || status !== "playing")) await match.refresh();
    if (!isThisRound && wasOpen && board.state !== "ended") location.assign(`/rooms/${board.code}`);
    // An old game that was opened again has no next round to wait for.
    if (!isThisRound) stop();
  }

  function onAction() {
    if (Number.isFinite(askedAt)) askedAt = performance.now();
  }

  function onChange() {
    const isTimed = shell.match === match && match.isOpen && shell.deadline !== null;
    label.textContent = isTimed ? phrase("Time left") : usualLabel;
    // "Just for fun" hides the clock, but a limit must be seen.
    label.parentElement?.classList.toggle("measured", !isTimed);
    if (shell.match === match) return;
    stop();
    timers.forEach(clearTimeout);
    listening.abort();
  }

  const listening = new AbortController();
  const { signal } = listening;
  shell.addEventListener("action", onAction, { signal });
  shell.addEventListener("change", onChange, { signal });
  document.addEventListener("visibilitychange", () => (askedAt = Number.NEGATIVE_INFINITY), {
    signal,
  });
  // A player who was removed, or whose room was deleted, learns it from their game.
  const stop = poll(PACE, ask, (problem) => problem.isPassing || match.refresh());
}
