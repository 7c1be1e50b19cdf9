/** The dialogs that list things: every command, the keys and the settings. */

import { openDialog } from "../site/dialogs.js";
import { element, find, icon } from "../site/dom.js";
import { isImposed, preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";
import { keysOf, listKeys } from "./key-list.js";
import { lookControls } from "./looks.js";
import { say } from "./notices.js";
import { describeCopy } from "./offline.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Setting} Setting
 * @typedef {import("./commands.js").Command} Command
 */

/** @param {import("./shell.js").Shell} shell @param {Command[]} commands */
export function showMenu(shell, commands) {
  const buttons = commands
    .filter(
      ({ name, place, isOffered }) => (place !== "bar" || find(`#${name}`).hidden) && isOffered(),
    )
    .map((command) => {
      const click = () => {
        dialog.close();
        command.perform();
      };
      return element(
        "button",
        { disabled: !command.isAvailable(), click },
        icon(command.name),
        command.label,
      );
    });
  const dialog = openDialog(
    phrase("More"),
    element("p", { class: "muted" }, shell.title),
    element("div", { class: "menu" }, ...buttons),
  );
}

/** @param {Board} board @param {{keys: string, label: string}[]} commands */
export function showKeys(board, commands) {
  listKeys([
    ...(board.keys ?? []),
    ...commands.map(keysOf),
    ["S", phrase("Read out the score, the time and the moves")],
  ]);
}

/** @param {Board} board */
export function showSettings(board) {
  const themes = {
    auto: phrase("As the device"),
    light: phrase("Light"),
    dark: phrase("Dark"),
    contrast: phrase("High contrast"),
  };
  /** @type {Setting[]} */
  const settings = [
    { name: "theme", label: phrase("Theme"), usual: "auto", choices: themes },
    {
      name: "motion",
      label: phrase("Animation"),
      usual: "full",
      choices: { full: phrase("As the device"), reduced: phrase("Reduced") },
    },
    {
      name: "animationSpeed",
      label: phrase("Animation speed"),
      usual: "normal",
      choices: { slow: phrase("Slow"), normal: phrase("Normal"), fast: phrase("Fast") },
    },
    {
      name: "hand",
      label: phrase("Layout"),
      usual: "right",
      choices: { right: phrase("Right-handed"), left: phrase("Left-handed") },
    },
    ...(board.settings ?? []),
    { name: "warnAssisted", label: phrase("Ask before a game becomes assisted"), usual: true },
    { name: "sounds", label: phrase("Sounds"), usual: false },
    { name: "fun", label: phrase("Just for fun: hide the clock and the score"), usual: false },
    { name: "shortcuts", label: phrase("Single-key shortcuts"), usual: true },
  ];
  const [theme, ...others] = settings.map(control);
  const copy = element("p", { class: "muted" });
  describeCopy().then((text) => copy.append(text));
  const list = element("div", { class: "settings" }, theme, ...lookControls(), ...others);
  openDialog(phrase("Settings"), list, copy);
}

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    say(phrase("Link copied."));
  } catch {
    // The clipboard is closed to pages that are not served over HTTPS.
    const link = element("input", {
      readonly: true,
      autofocus: true,
      value: location.href,
      "aria-label": phrase("Link"),
    });
    openDialog(phrase("Copy a link to this deal"), link);
    link.select();
  }
}

/** @param {Setting} setting */
function control({ name, label, usual, choices }) {
  const now = preference(name, usual);
  if (!choices) {
    const box = element("input", { type: "checkbox", checked: now, disabled: isImposed(name) });
    box.addEventListener("change", () => setPreference(name, box.checked));
    return element("label", { class: "choice" }, label, box);
  }
  const options = Object.entries(choices).map(([value, text]) =>
    element("option", { value, selected: value === now }, text),
  );
  const list = element("select", {}, ...options);
  list.addEventListener("change", () => setPreference(name, list.value));
  return element("label", { class: "choice" }, label, list);
}
