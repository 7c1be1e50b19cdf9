/** The question before a hint or an undo costs a game its clean win. */

import { confirmed } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";

/** @param {import("./match.js").Match} match */
export const needsWarning = ({ game }) => !game.assisted && preference("warnAssisted", true);

/** Ask. @param {string} label of what the player has asked for @returns {Promise<boolean>} */
export async function agreesToHelp(label) {
  const box = element("input", { type: "checkbox" });
  const agrees = await confirmed(
    phrase("Play on with help?"),
    phrase("This marks the game as assisted. A win still counts, but not as a clean one."),
    label,
    element("label", { class: "choice" }, box, phrase("Do not ask again")),
  );
  if (agrees && box.checked) setPreference("warnAssisted", false);
  return agrees;
}
