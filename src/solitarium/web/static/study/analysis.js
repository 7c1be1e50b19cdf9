/** The analysis board: Spider's table, with free moves, a list of them, the coach and the solver. */

import { Viewer } from "../replay/viewer.js";
import { button, row } from "../site/dialogs.js";
import { element, find, loadStyles } from "../site/dom.js";
import { onPreferences, preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";
import { loadBoard } from "../table/board.js";
import { isForTable } from "../table/commands.js";
import { keysOf, listKeys } from "../table/key-list.js";
import { announce, report, say, sound } from "../table/notices.js";
import { Arrangements } from "./arrangements.js";
import { CoachPanel } from "./coach-panel.js";
import { seenOnly } from "./counting.js";
import { showLink } from "./link-dialog.js";
import {
  keepAddress,
  readAddress,
  readBranches,
  readNamed,
  writeBranches,
  writeNamed,
  writePosition,
} from "./links.js";
import { MoveList } from "./move-list.js";
import { Opinions } from "./opinions.js";
import { SpiderTree } from "./spider-tree.js";
import { WhatCame } from "./what-came.js";

/**
 * @param {import("./counting.js").Position} start
 * @param {import("../replay/tree.js").Recorded[]} [game] the steps that were played from it
 */
export async function openAnalysis(start, game) {
  const tree = new SpiderTree(start, game);
  readNamed(readAddress(), tree);
  const { shown, fault = "" } = readBranches(readAddress(), tree);
  find("#trouble").textContent = fault;
  find("#viewer").hidden = false;
  /** @param {string} move */
  const play = (move) => {
    try {
      viewer.showNext(tree.add(viewer.step, move));
    } catch (error) {
      report(error);
    }
  };
  await Promise.all(
    ["keypad.css", "analysis.css"].map((name) => loadStyles(new URL(name, import.meta.url))),
  );
  const board = await loadBoard("spider", find("#replay-board"), { play, say, announce, sound });
  const viewer = new Viewer(board, tree, shown);

  const opinions = new Opinions(start.suits);
  const came = new WhatCame(viewer, tree);
  const coach = new CoachPanel(viewer, tree, opinions, came.answers);
  const list = new MoveList(viewer, (step) => opinions.verdictOn(step)?.grade);
  const arrangements = new Arrangements(viewer, tree);
  const tools = toolsFor(viewer, tree, coach);
  // A game's own cards are never written: its address names the game.
  const save = keepAddress(() =>
    [game ? writeNamed(tree) : writePosition(start), writeBranches(tree, viewer.step)]
      .filter(Boolean)
      .join("&"),
  );
  find("#notes").append(came.node, coach.node, list.node, arrangements.node, tools.node);

  const update = () => {
    for (const part of [came, coach, list, arrangements, tools]) part.update();
  };
  update();
  onPreferences(() => coach.update());
  viewer.addEventListener("step", () => {
    update();
    save();
  });
  opinions.addEventListener("change", () => list.mark(viewer.step));

  document.addEventListener("keydown", (event) => {
    const isOnKeypad = came.node.contains(document.activeElement) && !event.altKey;
    if (event.ctrlKey || event.metaKey || !(isOnKeypad || isForTable(event))) return;
    const command = tools.commands.find(({ keys }) => [...keys].includes(event.key.toLowerCase()));
    // On the table the arrows go from column to column, and elsewhere from step to step.
    const isOnTable = find("#replay-board").contains(document.activeElement);
    const isTaken =
      (came.isOpen && came.keypad.press(event)) ||
      (!isOnTable && viewer.press(event)) ||
      (!came.isOpen && (isOnTable || event.key.length === 1) && board.press?.(event));
    if (isTaken || command) event.preventDefault();
    if (!isTaken) command?.perform();
  });
  return viewer;
}

/** The buttons under the list of moves, and the keys. @param {Viewer} viewer @param {SpiderTree} tree @param {CoachPanel} coach */
function toolsFor(viewer, tree, coach) {
  const commands = [
    { keys: "uz", label: phrase("Previous move"), perform: () => viewer.go(viewer.index - 1) },
    { keys: "y", label: phrase("Next move"), perform: () => viewer.go(viewer.index + 1) },
    { keys: "n", label: phrase("Play the coach's move"), perform: () => coach.playNext() },
    { keys: "?", label: phrase("Keys"), perform: showKeys },
  ];
  function showKeys() {
    /** @type {[string, string]} */
    const stepping = [
      "← → Home End",
      phrase("Step along the line, when the focus is off the table"),
    ];
    listKeys([...(viewer.board.keys ?? []), stepping, ...commands.map(keysOf)]);
  }
  const remove = button(phrase("Delete from here"), () => {
    const { step } = viewer;
    if (step.isPlayed || !step.parent) return;
    tree.remove(step);
    viewer.show(step.parent);
    viewer.slider.focus();
  });
  const link = button(phrase("Link"), () => showLink(tree.positionAt(viewer.step)));
  const edit = element("a", { class: "button" }, phrase("Edit"));
  const keys = button(phrase("Keys"), showKeys);
  keys.classList.add("typing");
  const isOn = element("input", { type: "checkbox", checked: preference("studyCoach", true) });
  isOn.addEventListener("change", () => setPreference("studyCoach", isOn.checked));
  const node = row(
    link,
    edit,
    element("a", { class: "button", href: "/study/editor" }, phrase("New position")),
    remove,
    keys,
    element("label", { class: "choice" }, isOn, phrase("Show the coach")),
  );
  node.id = "tools";
  const update = () => {
    const { step } = viewer;
    // Until a card is named, the position is the one before it showed.
    const { table } = (tree.placeAwaited(step) && step.parent) || step;
    edit.href = `/study/editor#${writePosition(seenOnly(tree.start.suits, table))}`;
    link.disabled = table !== step.table;
    remove.disabled = step.isPlayed;
  };
  return { node, commands, update };
}
