/** What makes a board playable: it joins the player's selection to the table and to the shell. */

import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { printed } from "./cards.js";
import { cardAt, place, same } from "./cells.js";
import { DraggedCard } from "./drag.js";
import { listFaults } from "./faults.js";
import { actionFor } from "./keys.js";
import { SHEET_GOAL } from "./lines.js";
import { follows, isLaying, writeMove } from "./moves.js";
import { checkButtons, offerButtons, openCells, preview } from "./overlay.js";
import { advice, Prompt } from "./prompt.js";
import { Selection } from "./selection.js";
import {
  cardName,
  describeCell,
  describeCounts,
  describeFault,
  describeLine,
  describeLinesAt,
  describePile,
  describeStep,
} from "./words.js";

/** @import { Host } from "../../table/board.js" */
/** @import { PileBar } from "./piles.js" */
/** @import { CardActions } from "./gestures.js" */
/** @import { Held } from "./selection.js" */
/** @import { Move } from "./moves.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Cell, Fault, Kind, Line, Table } from "./types.js" */

/** @typedef {{stepsMade: typeof import("./lesson.js").stepsMade, lastTable: Table}} Guide */

/** @implements {CardActions} */
export class Controls {
  /** @type {Table} */
  table = /** @type {never} */ (null);
  /** In the guided game, what decides which moves are taken. @type {Guide | undefined} */
  guide;
  /** The moves of a hint or of the guided game. @type {Move[]} */
  #plan = [];
  #cursor = element("div", { class: "roma-cursor" });
  #aimOfTheGame = element("p", { class: "roma-aim" });
  #preview = element("div", { "aria-hidden": "true" });
  #offers = element("div");
  #openCells = element("div");
  /** Where the mouse or a carried card is. @type {Cell | null} */
  #aim = null;
  #isDragging = false;
  /** @type {Held | null} */
  #wasHeld = null;
  /** @type {HTMLElement | undefined} */
  #lifted;
  /** The move whose outcome is still to be told. @type {Move | null} */
  #unannounced = null;
  #waitsToFinish = false;
  #faultsVisited = 0;
  #pileBar;
  #mark;

