/** Everything that the player can ask of the shell: one list behind the toolbar, the menu and the keys. */

import { confirmed } from "../site/dialogs.js";
import { element, find, icon } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { fetched } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { announce, report, showPanel } from "./notices.js";

/**
 * @typedef {import("./shell.js").Shell} Shell
 * @typedef {object} Command
 * @property {string} name of its icon too
 * @property {string} label
 * @property {string} keys each character is one
 * @property {"bar" | "wide" | "menu"} place on the toolbar always, where it has room, or never
 * @property {() => boolean} isOffered in this game at all
 * @property {() => boolean} isAvailable
 * @property {() => Promise<void>} perform does nothing unless it is available
 */

/** The commands that are meant to be tapped fast, or held down. */
const REPEATING = ["undo", "redo"];

/** Those that only the server can answer. */
const ASKING = ["hint", "outlook", "coach"];

/** Those that mark a game assisted. Restart and the timeline say so in their own time. */
const ASSISTING = ["undo", "rewind", ...ASKING];

/** The kind of help that each is, for rooms that switch some off. @type {Record<string, string>} */
const HELP = {
  ...{ hint: "hints", outlook: "coach", coach: "coach" },
  ...{ restart: "undo", undo: "undo", redo: "undo", rewind: "undo", timeline: "undo" },
};

/** In a room, the way to its board takes the place of a pause. @param {Shell} shell @param {string} name */
const isOffered = ({ match }, name) =>
  name !== (match.game.room ? "pause" : "room") &&
  match.allows(HELP[name]) &&
  (name !== "coach" || match.allows("hints"));

/** The parts that the first page does without. */
export const later = {
  advice: () => fetched(import("./advice.js")),
  autoplay: () => fetched(import("./autoplay.js")),
  newGame: () => fetched(import("./new-game.js")),
  endings: () => fetched(import("./endings.js")),
  menus: () => fetched(import("./menus.js")),
  timeline: () => fetched(import("./timeline.js")),
};

/** @param {Shell} shell @returns {Command[]} */
function commandsOf(shell) {
  const { board } = shell;
  const inPlay = () => shell.match.isOpen && !shell.isPaused && !shell.isLookingBack;
  const canUndo = () => inPlay() && shell.match.line.undos;
  const canRedo = () => inPlay() && shell.match.line.redos;

  async function restart() {
    const text = phrase("The same deal is laid out again, and the game counts as assisted.");
    if (await confirmed(phrase("Restart this game?"), text, phrase("Restart")))
      shell.act("restart");
  }
  async function resign() {
    const text = shell.match.isStarted
      ? phrase("It will count as lost.")
      : phrase("You have made no move, so it will count as skipped.");
    if (await confirmed(phrase("Give up this game?"), text, phrase("Give up"))) shell.act("resign");
  }

  /** @type {([string, string, string, Command["place"], () => unknown, (() => unknown)?] | undefined)[]} */
  const rows = [
    ["new", phrase("New game"), "n", "bar", async () => (await later.newGame()).chooseGame(shell)],
    ["restart", phrase("Restart"), "a", "wide", restart, canUndo],
    ["undo", phrase("Undo"), "uz", "bar", () => shell.travel(-1), canUndo],
    ["redo", phrase("Redo"), "y", "bar", () => shell.travel(1), canRedo],
    ["hint", phrase("Hint"), "h", "bar", async () => (await later.advice()).hint(shell), inPlay],
    [
      "outlook",
      phrase("Can I still win?"),
      "o",
      "wide",
      async () => (await later.advice()).outlook(shell),
      inPlay,
    ],
    [
      "coach",
      phrase("Watch the coach"),
      "c",
      "wide",
      async () => (await later.advice()).watchCoach(shell),
      inPlay,
    ],
    [
      "pause",
      phrase("Pause"),
      "p",
      "bar",
      () => shell.pause(!shell.isPaused),
      () => shell.match.isOpen,
    ],
    [
      "room",
      phrase("Room"),
      "j",
      "bar",
      () => location.assign(`/games/${shell.match.game.id}/room`),
    ],
    board.milestone && [
      "rewind",
      board.milestone.label,
      "b",
      "menu",
      async () => (await later.timeline()).rewind(shell),
      canUndo,
    ],
    [
      "timeline",
      phrase("Timeline"),
      "t",
      "menu",
      async () => (await later.timeline()).showTimeline(shell),
      () => canUndo() || canRedo(),
    ],
    board.finish && [
      "finish",
      phrase("Finish the game"),
      "f",
      "menu",
      async () => (await later.autoplay()).finish(shell),
      () => inPlay() && board.finish?.(shell.match.game.table),
    ],
    ["resign", phrase("Give up"), "g", "menu", resign, inPlay],
    [
      "link",
      phrase("Copy a link to this deal"),
      "k",
      "menu",
      async () => (await later.menus()).copyLink(),
      () => shell.match.game.number && !shell.match.game.room,
    ],
    [
      "settings",
      phrase("Settings"),
      ",",
      "wide",
      async () => (await later.menus()).showSettings(board),
    ],
    board.lesson && [
      "lesson",
      phrase("Two-minute lesson"),
      "e",
      "menu",
      () => location.assign(`/${shell.setup.game}?lesson`),
    ],
    [
      "keys",
      phrase("Keys"),
      "?",
      "menu",
      async () =>
        (await later.menus()).showKeys(
          board,
          commands.filter((one) => one.isOffered()),
        ),
    ],
    [
      "more",
      phrase("More"),
      "m",
      "bar",
      async () => (await later.menus()).showMenu(shell, commands),
    ],
  ];
  const commands = rows
    .filter((row) => row !== undefined)
    .map(([name, label, keys, place, run, can = () => true]) => ({
      name,
      label,
      keys,
      place,
      isOffered: () => isOffered(shell, name),
      isAvailable: () => Boolean(can()),
      async perform() {
        try {
          if (!can() || !isOffered(shell, name)) return;
          // Nobody is asked to agree to help that cannot come.
          if (ASKING.includes(name) && shell.match.trouble?.isPassing) return explainNoHelp(shell);
          await (ASSISTING.includes(name) ? shell.withHelp(label, run) : run());
        } catch (error) {
          report(error);
        }
      },
    }));
  return commands;
}

