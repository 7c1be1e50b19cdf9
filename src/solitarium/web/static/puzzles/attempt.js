/** A try at a puzzle or at a mistake: the moves made, the hints, and the answer shown move by move. */

import { fromView, play, readMoves } from "../games/spider/rules.js";
import { button } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { Problem } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { hidePanel, hideToast, say, showPanel, sound } from "../table/notices.js";
import { firstMove } from "./aims.js";

/**
 * @typedef {import("../games/spider/rules.js").Table} Table
 * @typedef {{steps: string[], helped: boolean}} Saved
 *
 * @typedef {object} Exercise
 * @property {"puzzle" | "mistake"} kind
 * @property {string} title
 * @property {string} about
 * @property {Table} table
 * @property {string[]} answer
 * @property {(table: Table) => boolean} isOver
 * @property {(moves: string[], helped: boolean, hasSeenAnswer: boolean) => Promise<{solved: boolean, text: string}>} judge with no moves, the player gave up
 * @property {string} studyLink
 * @property {string} nextLabel
 * @property {Saved} [saved] an earlier page's try
 * @property {(saved: Saved) => void} [save]
 */

/** As many as the server takes. */
const MOST_MOVES = 500;

export class Attempt {
  /** Each step is one move, or a chain of them. @type {string[]} */
  steps = [];
  helped = false;
  /** Whether a result has been given. After that, the cards can still be played. */
  isJudged = false;
  #isShowingAnswer = false;
  #hasSeenAnswer = false;
  #hinted = "";
  /** It counts changes, so that a late verdict or search can tell that it is out of date. */
  #version = 0;

  /** @param {Exercise} exercise @param {import("../table/board.js").Board} board @param {{changed: () => void, next: () => void}} page */
  constructor(exercise, board, page) {
    this.exercise = exercise;
    this.board = board;
    this.page = page;
    this.tables = [exercise.table];
    this.helped = Boolean(exercise.saved?.helped);
    for (const step of exercise.saved?.steps ?? []) this.#take(step);
  }

  get table() {
    return this.tables[this.steps.length];
  }

  get moves() {
    return this.steps.flatMap((step) => step.split(", "));
  }

  get isOver() {
    return this.exercise.isOver(this.table);
  }

  begin() {
    this.#show({ instant: true });
  }

  /** Give up a try that was begun, as the player turns to another. @returns {Promise<string>} what that did */
  async leave() {
    this.#version++;
    const isBegun = this.steps.length > 0 || this.helped;
    return isBegun && !this.isJudged ? (await this.#judge([])).text : "";
  }

  /** @param {string} move */
  play(move) {
    if (this.isOver) return say(phrase("That is the end. Undo, or go on to the next one."));
    if (this.moves.length + readMoves(move).length >= MOST_MOVES)
      return say(phrase("That is too many moves. Undo some, or restart."));
    if (this.#take(move)) this.#show({ move });
  }

  /** @param {number} length of the steps that stay */
  goBack(length) {
    this.steps.length = length;
    this.tables.length = length + 1;
    this.helped = true;
    this.#show({});
  }

  /** The column to move from, and if asked again, the move. */
  hint() {
    const { table, exercise } = this;
    const found = exercise.answer[this.#placeInAnswer()] ?? firstMove(table, exercise.isOver);
    if (!found) {
      const last = this.tables.map((each) => this.#placeInAnswer(each) >= 0).lastIndexOf(true);
      this.goBack(last);
      return say(phrase("Back to where you left the shortest answer."));
    }
    this.helped = true;
    this.#save();
    const column = readMoves(found)[0].from + 1;
    const isSecond = this.#hinted === found;
    this.#hinted = found;
    this.board.point(isSecond ? [found] : [], isSecond ? [] : [column]);
    say(
      isSecond ? this.board.describe(found, table) : phrase("Look at column {column}.", { column }),
    );
  }

  /** Go back to the start, and point at each move in turn. A try that has no result yet is given up. */
  async showAnswer() {
    const next = this.#isShowingAnswer && this.exercise.answer[this.#placeInAnswer()];
    if (next) return this.play(next);
    const verdict = this.isJudged ? null : this.#judge([]);
    this.#isShowingAnswer = this.#hasSeenAnswer = true;
    this.goBack(0);
    const text = (await verdict)?.text;
    if (text) say(text);
  }

  /** @param {string} step */
  #take(step) {
    try {
      this.tables.push(play(fromView(this.table), step).position.table);
      return this.steps.push(step);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      say(error.message);
    }
  }

  /** How many of the answer's moves lead to a table, or -1. */
  #placeInAnswer(table = this.table) {
    const wanted = JSON.stringify(table.columns);
    let reached = this.exercise.table;
    for (const [at, move] of this.exercise.answer.entries()) {
      if (JSON.stringify(reached.columns) === wanted) return at;
      reached = play(fromView(reached), move).position.table;
    }
    return -1;
  }

  #save() {
    this.exercise.save?.({ steps: this.steps, helped: this.helped });
  }

  /** @param {import("../table/board.js").Change} change */
  #show(change) {
    const version = ++this.#version;
    this.#hinted = "";
    hideToast();
    this.board.show(this.table, change);
    this.page.changed();
    if (this.isOver) return void this.#conclude(version);
    this.#save();
    const place = this.#placeInAnswer();
    this.#isShowingAnswer &&= place >= 0;
    if (this.#isShowingAnswer) return this.#pointAtAnswer(place);
    hidePanel();
    if (place < 0 && this.exercise.kind === "puzzle")
      setTimeout(() => version === this.#version && this.#lookForDeadEnd(), 500);
  }

  /** @param {number} place */
  #pointAtAnswer(place) {
    const { answer } = this.exercise;
    const facts = { move: place + 1, length: answer.length };
    const words = this.board.describe(answer[place], this.table);
    const step = button(phrase("Play this move"), () => this.play(answer[place]), true);
    step.toggleAttribute("data-repeats", true);
    showPanel(`${phrase("Move {move} of {length}.", facts)} ${words}`, [step]);
    this.board.point([answer[place]]);
  }

  #lookForDeadEnd() {
    if (firstMove(this.table, this.exercise.isOver) !== null) return;
    showPanel(phrase("The aim cannot be reached from here."), [
      button(phrase("Restart"), () => this.goBack(0), true),
      button(phrase("Show the answer"), () => this.showAnswer()),
    ]);
  }

  /** @param {string[]} moves */
  async #judge(moves) {
    this.isJudged = true;
    try {
      return await this.exercise.judge(moves, this.helped, this.#hasSeenAnswer);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { solved: false, text: error.message, hasFailed: true };
    }
  }

  /** @param {number} version */
  async #conclude(version) {
    const verdict = await this.#judge(this.moves);
    if (version !== this.#version) return;
    const wasShown = this.#isShowingAnswer;
    this.#isShowingAnswer = false;
    if ("hasFailed" in verdict)
      return void showPanel(verdict.text, [
        button(phrase("Try again"), () => this.#conclude(version), true),
      ]);
    if (!wasShown) sound(verdict.solved ? "win" : "refuse");
    const next = button(this.exercise.nextLabel, this.page.next, true);
    const study = element(
      "a",
      { class: "button", href: this.exercise.studyLink },
      phrase("Study this position"),
    );
    showPanel(verdict.text, [next, study]);
    next.focus();
  }
}
