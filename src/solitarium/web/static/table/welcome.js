/** The offer of the lesson on a first visit. */

import { button } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";
import { hidePanel, showPanel } from "./notices.js";

/** Someone who has made this many moves needs no lesson. */
const MOVES_OFFERED = 5;

/** Once, and never in the way of a first move. @param {import("./shell.js").Shell} shell */
export function offerLesson(shell) {
  const { board, match, setup } = shell;
  const seen = `${setup.game}LessonOffered`;
  const isNew = !preference(seen, false) && match.isOpen && !match.isStarted && !match.game.room;
  if (!board.lesson || !isNew || !find("#panel").hidden) return;
  setPreference(seen, true);
  const take = button(phrase("Two-minute lesson"), () => location.assign(`/${setup.game}?lesson`));
  showPanel(phrase("New to this game?"), [take], hidePanel);
  let moves = 0;
  shell.addEventListener("action", (event) => {
    if (take.isConnected && ++moves < MOVES_OFFERED) event.preventDefault();
  });
}