/** @param {Shell} shell */
function explainNoHelp(shell) {
  shell.interrupt();
  showPanel(phrase("The server cannot be reached, and the coach and the solver need it."));
}

/** The score, the time and the moves, as far as they are shown. */
const readStatus = () =>
  [...document.querySelectorAll(".status :is(dt, dd), #assisted")]
    .filter((part) => part.clientWidth)
    .map((part) => part.textContent)
    .join(" ");

/** Whether a key is meant for the table, rather than for a dialog, a field or the browser. @param {KeyboardEvent} event */
export function isForTable(event) {
  const isTyping =
    event.target instanceof Element &&
    event.target.matches("input:not([type=range]), select, textarea");
  if (isTyping || event.altKey || document.querySelector("dialog[open]")) return false;
  return (
    preference("shortcuts", true) ||
    event.key.length > 1 ||
    event.key === " " ||
    event.ctrlKey ||
    event.metaKey
  );
}

/** Show as much as fits: every command, then only the main ones, then only their icons. @param {HTMLElement} toolbar */
export function fitToolbar(toolbar) {
  for (const fit of ["all", "main", "icons"]) {
    toolbar.dataset.fit = fit;
    if (toolbar.scrollWidth <= toolbar.clientWidth) return;
  }
}

/** Fill the toolbar, and listen for keys. @param {Shell} shell */
export function offerCommands(shell) {
  const commands = commandsOf(shell);
  for (const command of commands.filter(({ place }) => place !== "menu")) {
    const { name, label, keys, place } = command;
    const title = `${label} (${keys[0].toUpperCase()})`;
    const attributes = {
      id: name,
      class: place,
      title,
      "data-repeats": REPEATING.includes(name),
      click: command.perform,
    };
    const button = element("button", attributes, icon(name), element("span", {}, label));
    // Not `disabled`, which would drop the focus of someone who has just used the button.
    const update = () => {
      button.ariaDisabled = String(!command.isAvailable());
      // A stray tap on it would take a pupil away from the class, so it moves to the menu.
      const isAside = name === "new" && shell.match.game.room;
      if (button.hidden !== (command.isOffered() && !isAside)) return;
      button.hidden = !button.hidden;
      if (button.isConnected) fitToolbar(find("#toolbar"));
    };
    shell.addEventListener("change", update);
    update();
    find("#toolbar").append(button);
  }
  // The header's figures change their width with the font, and the page with the window.
  const observer = new ResizeObserver(() => fitToolbar(find("#toolbar")));
  observer.observe(document.body);
  observer.observe(find(".status"));

  document.addEventListener("keydown", (event) => {
    if (!isForTable(event)) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      if (event.shiftKey) key = "y";
    } else if (!shell.isPaused && shell.board.press?.(event)) return event.preventDefault();

    const command = commands.find(({ keys }) => key.length === 1 && keys.includes(key));
    if (key === "escape") shell.interrupt();
    else if (key === "s") announce(readStatus());
    else if (command) {
      event.preventDefault();
      if (!event.repeat || REPEATING.includes(command.name)) command.perform();
    }
  });
}
