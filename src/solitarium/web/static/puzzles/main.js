/** The page of puzzles, and with `?mistakes`, of the player's own mistakes. */

import { button, openDialog } from "../site/dialogs.js";
import { element, find, icon } from "../site/dom.js";
import { fetched, Problem } from "../site/problem.js";
import { storage } from "../site/storage.js";
import { phrase } from "../site/words.js";
import { loadBoard } from "../table/board.js";
import { fitToolbar, isForTable, later } from "../table/commands.js";
import { keysOf, listKeys } from "../table/key-list.js";
import {
  announce,
  focusBoard,
  keepClearOfPanel,
  report,
  say,
  showPanel,
  sound,
} from "../table/notices.js";
import { Attempt } from "./attempt.js";
import { showOptions } from "./options.js";
import * as rated from "./rated.js";
import { progress } from "./results.js";

const isPractice = new URLSearchParams(location.search).has("mistakes");
/** @type {Attempt | undefined} */
let attempt;
let isLoading = false;

const board = await loadBoard("spider", find("#board"), {
  play: (move) => attempt?.play(move),
  // No server will name a card that turns here.
  say: (text) =>
    say(
      text === phrase("Waiting for the server to turn that card.")
        ? phrase("That card stays unseen, so its column is out of play.")
        : text,
    ),
  announce,
  sound,
});
keepClearOfPanel(board);

const hasMoved = () => Boolean(attempt?.steps.length);
/** @param {string} name of its icon too @param {string} label @param {string} keys @param {() => unknown} run */
function command(name, label, keys, run, isAvailable = () => true) {
  const perform = () => isAvailable() && run();
  const title = `${label} (${keys[0].toUpperCase()})`;
  const attributes = { id: name, title, "data-repeats": name === "undo", click: perform };
  const node = element("button", attributes, icon(name), element("span", {}, label));
  return { name, label, keys, isAvailable, perform, node };
}
const commands = [
  command(
    "restart",
    phrase("Restart"),
    "a",
    () => goBack(0, phrase("Back at the start.")),
    hasMoved,
  ),
  command(
    "undo",
    phrase("Undo"),
    "uz",
    () => goBack((attempt?.steps.length ?? 1) - 1, phrase("Taken back.")),
    hasMoved,
  ),
  command(
    "hint",
    phrase("Hint"),
    "h",
    () => attempt?.hint(),
    () => attempt?.isOver === false,
  ),
  command(
    "coach",
    phrase("Answer"),
    "g",
    () => attempt?.showAnswer(),
    () => Boolean(attempt),
  ),
  command("new", phrase("Next"), "n", next),
  command("more", phrase("More"), "m", showMore),
].filter(({ name }) => !(isPractice && name === "hint"));

find("#toolbar").append(...commands.map(({ node }) => node));
new ResizeObserver(() => fitToolbar(find("#toolbar"))).observe(document.body);
find(".rated").hidden = isPractice;
if (isPractice) {
  document.title = document.title.replace(/^.* ·/, `${phrase("Practise my mistakes")} ·`);
  find("#aim").textContent = phrase("Practise my mistakes");
}
document.addEventListener("keydown", press);
storage.addEventListener("change", showStatus);
addEventListener("hashchange", ({ oldURL }) => {
  // The link that skips to the content names no puzzle.
  if (location.hash === "#main") history.replaceState(null, "", oldURL);
  else if (!isPractice) next();
});
showStatus();
next();

/** @param {KeyboardEvent} event */
function press(event) {
  if (!isForTable(event)) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && key !== "z") return;
  if (attempt && board.press?.(event)) return event.preventDefault();
  const found = commands.find(({ keys }) => key.length === 1 && keys.includes(key));
  if (key === "s") announce(readStatus());
  else if (key === "?") showKeys();
  else if (found) {
    event.preventDefault();
    if (!event.repeat || found.name === "undo") found.perform();
  }
}

/** @param {number} length @param {string} words */
function goBack(length, words) {
  announce(words);
  attempt?.goBack(length);
}

function readStatus() {
  const parts = document.querySelectorAll(".aim > *, .status > :not([hidden]) > *");
  return [...parts].map((part) => part.textContent).join(" ");
}

function showStatus() {
  find("#rating").textContent = `${progress().rating}`;
  find(".aim").classList.toggle("met", !isPractice && attempt?.isOver === true);
  find("#moves").textContent = `${attempt?.moves.length ?? 0}`;
  for (const { node, isAvailable } of commands) node.ariaDisabled = `${!isAvailable()}`;
}

async function next() {
  if (isLoading) return;
  isLoading = true;
  try {
    const left = await attempt?.leave();
    const source = isPractice ? await fetched(import("./mistakes.js")) : rated;
    open(await source.nextExercise());
    if (left && !isPractice)
      say(`${phrase("The puzzle that you left counts as not solved.")} ${left}`);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showPanel(error.message, [button(phrase("Try again"), next, true)]);
  } finally {
    isLoading = false;
  }
}

/** @param {import("./attempt.js").Exercise | null} exercise */
function open(exercise) {
  find("#aim").textContent = exercise?.title ?? phrase("Practise my mistakes");
  find("#about").textContent = exercise?.about ?? "";
  if (exercise) {
    find("#board").dataset.exercise = exercise.kind;
    attempt = new Attempt(exercise, board, { changed: showStatus, next });
    announce(`${exercise.title}. ${exercise.about}`);
    attempt.begin();
    return;
  }
  attempt = undefined;
  delete find("#board").dataset.exercise;
  showStatus();
  showPanel(
    phrase(
      "There is nothing to practise. The costliest choices of your finished Spider games come back here.",
    ),
    [link("/spider", phrase("Go to the table")), link("/puzzles", phrase("Puzzles"))],
  );
}

/** @param {string} href @param {string} label */
function link(href, label) {
  return element("a", { class: "button", href }, label);
}

function showKeys() {
  listKeys([
    ...(board.keys ?? []),
    ...commands.map(keysOf),
    ["S", phrase("Read out the aim and the moves")],
  ]);
}

function showMore() {
  const more = [
    isPractice
      ? link("/puzzles", phrase("Puzzles"))
      : link("/puzzles?mistakes", phrase("Practise my mistakes")),
    button(phrase("Settings"), () =>
      later.menus().then((menus) => menus.showSettings(board), report),
    ),
    button(phrase("Keys"), showKeys),
  ];
  if (isPractice) openDialog(phrase("More"), ...more);
  else showOptions(more, () => next().then(focusBoard));
}
