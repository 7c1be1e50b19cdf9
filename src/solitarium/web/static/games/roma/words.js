/** Cards, cells, lines, faults and moves in words, to be shown or spoken. */

import { counted, phrase } from "../../site/words.js";
import { printed } from "./cards.js";
import { cardAt, includes } from "./cells.js";
import { SHEET_GOAL } from "./lines.js";
import { isLaying } from "./moves.js";

/** @import { Move } from "./moves.js" */
/** @import { Card, Cell, Fault, Kind, Layout, Line, Table } from "./types.js" */

/** @type {Record<Kind, string>} */
export const PILE_NAMES = {
  number: phrase("Numbers"),
  operation: phrase("Operations"),
  equals: phrase("Equals"),
};

/** @type {Record<string, string>} */
const SIGN_NAMES = {
  "+": phrase("plus"),
  "-": phrase("minus"),
  "*": phrase("times"),
  "/": phrase("divided by"),
  "^": phrase("to the power of"),
  "=": phrase("equals"),
  "": phrase("next card"),
};

/** @type {Record<string, string>} */
const CAUSES = {
  unequal: phrase("its two sides are not equal"),
  divides_by_zero: phrase("it divides by zero"),
  bad_exponent: phrase("an exponent must be a whole number from 0 to 10"),
  power_of_power: phrase("it has two powers in a row"),
  not_alternating: phrase("numbers and signs must alternate"),
  two_equals: phrase("it has more than one equals sign"),
  sign_at_end: phrase("it needs a number at each end"),
  no_equals: phrase("it has no equals sign"),
  card_unseen: phrase("one of its cards is not known yet"),
  no_operation: phrase("it has no operation"),
};

/** @param {string} value */
const spoken = (value) => SIGN_NAMES[value] ?? value;

/** @param {Cell} cell */
export const cellName = ([row, column]) => phrase("row {row}, column {column}", { row, column });

/** @param {Card} card */
export function cardName({ value, choices }) {
  if (!choices.length) return spoken(value);
  return phrase("{value}, multi-value: {choices}", { value, choices: choices.join(", ") });
}

/**
 * What lies in a cell, and where that is.
 * @param {Layout} layout
 * @param {Cell} cell
 */
export function describeCell(layout, cell) {
  const card = cardAt(layout, cell);
  return `${card ? cardName(card) : phrase("Empty cell")}; ${cellName(cell)}`;
}

/**
 * @param {Table} table
 * @param {Kind} kind
 */
export function describePile(table, kind) {
  const { top, count } = table.piles[kind];
  const pile = PILE_NAMES[kind];
  if (!top) return phrase("{pile}: no cards left", { pile });
  return counted("{pile}: {card}; {count} card", "{pile}: {card}; {count} cards", count, {
    pile,
    card: cardName(top),
  });
}

/** @param {Table} table */
export function describeCounts({ equalities, moves_left: left }) {
  return [
    counted("{count} equality.", "{count} equalities.", equalities),
    counted("{count} move left.", "{count} moves left.", left),
  ].join(" ");
}

/**
 * @param {Layout} layout
 * @param {Line} judged
 * @param {(value: string) => string} say how each card is put
 */
export function describeLine(layout, judged, say = spoken) {
  const { cells, state, cause, left, right } = judged;
  const line = cells.map((cell) => say(cardAt(layout, cell)?.value ?? "")).join(" ");
  if (state === "true") return phrase("“{line}” is true.", { line });
  if (state === "unchecked") return phrase("“{line}” has not been checked yet.", { line });
  if (judged.true_backwards) {
    return phrase(
      "“{line}” is true only backwards. By rule 7, lines read left to right and top to bottom.",
      { line },
    );
  }
  if (left && right) {
    const sides = { left: printed(left), right: printed(right) };
    return phrase("“{line}” is false: one side is {left}, the other {right}.", { line, ...sides });
  }
  const facts = { line, cause: CAUSES[cause ?? ""] };
  return state === "false"
    ? phrase("“{line}” is no equality: {cause}.", facts)
    : phrase("“{line}” is unfinished: {cause}.", facts);
}

/**
 * A sentence for each line through a cell and each other rule broken there, the gravest first.
 * @param {Layout} layout
 * @param {Cell} cell
 */
