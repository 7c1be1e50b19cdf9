/** The dialog of what a player may choose: the puzzles' level and aim, and where else to go. */

import { button, openDialog, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { figure, phrase } from "../site/words.js";
import { AIMS, nameLevel } from "./aims.js";
import { progress } from "./results.js";

/** @param {Node[]} more @param {() => unknown} next */
export function showOptions(more, next) {
  const { solved, tried } = progress();
  const levels = Object.fromEntries([1, 2, 4].map((suits) => [suits, nameLevel(suits)]));
  const aims = Object.fromEntries(Object.entries(AIMS).map(([aim, { title }]) => [aim, title]));
  const facts = { solved: figure(solved), tried: figure(tried.length) };
  openDialog(
    phrase("Puzzles"),
    element(
      "p",
      { class: "muted" },
      phrase(
        "Any moves that meet the aim are right. You cannot deal, or use a card that you turn.",
      ),
    ),
    tried.length > 0 && element("p", {}, phrase("Solved: {solved} of {tried}", facts)),
    choice("puzzleLevel", phrase("Level"), levels),
    choice("puzzleAim", phrase("Aim"), aims),
    element("div", { class: "row" }, ...more),
    row(button(phrase("Next puzzle"), next, true)),
  );
}

/** @param {string} name @param {string} label @param {Record<string, string>} titles */
function choice(name, label, titles) {
  const options = [["", phrase("All")], ...Object.entries(titles)].map(([value, title]) =>
    element("option", { value, selected: value === preference(name, "") }, title),
  );
  const change = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    setPreference(name, target.value);
  return element("label", { class: "field" }, label, element("select", { change }, ...options));
}
