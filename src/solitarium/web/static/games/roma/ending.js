/** The end that rule 5 sets: all the moves are used, and nothing that is free can add a point. */

import { counted, phrase } from "../../site/words.js";
import { judge } from "./arithmetic.js";
import { cardAt, STEPS, shifted } from "./cells.js";
import { check } from "./lines.js";
import { EQUALS } from "./rules.js";

/** @import { Ending } from "../../table/board.js" */
/** @import { LaidCard, Table } from "./types.js" */

/** Cards read while values are tried. A table that needs more is not said to be over. */
const EFFORT = 100_000;

/** @type {WeakMap<Table, boolean>} */
const verdicts = new WeakMap();

/** @param {Table} table */
export function isOver(table) {
  if (table.moves_left) return false;
  if (!verdicts.has(table)) verdicts.set(table, !canAddAPoint(table));
  return verdicts.get(table) === true;
}

/** @param {Table} table @returns {Ending} */
export function describeEnding({ equalities, can_finish }) {
  const why = phrase("Rule 5: All 40 moves are used, and no equals sign or value can add a point.");
  const score = counted("You have {count} point.", "You have {count} points.", equalities);
  const verdict = can_finish ? phrase("The table wins.") : phrase("The table does not win.");
  return {
    title: phrase("No moves left: the game is over"),
    text: `${why} ${score} ${verdict}`,
    win: can_finish ? { move: "finish", label: phrase("Finish") } : undefined,
  };
}

/** By any choice of values, with or without an equals sign between two numbers. @param {Table} table */
function canAddAPoint(table) {
  const { cards, piles, equalities } = table;
  const gaps = cards
    .filter(({ kind }) => kind === "number" && piles.equals.count)
    .flatMap(({ cell }) =>
      [STEPS.right, STEPS.down]
        .filter((step) => cardAt(table, shifted(cell, step, 2))?.kind === "number")
        .map((step) => shifted(cell, step)),
    )
    .filter((cell) => !cardAt(table, cell));
  const effort = { left: EFFORT };
  return [[], ...gaps.map((cell) => [{ ...EQUALS, cell }])].some((added) => {
    const most = linkedLines([...cards, ...added]).map((lines) => mostTrue(lines, effort));
    return most.reduce((sum, count) => sum + count, 0) > equalities;
  });
}

/** The finished lines, in groups that share multivalor cards. @param {LaidCard[]} cards */
function linkedLines(cards) {
  const layout = check(cards);
  /** @type {LaidCard[][][]} */
  let groups = [];
  for (const { cells } of layout.lines.filter(({ state }) => state !== "unfinished")) {
    const line = cells.flatMap((cell) => cardAt(layout, cell) ?? []);
    const linked = groups.filter((group) =>
      group.flat().some((card) => card.choices.length && line.includes(card)),
    );
    groups = [...groups.filter((group) => !linked.includes(group)), [line, ...linked.flat()]];
  }
  return groups;
}

/**
 * How many of the lines the best choice of values makes true. Infinity if the effort runs out.
 * @param {LaidCard[][]} lines
 * @param {{left: number}} effort
 * @param {Map<LaidCard, string>} chosen
 * @returns {number}
 */
function mostTrue(lines, effort, chosen = new Map()) {
  const cards = lines.flat();
  effort.left -= cards.length;
  if (effort.left < 0) return Number.POSITIVE_INFINITY;
  const count = lines.filter(
    (line) => judge(line.map((card) => chosen.get(card) ?? card.value)).state === "true",
  ).length;
  const open = cards.find((card) => card.choices.length && !chosen.has(card));
  if (!open || count === lines.length) return count;
  return Math.max(
    ...open.choices.map((value) => mostTrue(lines, effort, new Map(chosen).set(open, value))),
  );
}