  /**
   * @param {Surface} surface
   * @param {PileBar} pileBar
   * @param {Host} host
   * @param {(lines: Line[]) => void} mark shows the table again, with these lines judged
   */
  constructor(surface, pileBar, host, mark) {
    this.#mark = mark;
    this.surface = surface;
    this.host = host;
    this.#pileBar = pileBar;
    this.selection = new Selection({
      table: () => this.table,
      play: (move) => this.#play(move),
      refuse: (words) => this.#refuse(words),
      changed: () => this.#drawSelection(),
    });
    this.prompt = new Prompt(this.selection);
    surface.element.append(this.#aimOfTheGame);
    surface.world.append(
      this.#openCells,
      element("div", {}, this.#cursor),
      this.#preview,
      this.#offers,
    );
  }

  /**
   * @param {Table} table
   * @param {Move | null} move the one that led here, if any
   * @param {boolean} isRevision whether it is the same step, now judged
   */
  show(table, move, isRevision) {
    const before = this.table;
    this.table = table;
    if (move) {
      this.selection.follow(move);
      this.#unannounced = move;
      this.host.sound(move.verb === "value" ? "turn" : "move");
    }
    if (!isRevision) {
      // After an undo, the cursor goes back to the cell that it emptied.
      const emptied = before?.cards.filter(({ cell }) => !cardAt(table, cell));
      if (!move && emptied?.length === 1) this.selection.point(emptied[0].cell);
      this.selection.held = null;
      this.#waitsToFinish = false;
      this.surface.keepInView(move ? [...move.cells, this.selection.cursor] : []);
    }
    this.#drawOffers();
    this.#aimOfTheGame.textContent = phrase("Build a crossword of {goal} true equalities", {
      goal: table.goal ?? SHEET_GOAL,
    });
    this.#aimOfTheGame.hidden = table.cards.length > 0 || this.guide !== undefined;
    this.#openCells.replaceChildren(...openCells(table));
    this.#drawSelection();
    if (this.#unannounced && table.equalities > before.equalities) this.host.sound("score");
    this.#announceOutcome();
    if (this.#waitsToFinish) this.finish();
  }

  /** @param {Move[]} plan */
  suggest(plan) {
    const [move] = plan;
    const isNew = move && move !== this.#plan[0];
    this.#plan = plan;
    if (!this.table) return;
    // The values of the card at the cursor are offered by the piles.
    if (isNew && move.verb === "value" && !same(move.cells[0], this.selection.subject))
      this.selection.point(move.cells[0]);
    this.#drawOffers();
    this.prompt.show(this.table, move, this.guide !== undefined);
    if (isNew && this.guide) this.host.announce(describeStep(this.table, move));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const act = this.table && actionFor(event, this);
    if (!act) return false;
    const { cursor } = this.selection;
    this.#aim = null;
    this.#takeFocus();
    act();
    if (this.selection.cursor !== cursor) this.surface.keepInView([this.selection.cursor]);
    return true;
  }

  /**
   * @param {Kind} pile
   * @param {boolean} byKey
   */
  pick(pile, byKey) {
    this.selection.pick(pile);
    if (byKey && this.selection.held) this.#takeFocus();
  }

  /** @param {Cell} cell */
  tap(cell) {
    this.surface.window.classList.remove("keyed");
    this.selection.touch(cell);
  }

  /** @param {Cell | null} cell */
  hover(cell) {
    this.#aim = cell;
    this.#drawPreview();
  }

  /** @type {CardActions["lift"]} */
  lift(held, isTouch) {
    this.surface.window.classList.remove("keyed");
    this.selection.take(held);
    const { card } = this.selection;
    if (!card) return null;
    this.#isDragging = true;
    this.#drawSelection();
    return new DraggedCard(card, isTouch, this.selection, this.surface, (cell) => this.hover(cell));
  }

  /** Win, or say why not, once the server has named every card on the table. */
  finish() {
    this.#waitsToFinish = this.table.cards.some((card) => !card.value);
    if (this.#waitsToFinish) return;
    if (this.table.lines.some(({ state }) => state === "unchecked")) this.#mark(this.table.lines);
    if (this.table.can_finish) this.#play({ verb: "finish", cells: [] });
    else if (this.table.faults.length) listFaults(this.table, (fault) => this.#goTo(fault));
  }

  /** Mark lines for a player who does the sums. @param {Line[]} lines */
  check(lines) {
    const before = this.table.equalities;
    this.#mark(lines);
    const { table } = this;
    const asked = lines.map(({ cells }) => String(cells));
    const told = table.lines.filter(({ cells }) => asked.includes(String(cells)));
    if (table.equalities > before) this.host.sound("score");
    this.host.announce(told.map((line) => describeLine(table, line)).join(" "));
    this.surface.window.focus({ preventScroll: true });
  }

  goToNextFault() {
    const { faults } = this.table;
    if (faults.length) this.#goTo(faults[this.#faultsVisited++ % faults.length]);
    else this.host.say(advice(this.table, this.selection));
  }

  announceCursor() {
    this.host.announce(describeCell(this.table, this.selection.cursor));
  }

  /** @param {Fault} fault */
  #goTo(fault) {
    this.host.say(describeFault(this.table, fault, printed));
    if (!fault.cells.length) return;
    this.#takeFocus();
    this.selection.point(fault.cells[0]);
    this.surface.keepInView(fault.cells);
  }

  #takeFocus() {
    this.surface.window.classList.add("keyed");
    this.surface.window.focus({ preventScroll: true });
  }

  /** @param {Move} move */
  #play(move) {
    this.#aim = null;
    const [suggested] = this.#plan;
    if (!this.guide) {
      this.host.play(writeMove(suggested && follows(move, suggested) ? suggested : move));
    } else if (suggested) {
      const steps = this.guide.stepsMade(move, this.#plan, this.table);
      if (typeof steps !== "string") {
        for (const step of steps) this.host.play(writeMove(step));
        return;
      }
      this.#refuse(steps);
      this.host.announce(describeStep(this.table, suggested));
    } else if (this.table === this.guide.lastTable) {
      this.#refuse(phrase("The lesson is over. Press “Start playing” for a game of your own."));
    }
  }

  #drawOffers() {
    const offers = offerButtons(this.table, this.#plan[0], (offer) => this.#play(offer));
    this.#offers.replaceChildren(...(this.guide && !this.#plan.length ? [] : offers));
    this.#offers.append(...checkButtons(this.table, (line) => this.check([line])));
  }

  /** @param {string} words */
  #refuse(words) {
    this.host.sound("refuse");
    this.host.say(words);
  }

  #drawSelection() {
    const { held, cursor } = this.selection;
    this.#isDragging &&= held !== null;
    this.#lifted?.classList.remove("lifted");
    this.#lifted = held && "cell" in held ? this.surface.crossword.nodeAt(held.cell) : undefined;
    this.#lifted?.classList.add("lifted");
    this.surface.window.classList.toggle("holding", held !== null);
    this.surface.window.classList.toggle("dragging", this.#isDragging);
    this.#pileBar.hold(held && "pile" in held ? held.pile : null);
    place(this.#cursor, cursor);
    this.prompt.show(this.table, this.#plan[0], this.guide !== undefined);
    this.#drawPreview();
    // A key that lays a card holds it only for an instant, which is not worth telling.
    queueMicrotask(() => this.#announceSelection());
  }

  #drawPreview() {
    const cell =
      this.#aim ?? (this.surface.window.classList.contains("keyed") && this.selection.cursor);
    const move = cell && this.selection.moveTo(cell);
    this.#preview.replaceChildren(
      ...(move ? [preview(move, this.#isDragging ? null : this.selection.card)] : []),
    );
  }

  #announceSelection() {
    const { held, card } = this.selection;
    if (card && held !== this.#wasHeld) {
      const inHand = phrase("In hand: {card}.", { card: cardName(card) });
      this.host.announce(`${inHand} ${advice(this.table, this.selection)}`);
    }
    this.#wasHeld = held;
  }

  #announceOutcome() {
    const { table } = this;
    const cell = this.#unannounced?.cells.at(-1);
    const verb = this.#unannounced?.verb ?? "";
    this.#unannounced = null;
    if (!cell) return;
    const news = [
      `${describeCell(table, cell)}.`,
      ...describeLinesAt(table, cell),
      isLaying(verb) ? `${describePile(table, verb)}.` : describeCounts(table),
      table.can_finish && advice(table, this.selection),
    ];
    this.host.announce(news.filter(Boolean).join(" "));
  }
}
