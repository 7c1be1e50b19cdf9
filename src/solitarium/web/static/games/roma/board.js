/** Roma's board, as the shell and the replays see it. */

import { element, loadStyles } from "../../site/dom.js";
import { onPreferences, preference } from "../../site/preferences.js";
import { phrase } from "../../site/words.js";
import { predict } from "../../table/rules.js";
import { arrange } from "./arrangement.js";
import { Controls } from "./controls.js";
import { describeEnding, isOver } from "./ending.js";
import { Gestures } from "./gestures.js";
import { KEYS } from "./keys.js";
import { Marking, SETTINGS } from "./marking.js";
import { readMove } from "./moves.js";
import { planMarks } from "./overlay.js";
import { PileBar } from "./piles.js";
import * as rules from "./rules.js";
import { Surface } from "./surface.js";
import { describeStep } from "./words.js";

/** @import { Board, Host } from "../../table/board.js" */
/** @import { Move } from "./moves.js" */
/** @import { Table } from "./types.js" */

await loadStyles(new URL("crossword.css", import.meta.url));

/** Whether a table has won, or wins and has no equals sign left to build with. @param {Table} table */
const isComplete = ({ faults, can_finish, piles }) =>
  !faults.length && !(can_finish && piles.equals.count);

/**
 * @param {HTMLElement} root
 * @param {Host} [host] none for a table that is only looked at
 * @returns {Board}
 */
export function createBoard(root, host) {
  const surface = new Surface(host !== undefined);
  /** @type {PileBar} */
  const pileBar = new PileBar(
    host && {
      pick: (pile, byKey) => controls?.pick(pile, byKey),
      finish: () => controls?.finish(),
    },
  );
  const controls =
    host &&
    new Controls(surface, pileBar, host, (lines) => {
      if (shown) marking.ask(shown, lines);
      showAgain();
    });
  const marking = new Marking();
  const steps = surface.world.appendChild(element("div", { "aria-hidden": "true" }));
  const bar = element("div", { class: "roma-bar" }, controls?.prompt.element, pileBar.element);
  const board = root.appendChild(element("div", { class: "roma" }, surface.element, bar));
  arrange(board, host !== undefined);
  new Gestures(board, surface, () => (shown && controls) ?? null);

  /** @type {Table | undefined} */
  let shown;
  /** @type {Move[]} */
  let plan = [];

  /** @param {Move[]} moves */
  function showPlan(moves) {
    plan = moves;
    steps.replaceChildren(...(shown ? planMarks(plan, shown) : []));
    pileBar.suggest(plan[0]?.verb);
    board.classList.toggle("hinting", plan.length > 0);
    controls?.suggest(plan);
  }

  const showAgain = () => shown && made.show(shown, { revised: true });
  if (host) onPreferences(showAgain);

  /** @type {Board} */
  const made = {
    show(judged, { move, revised = false, fresh = false, instant = false } = {}) {
      const played = move && !revised ? readMove(move) : null;
      // An empty table is a new start too, such as a restart.
      const isNew = !revised && (fresh || instant || !shown || !judged.cards.length);
      if (isNew) marking.forget();
      const table = controls && !controls.guide ? marking.seen(judged) : judged;
      surface.draw(table, isNew, isComplete(table));
      shown = judged;
      pileBar.show(table);
      if (!revised || plan.length) showPlan(revised ? plan : []);
      if (isNew) controls?.selection.reset();
      if (controls) controls.show(table, played, revised);
      else surface.keepInView([]);
    },
    point(moves) {
      showPlan(moves.map(readMove));
      if (plan.length) surface.showWhole(plan.flatMap((move) => move.cells));
    },
    async clues(moves) {
      if (!preference("hintSteps", true)) return [];
      const { cluesTo } = await import("./clues.js");
      return (shown ? cluesTo(shown, moves) : []).map(({ marks, cells, piles, ...words }) => ({
        ...words,
        show() {
          steps.replaceChildren(...marks);
          pileBar.suggest(...piles);
          board.classList.add("hinting");
          surface.showWhole(cells);
        },
      }));
    },
    settings: SETTINGS,
    describe: (move, table) => describeStep(table, readMove(move)),
    predict: (table, move) => predict(rules, table, move),
    isStuck: isOver,
    describeEnding,
    press: (event) => controls?.press(event) ?? false,
    keys: KEYS,
    pasteHelp: phrase("A deal as JSON, with each pile listed from the top: {example}", {
      example: '{"numbers": ["16", "{4,5,6}", "1/2"], "operations": ["-", "+"], "equals": 15}',
    }),
    refused: () => host?.sound("refuse"),
    celebrate: () => surface.celebrate(),
    async lesson() {
      const { loadLesson, stepsMade } = await import("./lesson.js");
      const lesson = await loadLesson();
      board.classList.add("guided");
      if (controls) controls.guide = { stepsMade, lastTable: lesson.at(-1)?.table };
      return lesson;
    },
  };
  return made;
}
