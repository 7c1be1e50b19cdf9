/** The strip by the piles. It says what can be done next and at what cost, and offers values. */

import { element } from "../../site/dom.js";
import { counted, phrase, unbroken } from "../../site/words.js";
import { printed } from "./cards.js";
import { same } from "./cells.js";
import { isOver } from "./ending.js";
import { SHEET_GOAL } from "./lines.js";
import { describeLinesAt, describeMarkedStep } from "./words.js";

/** @import { Selection } from "./selection.js" */
/** @import { Move } from "./moves.js" */
/** @import { Card, Table } from "./types.js" */

export class Prompt {
  #text = element("p");
  #choices = element("div", {
    class: "roma-choices",
    role: "group",
    "aria-label": phrase("Value"),
  });
  #offered = "";
  #selection;

  element = element("div", { class: "roma-prompt" }, this.#text, this.#choices);

  /** @param {Selection} selection */
  constructor(selection) {
    this.#selection = selection;
  }

  /**
   * @param {Table} table
   * @param {Move | undefined} suggested the next move of a hint
   * @param {boolean} isGuided whether no other move is taken
   */
  show(table, suggested, isGuided) {
    const { held, subject } = this.#selection;
    let text = advice(table, this.#selection);
    if (suggested && !held) text = describeMarkedStep(table, suggested);
    else if (isGuided && !suggested) text = describeLinesAt(table, subject, printed)[0] ?? "";
    this.#text.textContent = unbroken(text);
    const card = this.#selection.multivalor;
    // The buttons outlive a change of value, so that the one that was pressed keeps the focus.
    if (this.#offered !== String(card?.choices)) this.#offer(card);
    const isSuggested = suggested?.verb === "value" && same(suggested.cells[0], card?.cell);
    for (const [at, button] of [...this.#choices.children].entries()) {
      button.ariaPressed = String(card?.choices[at] === card?.value);
      button.classList.toggle(
        "fits",
        card?.choices[at] === card?.offer && (!isGuided || isSuggested),
      );
      button.classList.toggle("suggested", isSuggested && card?.choices[at] === suggested.value);
    }
  }

  /** @param {Card | null} card */
  #offer(card) {
    this.#offered = String(card?.choices);
    this.#choices.hidden = !card;
    this.#choices.replaceChildren(
      ...(card?.choices ?? []).map((value) =>
        element("button", { click: () => this.#selection.choose(value) }, value),
      ),
    );
  }
}

/**
 * @param {Table} table
 * @param {Selection} selection
 */
export function advice(table, { held, subject, multivalor }) {
  if (held && "pile" in held) return phrase("Pick an empty cell. Laying a card is free.");
  if (held && multivalor) return phrase("A value is free. Moving the card costs 1 move.");
  if (held) {
    return counted(
      "Pick a cell to move it, or a card to swap. That costs your last move.",
      "Pick a cell to move it, or a card to swap. That costs 1 of your {count} moves.",
      table.moves_left,
    );
  }
  if (!table.faults.length && !table.can_finish) return phrase("The table wins.");
  if (isOver(table)) {
    return table.can_finish
      ? phrase("No moves left, and no more points to make. The table wins: press Finish.")
      : phrase("No moves left, and no more points to make. Give up, or undo.");
  }
  const isShort = (table.goal ?? SHEET_GOAL) < SHEET_GOAL;
  if (table.can_finish && (isShort || !table.piles.equals.count))
    return phrase("The table wins! Press Finish.");
  if (table.can_finish) return phrase("The table wins! Finish now, or build on for more points.");
  if (!table.moves_left)
    return phrase("No moves left. You can still lay equals signs and choose values.");
  if (multivalor) return phrase("Choose this card's value. It is free.");
  return (
    (table.cards.length > 1 && describeLinesAt(table, subject, printed)[0]) ||
    phrase("Drag a card from a pile, or pick a pile and then a cell.")
  );
}