export function describeLinesAt(layout, cell, say = spoken) {
  const lines = layout.lines.filter((line) => includes(line.cells, cell));
  /** @param {Line["state"]} state */
  const told = (state) =>
    lines.filter((line) => line.state === state).map((line) => describeLine(layout, line, say));
  const faults = faultsApartFromLines(layout).filter((fault) => includes(fault.cells, cell));
  /** @param {boolean} isGrave */
  const broken = (isGrave) =>
    faults
      .filter(({ code }) => (code === "side_by_side") === isGrave)
      .map((fault) => describeFault(layout, fault, say));
  return [
    ...broken(true),
    ...told("false"),
    ...told("unchecked"),
    ...told("true"),
    ...told("unfinished"),
    ...broken(false),
  ];
}

/** The faults that lie somewhere, and that no line's state tells already. @param {Layout} layout */
export const faultsApartFromLines = (layout) =>
  layout.faults.filter(({ code, cells }) => cells.length && !code.endsWith("_line"));

/** @param {{rule: number}} fault */
export const ruleName = ({ rule }) => phrase("Rule {rule}", { rule });

/** Why a card cannot be handled so, by the rule sheet's numbers. */
export const REFUSALS = {
  discard: phrase(
    "Rule 2: A card that is laid stays on the table. You can move it to another cell.",
  ),
  cellTaken: phrase("Rule 3: That cell is taken. Move its card away first, or pick an empty cell."),
  noMoves: phrase(
    "Rule 5: All 40 moves are used. You can only lay equals signs and choose values.",
  ),
};

/**
 * @param {Layout} layout
 * @param {Fault} fault
 */
export function describeFault(layout, fault, say = spoken) {
  const line = lineOf(layout, fault);
  const reason = line ? describeLine(layout, line, say) : faultReason(layout, fault, say);
  return `${ruleName(fault)}: ${reason}`;
}

/**
 * @param {Table} table as it is before the move
 * @param {Move} move
 */
export function describeStep(table, { verb, cells: [from, to], value }) {
  if (verb === "finish") return phrase("Press Finish.");
  const card = isLaying(verb) ? table.piles[verb].top : cardAt(table, from);
  const facts = { card: spoken(card?.value ?? ""), from: cellName(from), value: value ?? "" };
  if (isLaying(verb)) {
    return phrase("Lay {card} at {from}.", { ...facts, card: value ?? facts.card });
  }
  if (verb === "value") return phrase("Change {card} at {from} to {value}.", facts);
  const shift = { ...facts, to: cellName(to), other: spoken(cardAt(table, to)?.value ?? "") };
  return verb === "move"
    ? phrase("Move {card} from {from} to {to}.", shift)
    : phrase("Swap {card} at {from} with {other} at {to}.", shift);
}

/**
 * The same for someone who sees the step marked on the table, which shows no rows or columns.
 * @param {Table} table
 * @param {Move} move
 */
export function describeMarkedStep(table, { verb, cells: [from], value }) {
  if (verb === "finish") return phrase("Press Finish.");
  if (verb === "swap") return phrase("Swap the two marked cards.");
  const card = isLaying(verb) ? table.piles[verb].top : cardAt(table, from);
  const facts = { card: printed(card?.value ?? ""), value: value ?? "" };
  if (verb === "move") return phrase("Move {card} along the arrow.", facts);
  if (verb === "value") return phrase("Change the marked {card} to {value}.", facts);
  return phrase("Lay {card} in the bright frame.", facts);
}

/**
 * The line that a fault is about, if it is about one.
 * @param {Layout} layout
 * @param {Fault} fault
 */
function lineOf(layout, { code, cells }) {
  if (!code.endsWith("_line")) return undefined;
  return layout.lines.find((line) => String(line.cells) === String(cells));
}

/**
 * @param {Layout} layout
 * @param {Fault} fault
 * @param {(value: string) => string} say
 */
function faultReason(layout, { code, cells }, say) {
  switch (code) {
    case "side_by_side":
      return phrase("Two lines lie side by side. Leave a cell between them.");
    case "stray_card":
      return phrase("The card {card} is in no line.", {
        card: say(cardAt(layout, cells[0])?.value ?? ""),
      });
    case "island":
      return phrase("A group of cards is not joined to the crossword.");
    default:
      return phrase("You need at least {goal} equalities, and have {true}.", {
        goal: layout.goal ?? SHEET_GOAL,
        true: layout.lines.filter((line) => line.state === "true").length,
      });
  }
}
