/** The dialog that starts a new game. */

import { Problem } from "../site/api.js";
import { button, openDialog, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";
import { OWN_DECK } from "./match.js";
import { announce, focusBoard } from "./notices.js";
import { start } from "./opening.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @param {Shell} shell */
export function chooseGame(shell) {
  const { game, levels, goals } = shell.setup;
  const usual = preference(`${game}Deal`, "shuffled");
  const usualGrade = preference(`${game}Grade`, "");
  const grades = {
    "": phrase("Any"),
    easy: phrase("Easy"),
    medium: phrase("Medium"),
    hard: phrase("Hard"),
  };
  const options = Object.entries(grades).map(([value, label]) =>
    element("option", { value, selected: value === usualGrade }, label),
  );
  const grade = shell.board.hasGrades
    ? field(phrase("Difficulty"), element("select", { name: "grade" }, ...options))
    : undefined;
  const number = element("input", { name: "number", inputmode: "numeric", autocomplete: "off" });
  const position = element("textarea", {
    name: "position",
    rows: 5,
    spellcheck: "false",
    autocapitalize: "off",
  });

  /** @type {[name: string, label: string, note: string, field?: HTMLElement][]} */
  const deals = [
    [
      "shuffled",
      phrase("Shuffled"),
      phrase("A fair, secret deal. It counts for the leaderboards."),
    ],
    [
      "winnable",
      phrase("Winnable deals only"),
      phrase("The solver has won it, so you can."),
      grade,
    ],
    ["daily", phrase("Daily deal"), phrase("The same for everyone today, with one ranked try.")],
    ["number", phrase("By number"), "", field(phrase("Deal number, up to 20 digits"), number)],
    [
      "position",
      phrase("Paste a position"),
      "",
      field(shell.board.pasteHelp ?? phrase("The position, as JSON"), position),
    ],
  ];
  const error = element("p", { class: "error", role: "alert" });
  const submit = element("button", { class: "primary", autofocus: true }, phrase("Deal"));
  const form = element(
    "form",
    { class: "stack new-game" },
    group(
      phrase("Level"),
      levels.map(({ level, title }) =>
        choice(
          "level",
          level,
          title,
          "",
          level === (shell.match.game.level || shell.setup.defaultLevel),
        ),
      ),
    ),
    goals.length > 0 && goalChoice(goals, shell.match.game.goal ?? 0),
    group(
      phrase("Cards"),
      deals.map(([name, label, note, detail]) =>
        element("div", {}, choice("deal", name, label, note, name === usual), detail),
      ),
    ),
    element("footer", { class: "stack" }, error, row(button(phrase("Cancel")), submit)),
  );
  const dialog = openDialog(phrase("New game"), form);

  const followGoal = () => fitDealsToGoal(form, deals[0][2]);
  form.addEventListener("change", followGoal);
  followGoal();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const chosen = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const wishes = {
      shuffled: {},
      winnable: { winnable: true, grade: chosen.grade || undefined },
      daily: { daily: true },
      number: { number: chosen.number },
      position: { position: chosen.position },
    };
    const wish = {
      game,
      level: Number(chosen.level),
      goal: Number(chosen.goal) || undefined,
      ...wishes[/** @type {keyof typeof wishes} */ (chosen.deal)],
    };
    try {
      if (!(await begin(shell, wish, () => dialog.close()))) return;
      setPreference(`${game}Level`, wish.level);
      if (goals.length) setPreference(`${game}Goal`, wish.goal ?? 0);
      if (chosen.deal === "winnable") setPreference(`${game}Grade`, chosen.grade ?? "");
      if (chosen.deal === "winnable" || chosen.deal === "shuffled")
        setPreference(`${game}Deal`, chosen.deal);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      error.textContent = problem.message;
      if (problem.code === "unknown_cards") error.append(" ", studyLink(chosen.position));
    } finally {
      form.ariaBusy = null;
    }
  });
}

/** A position with unknown cards cannot be played, but can be studied. @param {string} text */
const studyLink = (text) =>
  element("a", { href: `/study#${new URLSearchParams({ text })}` }, phrase("Analysis board"));

/** @param {number[]} goals the last is the usual one @param {number} liked a short one, or 0 */
function goalChoice(goals, liked) {
  const options = goals.map((count) => {
    const value = count === goals.at(-1) ? 0 : count;
    const label = phrase("{count} equalities", { count });
    return element("option", { value, selected: value === liked }, label);
  });
  const list = element("select", { name: "goal", "aria-label": phrase("Goal") }, ...options);
  return group(phrase("Goal"), [list]);
}

/** A short game is never ranked. @param {HTMLFormElement} form @param {string} rankedNote */
function fitDealsToGoal(form, rankedNote) {
  const isShort = Number(new FormData(form).get("goal")) > 0;
  const [shuffled, daily] = ["shuffled", "daily"].map(
    (name) => /** @type {HTMLInputElement} */ (form.querySelector(`[value=${name}]`)),
  );
  daily.disabled = isShort;
  if (isShort && daily.checked) shuffled.checked = true;
  const note = isShort ? phrase("A random deal. Short games are not ranked.") : rankedNote;
  shuffled.parentElement?.querySelector("small")?.replaceChildren(note);
}

/** Another game at the same level, of the kind that the player usually takes. @param {Shell} shell */
export async function dealAgain(shell) {
  const { game, level, goal } = shell.match.game;
  if (level === OWN_DECK) return location.assign(`/${game}/decks`);
  const winnable = preference(`${game}Deal`, "shuffled") === "winnable";
  const grade = (winnable && preference(`${game}Grade`, "")) || undefined;
  return begin(shell, { game, level, winnable, grade, goal: goal ?? undefined });
}

/** @param {Shell} shell @param {import("./opening.js").Wish} wish @param {() => void} [onDealt] */
async function begin(shell, wish, onDealt) {
  const game = await start(wish, shell.match.isOffline);
  if (!game) return false;
  onDealt?.();
  shell.open(game);
  focusBoard();
  announce(`${phrase("New game")}. ${shell.title}.`);
  return true;
}

/** @param {string} legend @param {Node[]} choices */
const group = (legend, choices) =>
  element("fieldset", {}, element("legend", {}, legend), ...choices);

/** @param {string} label @param {Node} control */
const field = (label, control) =>
  element("label", { class: "field" }, element("small", {}, label), control);

/** @param {string} name @param {string | number} value @param {string} label @param {string} note @param {boolean} checked */
const choice = (name, value, label, note, checked) =>
  element(
    "label",
    { class: "choice" },
    element("input", { type: "radio", name, value, checked }),
    element("span", {}, label, note && element("small", {}, note)),
  );
