/** Every action by key. */

import { phrase } from "../../site/words.js";
import { cardAt, includes, isOnGrid, STEPS, shifted } from "./cells.js";
import { KINDS } from "./moves.js";
import { ZOOM_STEP } from "./surface.js";
import { describeCell, describeCounts, describeLinesAt, describePile } from "./words.js";

/** @import { Controls } from "./controls.js" */
/** @import { Cell, Table } from "./types.js" */

/** @type {[keys: string, meaning: string][]} */
export const KEYS = [
  ["← ↑ → ↓", phrase("Move the cursor; with Shift, as far as the cards go")],
  ["1 2 3", phrase("Lay a number, an operation or an equals sign at the cursor")],
  [phrase("Enter Space"), phrase("Pick up a card; put it down or swap it")],
  ["Esc", phrase("Put the card back")],
  ["V", phrase("Change a multi-value card's value")],
  ["L", phrase("Read out the lines at the cursor")],
  ["R", phrase("Check the lines at the cursor, if you do the sums")],
  ["B", phrase("Read out the piles and the counters")],
  ["W", phrase("Go to the next fault")],
  ["F", phrase("Finish")],
  ["+ − 0", phrase("Zoom in, zoom out, show the whole crossword")],
];

/** @type {Record<string, Cell>} */
const ARROWS = {
  ArrowUp: STEPS.up,
  ArrowDown: STEPS.down,
  ArrowLeft: STEPS.left,
  ArrowRight: STEPS.right,
};

/**
 * What a key does, if it is one of Roma's.
 * @param {KeyboardEvent} event
 * @param {Controls} controls
 * @returns {(() => void) | undefined}
 */
export function actionFor(event, controls) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const { selection, surface, table, host } = controls;
  const pile = KINDS[Number(event.key) - 1];
  if (pile) return () => event.repeat || selection.lay(pile);
  if (Object.hasOwn(ARROWS, event.key)) {
    const step = ARROWS[event.key];
    return () => {
      selection.point(
        event.shiftKey
          ? jumpTarget(table, selection.cursor, step)
          : shifted(selection.cursor, step),
      );
      controls.announceCursor();
    };
  }
  const isOnTable = event.target === surface.window || event.target === document.body;
  const touch = isOnTable ? () => event.repeat || selection.touch(selection.cursor) : undefined;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    enter: touch,
    " ": touch,
    escape: selection.held ? () => selection.hold(null) : undefined,
    delete: () => selection.discard(),
    backspace: () => selection.discard(),
    v: () => selection.chooseNext(),
    l: () =>
      host.announce(
        describeLinesAt(table, selection.subject).join(" ") ||
          describeCell(table, selection.subject),
      ),
    r: () => controls.check(table.lines.filter(({ cells }) => includes(cells, selection.subject))),
    b: () =>
      host.announce(
        [...KINDS.map((kind) => describePile(table, kind)), describeCounts(table)].join(". "),
      ),
    w: () => controls.goToNextFault(),
    f: () => controls.finish(),
    "+": () => surface.camera.zoom(ZOOM_STEP),
    "=": () => surface.camera.zoom(ZOOM_STEP),
    "-": () => surface.camera.zoom(1 / ZOOM_STEP),
    0: () => surface.fit(),
  };
  return actions[event.key.toLowerCase()];
}

/**
 * As in a spreadsheet: the last card of the run that the cursor is in, or else the next card.
 * @param {Table} table
 * @param {Cell} from
 * @param {Cell} step
 */
function jumpTarget(table, from, step) {
  const next = shifted(from, step);
  const isInRun = cardAt(table, from) && cardAt(table, next);
  for (let cell = next; isOnGrid(cell); cell = shifted(cell, step)) {
    if (isInRun ? !cardAt(table, shifted(cell, step)) : cardAt(table, cell)) return cell;
  }
  return next;
}
