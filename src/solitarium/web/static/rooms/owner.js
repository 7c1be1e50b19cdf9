/** What a room's owner can do to it and to its players. */

import { Problem } from "../site/api.js";
import { button, confirmed, openDialog, row } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { choicesForm } from "./choices.js";
import { leaveFor, nicknameForm } from "./forms.js";
import { progressOf, write } from "./standings.js";

/**
 * @typedef {import("./types.js").Board} Board
 * @typedef {object} Page
 * @property {() => Board} board as it was last told
 * @property {(method: string, path: string, body?: unknown) => Promise<unknown>} change calls a route of the room, and shows the board that it gives
 * @property {(nickname: string) => Promise<unknown>} join
 */

/** Put the controls on the page. @param {Page} page @returns {(board: Board) => void} keeps them in step */
export function offerControls(page) {
  const { board, change } = page;

  async function endRound() {
    const text = phrase("Games that are still open end as they stand.");
    if (await confirmed(phrase("End the round?"), text, phrase("End the round")))
      await change("POST", "/end");
  }
  function chooseRound() {
    const form = choicesForm(board().choices, phrase("Deal the round"), async (choices) => {
      await change("POST", "/rounds", choices);
      dialog.close();
    });
    const isOpen = board().players.some(({ status }) => status === "playing");
    const warning = isOpen && element("p", {}, phrase("This ends the round that is under way."));
    const dialog = openDialog(phrase("Another round"), warning, form);
  }
  function playToo() {
    const form = nicknameForm(phrase("Join"), async (nickname) => {
      await page.join(nickname);
      dialog.close();
    });
    const dialog = openDialog(phrase("Play too"), form);
  }
  async function deleteRoom() {
    const text = phrase("Its nicknames and results go for good. Download the results first.");
    if (!(await confirmed(phrase("Delete the room?"), text, phrase("Delete the room")))) return;
    await change("DELETE", "");
    await leaveFor("/rooms");
  }

  const start = action(phrase("Start"), () => change("POST", "/start"));
  const end = action(phrase("End the round"), endRound);
  const another = action(phrase("Another round"), chooseRound);
  const lock = action("", () => change("PATCH", "", { locked: !board().locked }));
  const play = action(phrase("Play too"), playToo);
  start.className = "primary";
  find("#controls").prepend(start, play, end, another, lock);
  find("#delete").addEventListener("click", () => deleteRoom().catch(explain));
  find("#keeping").hidden = false;

  return ({ state, starts_in, locked, you, round, rounds, choices }) => {
    find("#controls").hidden = round !== rounds;
    const hadFocus = find("#controls").contains(document.activeElement) && document.activeElement;
    start.hidden = state !== "waiting" || starts_in !== null;
    end.hidden = state === "ended" || !start.hidden;
    another.className = state === "ended" ? "primary" : "";
    write(lock, locked ? phrase("Unlock the room") : phrase("Lock the room"));
    play.className = state === "playing" && !choices.together ? "primary" : "";
    play.hidden = you !== null || state === "ended";
    if (hadFocus instanceof HTMLElement && hadFocus.hidden) (end.hidden ? another : end).focus();
  };
}

/** @param {Page} page @param {number} id */
export function showPlayer({ board, change }, id) {
  const { code, players, state, round, you } = board();
  const player = players.find((one) => one.id === id);
  if (!player) return;
  const { nickname } = player;
  const own = players.find((one) => one.id === you);
  const costs = id !== you && state === "playing" && !own?.assisted;
  const isAtStake = costs && (!own || own.status === "playing" || own.status === "absent");

  async function remove() {
    const text = phrase("{nickname} leaves the room, with their results.", { nickname });
    if (await confirmed(phrase("Remove this player?"), text, phrase("Remove")))
      await change("DELETE", `/players/${id}`);
  }
  function rename() {
    const send = async (/** @type {string} */ typed) => {
      await change("PATCH", `/players/${id}`, { nickname: typed });
      dialog.close();
    };
    const dialog = openDialog(phrase("Rename"), nicknameForm(phrase("Rename"), send, nickname));
  }
  const href = `/rooms/${code}/players/${id}?round=${round}`;
  const label = state === "ended" ? phrase("Replay the game") : phrase("Look at the table");
  const hasTable = player.status !== "absent" && state !== "waiting";
  openDialog(
    nickname,
    element("p", {}, progressOf(player, state)),
    hasTable &&
      isAtStake &&
      element(
        "p",
        { class: "muted" },
        phrase("If you look, your own game in this round counts as assisted."),
      ),
    row(
      action(phrase("Remove"), remove),
      action(phrase("Rename"), rename),
      hasTable && element("a", { class: "button primary", href }, label),
    ),
  );
}

/** @param {string} label @param {() => unknown} act */
export const action = (label, act) =>
  button(label, () => Promise.resolve().then(act).catch(explain));

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof Problem)) throw error;
  const close = row(button(phrase("Close"), undefined, true));
  openDialog(phrase("That did not work"), element("p", {}, error.message), close);
}
