/** What the table says when the server cannot be given the game, and what it offers then. */

import { joinAsGuest } from "../site/api.js";
import { button } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { counted, phrase } from "../site/words.js";
import { focusBoard, hidePanel, report, showPanel } from "./notices.js";
import { ready } from "./open-games.js";
import { practise } from "./opening.js";

/** @typedef {import("./shell.js").Shell} Shell @typedef {import("../site/problem.js").Problem} Problem */

/** @param {Shell} shell */
export function watchConnection(shell) {
  /** What the panel was last opened for. It comes back after each action, until it is dismissed. */
  let offered = {
    reason: "",
    message: /** @type {HTMLElement | null} */ (null),
    isDismissed: false,
  };
  /** The ranked game that was left for a practice game. @type {import("./match.js").Game | null} */
  let waiting = null;

  let endedId = "";

  /** @param {Problem} trouble */
  async function startPractice(trouble) {
    const left = shell.match.game;
    const game = await practise({ game: left.game, level: left.level }, trouble).catch(report);
    if (!game) return;
    shell.open(game);
    await shell.match.refresh();
    waiting = left;
    focusBoard();
  }

  /** @returns {[reason: string, text: string, controls: Node[]] | null} */
  function offer() {
    const { trouble, isJudged, game, step } = shell.match;
    if (!trouble) {
      const ranked = waiting;
      if (!ranked || ranked.id === game.id) return null;
      const resume = async () => shell.open(await ready(ranked, false));
      const back = button(phrase("Back to that game"), resume, true);
      return [
        "back",
        phrase("The server can be reached again, so your other game can go on."),
        [back],
      ];
    }
    if (trouble.status === 401) {
      const text = `${trouble.message} ${phrase("Your moves are kept on this device until you sign in.")}`;
      return [`${trouble.code} ${isJudged || game.turn}`, text, signInChoices(game.game)];
    }
    if (!trouble.isPassing) return [trouble.code, trouble.message, []];
    if (isJudged) return null;
    const text = step?.isWon
      ? phrase("The server must confirm this win. It will as soon as it can be reached.")
      : phrase(
          "Only the server knows the next card. This game goes on as soon as it can be reached.",
        );
    const practice = button(phrase("Play a practice game"), () => startPractice(trouble), true);
    // It appears in the middle of play, where a key meant for the cards must not press it.
    practice.autofocus = false;
    return [`card ${game.turn}`, text, [practice]];
  }

  function show() {
    const { game, isOpen } = shell.match;
    // It was given up here, but had gone on elsewhere.
    if (isOpen && endedId === game.id) {
      document.querySelector("dialog.result")?.remove();
      hidePanel();
    }
    endedId = isOpen ? "" : game.id;
    const status = find("#connection");
    const text = statusOf(shell.match);
    // Writing the same text again would make a screen reader repeat it.
    if (status.textContent !== text) status.textContent = text;
    const [reason = "", message = "", controls = []] = offer() ?? [];
    if (reason === "back") waiting = null;
    const isCovered = offered.isDismissed || !find("#panel").hidden;
    if (shell.isPaused || (reason === offered.reason && isCovered)) return;
    if (offered.message?.isConnected && offered.reason !== "back") hidePanel();
    const dismiss = () => {
      offered.isDismissed = true;
      hidePanel();
    };
    offered = {
      reason,
      message: reason ? showPanel(message, controls, dismiss) : null,
      isDismissed: false,
    };
  }

  shell.addEventListener("change", show);
  show();
}

/** @param {import("./match.js").Match} match */
function statusOf({ trouble, pending: { length } }) {
  if (trouble?.status === 401) {
    return length
      ? counted(
          "Signed out. One move is waiting.",
          "Signed out. {count} moves are waiting.",
          length,
        )
      : phrase("Signed out. Nothing is lost.");
  }
  if (trouble ? !trouble.isPassing : navigator.onLine) return "";
  return length
    ? counted(
        "No connection. One move is waiting.",
        "No connection. {count} moves are waiting.",
        length,
      )
    : phrase("No connection. Nothing is lost.");
}

/** @param {string} game */
function signInChoices(game) {
  async function playAsGuest() {
    await joinAsGuest();
    history.replaceState(null, "", `/${game}`);
    location.reload();
  }
  return [
    button(phrase("Play as a guest"), () => playAsGuest().catch(report)),
    element("a", { class: "button primary", href: "/account" }, phrase("Sign in")),
  ];
}
