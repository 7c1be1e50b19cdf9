/** Under a game's result: what is new for the player, how the coach did, and sharing. */

import { api, Problem } from "../site/api.js";
import { element, loadStyles } from "../site/dom.js";
import { askAbout } from "../site/questions.js";
import { counted, duration, figure, phrase } from "../site/words.js";
import { resultText, share } from "./sharing.js";

/**
 * @typedef {import("./shell.js").Shell} Shell
 * @typedef {object} News the reply of `GET /games/{id}/news`
 * @property {boolean} first_win
 * @property {{of: string, value: number, previous: number}[]} bests
 * @property {number} streak
 * @property {{title: string, task: string}[]} achievements
 * @property {{by: string, place: number, listed: boolean}[]} places
 */

await loadStyles(new URL("news.css", import.meta.url)).catch(() => {});

/** With no connection there is no news, and sharing still works. @param {Shell} shell @param {HTMLElement} into */
export async function showNews({ match, title }, into) {
  const { game } = match;
  const list = element("ul", { "aria-live": "polite" });
  const coach = element("p", { class: "reply", "aria-live": "polite" });
  const shared = element("div", { class: "reply", "aria-live": "polite" });
  let streak = "";
  const askButton = element("button", { type: "button" }, phrase("How did the coach do?"));
  askButton.addEventListener("click", async () => {
    if (askButton.hasAttribute("aria-disabled")) return;
    askButton.setAttribute("aria-disabled", "true");
    if (await askCoach(match, coach)) askButton.hidden = true;
    askButton.removeAttribute("aria-disabled");
  });
  const shareButton = element(
    "button",
    { type: "button", click: () => share(resultText(game, title, streak), shared) },
    phrase("Share"),
  );
  into.append(list, element("p", { class: "row" }, shareButton, askButton), coach, shared);
  if (game.kind === "chosen") return;
  try {
    await match.flush();
    /** @type {News} */
    const news = await api("GET", `/games/${game.id}/news`);
    if (news.streak > 1) streak = streakText(news.streak, game.kind);
    list.append(...items(news, streak));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}

/** @param {News} news @param {string} streak */
function items(news, streak) {
  const stars = [
    ...news.achievements.map(({ title, task }) =>
      phrase("Achievement: {title}. {task}", { title, task }),
    ),
    ...(news.first_win && !news.achievements.length
      ? [phrase("Your first win of this kind.")]
      : []),
    ...news.bests.map(bestText),
  ];
  return [
    ...stars.map((text) => element("li", { class: "star" }, text)),
    ...[streak, ...news.places.map(placeText)]
      .filter(Boolean)
      .map((text) => element("li", {}, text)),
  ];
}

/** @param {News["bests"][number]} best */
function bestText({ of, previous }) {
  if (of === "milliseconds")
    return phrase("Your best time. It was {before}.", { before: duration(previous / 1000) });
  const facts = { before: figure(previous) };
  return of === "moves"
    ? phrase("Your fewest moves. It was {before}.", facts)
    : phrase("Your best score. It was {before}.", facts);
}

/** @param {number} count @param {string} kind */
const streakText = (count, kind) =>
  kind === "daily"
    ? phrase("{count} days won in a row.", { count })
    : phrase("{count} wins in a row.", { count });

/** @param {News["places"][number]} place */
function placeText({ by, place, listed }) {
  /** @type {Record<string, string>} */
  const boards = {
    daily: phrase("today's board"),
    points: phrase("this week's board of points"),
    time: phrase("this week's board of times"),
  };
  const facts = { place: figure(place), board: boards[by] };
  return listed
    ? phrase("Place {place} on {board}.", facts)
    : phrase("With an account: place {place} on {board}.", facts);
}

/** @param {Shell["match"]} match @param {HTMLElement} line @returns {Promise<boolean>} whether it answered */
async function askCoach(match, line) {
  line.textContent = phrase("The coach is playing this deal…");
  try {
    await match.flush();
    const { won, score, moves } = await askAbout(match.game.id, "coach-result", (why) => {
      line.textContent = why;
    });
    const facts = { score: figure(score) };
    line.textContent = won
      ? counted(
          "With no peeking, the coach won in {count} move. Score: {score}.",
          "With no peeking, the coach won in {count} moves. Score: {score}.",
          moves,
          facts,
        )
      : phrase("With no peeking, the coach did not win. Score: {score}.", facts);
    line.tabIndex = -1;
    line.focus(); // its button is about to go
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    line.textContent = error.message;
    return false;
  }
}
