/** Passing on a game's result. The text names no card and no move. */

import { element } from "../site/dom.js";
import { counted, duration, figure, phrase } from "../site/words.js";
import { OWN_DECK } from "./match.js";

/**
 * Its link leads to the same deal, unless that was shuffled or typed.
 * @param {import("./match.js").Game} ended @param {string} title of its level and deal @param {string} streak
 */
export function resultText(ended, title, streak) {
  const { game, level, kind, day, number, status, score, seconds, moves, assisted } = ended;
  let address = `/${game}?level=${level}${number ? `&number=${number}` : ""}`;
  if (ended.goal) address += `&goal=${ended.goal}`;
  if (level === OWN_DECK) address = `/${game}`;
  if (day) address = `/daily?game=${game}&level=${level}&day=${day}`;
  const figures = [
    status === "won" ? `🏆 ${phrase("Won")}` : phrase("Not won"),
    counted("{count} point", "{count} points", score, { count: figure(score) }),
    duration(seconds),
    counted("{count} move", "{count} moves", moves),
    assisted ? phrase("Assisted") : phrase("With no help"),
  ];
  const heading = [document.title, title, kind === "daily" && day].filter(Boolean).join(" · ");
  return [heading, figures.join(" · "), streak, location.origin + address]
    .filter(Boolean)
    .join("\n");
}

/** By the device's share sheet, or else the clipboard, or else by hand. @param {string} text @param {HTMLElement} notice */
export async function share(text, notice) {
  try {
    await navigator.share({ text });
    return;
  } catch (error) {
    // The player closed the sheet, or it is still open.
    if (error instanceof DOMException && /^(Abort|InvalidState)Error$/.test(error.name)) return;
  }
  const field = element(
    "textarea",
    { readonly: true, rows: 4, "aria-label": phrase("Your result") },
    text,
  );
  notice.replaceChildren(field);
  field.focus();
  field.setSelectionRange(0, text.length);
  // Over plain HTTP there is no navigator.clipboard, and only the old command can copy.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    ));
  const words = isCopied
    ? phrase("Copied. Paste it anywhere.")
    : phrase("Copy this text to share it.");
  notice.prepend(element("p", {}, words));
  notice.scrollIntoView({ block: "center" });
}
