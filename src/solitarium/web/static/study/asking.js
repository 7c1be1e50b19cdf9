/** Questions about a position, and what to show when one is refused. */

import { button, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { askUntilAnswered } from "../site/questions.js";
import { phrase } from "../site/words.js";
import { say } from "../table/notices.js";
import { toJson } from "./notation.js";

/** Whether the player has just agreed that a running game be marked assisted. */
let hasAgreed = false;

/**
 * Throws a `Problem` if there is no answer.
 * @param {string} question @param {import("./counting.js").Position} position
 * @param {(why: string) => void} onWait @param {string} [move]
 */
export async function ask(question, position, onWait, move) {
  const asksFirst = !hasAgreed && preference("warnAssisted", true);
  const body = { position: toJson(position), move, ask_first: asksFirst };
  hasAgreed = false;
  const answer = await askUntilAnswered(`/study/${question}`, body, onWait);
  if (answer.assisted.length)
    say(phrase("These are the cards of a game that you are playing. It is now marked assisted."));
  return answer;
}

/** @param {import("../site/problem.js").Problem} problem @param {() => unknown} retry */
export function refusalOf(problem, retry) {
  const agree = () => {
    hasAgreed = true;
    return retry();
  };
  return element(
    "div",
    { class: "stack" },
    element("p", { class: "error", role: "alert" }, problem.message),
    problem.code === "running_game" && row(button(phrase("Ask anyway"), agree)),
    problem.isPassing && row(button(phrase("Try again"), retry)),
  );
}
