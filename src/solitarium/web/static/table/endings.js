/** The screens for a game that is won, lost or stuck. */

import { button, openDialog, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { wantsMotion } from "../site/preferences.js";
import { duration, figure, phrase } from "../site/words.js";
import { isSealed } from "./daily.js";
import { chooseGame, dealAgain } from "./new-game.js";
import { report, showPanel, sound } from "./notices.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @param {Shell} shell */
export function showEnd(shell) {
  shell.interrupt();
  for (const open of document.querySelectorAll("dialog")) open.close();
  if (shell.match.isOpen) showStuck(shell);
  else showResult(shell);
}

/** @param {string} href @param {string} text */
const link = (href, text) => element("a", { href }, text);

/** @param {Shell} shell */
function showStuck(shell) {
  const { title, text, win } = shell.board.describeEnding?.(shell.match.step?.table) ?? {
    title: phrase("No way forward"),
    text: phrase("No move can get you any further from here. You can go back and try another way."),
  };
  const canUndo = shell.match.line.undos > 0 && shell.match.allows("undo");
  if (win) {
    const finish = button(win.label, () => shell.act(win.move), true);
    return void openDialog(title, element("p", {}, text), row(finish));
  }
  openDialog(
    title,
    element("p", {}, text),
    !shell.match.game.assisted &&
      canUndo &&
      element("p", { class: "muted" }, phrase("Going back marks the game as assisted.")),
    row(
      button(phrase("Give up"), () => shell.act("resign")),
      !shell.match.game.room && button(phrase("New game"), () => chooseGame(shell)),
      canUndo && button(phrase("Restart"), () => shell.act("restart")),
      canUndo && button(phrase("Undo"), () => shell.travel(-1), true),
    ),
  );
}

/** @param {Shell} shell */
function showResult(shell) {
  const { id, game, level, kind, day, status, score, seconds, moves, assisted, started } =
    shell.match.game;
  const isWon = status === "won";
  const loss = shell.match.game.room?.time_up ? phrase("Time is up") : phrase("Game over");
  const title = isWon ? phrase("You won!") : loss;
  const isClosed = isSealed(shell.match.game);
  const choices = () => [
    ...(started && !isClosed
      ? [element("a", { class: "button", href: `/games/${id}` }, phrase("Review the game"))]
      : []),
    kind === "room"
      ? button(phrase("See the room's board"), () => location.assign(`/games/${id}/room`), true)
      : button(phrase("Play again"), () => dealAgain(shell).catch(report), true),
  ];
  /** @param {string} name @param {string} value @param {boolean} isMeasured */
  const tally = (name, value, isMeasured) =>
    element(
      "div",
      { class: isMeasured && "measured" },
      element("dt", {}, name),
      element("dd", {}, value),
    );

  const news = element("div", { class: "news" });
  const hasNews = started && kind !== "room";
  if (hasNews)
    import("./news.js").then(
      ({ showNews }) => showNews(shell, news),
      () => {},
    );

  const dialog = openDialog(
    title,
    element(
      "p",
      { class: "muted" },
      shell.title,
      isWon && ` · ${assisted ? phrase("Assisted") : phrase("With no help")}`,
    ),
    element(
      "dl",
      { class: "tally" },
      tally(phrase("Score"), figure(score), true),
      tally(phrase("Time"), duration(seconds), true),
      tally(phrase("Moves"), figure(moves), false),
    ),
    hasNews && news,
    element(
      "p",
      { class: "row links" },
      link(`/stats?game=${game}`, phrase("Statistics")),
      day &&
        link(
          `/daily?game=${game}&level=${level}&day=${day}`,
          isClosed ? phrase("Today's results") : phrase("Calendar"),
        ),
      (kind === "shuffled" || kind === "daily") &&
        !isClosed &&
        link(`/verify?game=${id}`, phrase("Check the shuffle")),
    ),
    started &&
      isClosed &&
      element(
        "p",
        { class: "muted" },
        kind === "room"
          ? phrase("The review opens when the round ends for everyone.")
          : phrase("The review opens when the day ends, as others are still playing these cards."),
      ),
    row(...choices()),
  );
  dialog.classList.add("result", status);
  dialog.addEventListener("close", () => shell.match.game.id === id && showPanel(title, choices()));
  if (isWon) sound("win");
  if (isWon && wantsMotion()) shell.board.celebrate?.();
}
