/** What the coach has said of each position and move. It asks one question at a time, for the step on show. */

import { Problem } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { ask } from "./asking.js";
import { seenOnly } from "./counting.js";
import { writePosition } from "./links.js";

/**
 * @typedef {import("../replay/tree.js").Step} Step
 * @typedef {{moves: string[], reason: string, chance: number, stages: {moves: string[], reason: string}[]}} Plan
 * @typedef {{chance: number, calibrated: boolean, reason: string, plans: Plan[]}} Plans
 * @typedef {{grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder", cost: number, chance: number, reason: string}} Verdict
 * @typedef {{step: Step, move?: string}} Question for the plans at a step, or the verdict on a move from it
 */

const LONGEST_PLAN = 60; // steps that are looked back over

/** Fires `change` when it has an answer, a refusal, or a reason to wait. */
export class Opinions extends EventTarget {
  /** Why the last question was refused. @type {Problem | null} */
  problem = null;
  whyWaiting = "";
  /** @type {Map<string, any>} */
  #answers = new Map();
  /** @type {Question[]} */
  #wanted = [];
  #isAsking = false;

  /** @param {number} suits */
  constructor(suits) {
    super();
    this.suits = suits;
  }

  /** @param {Step} step @returns {Plans | undefined} */
  plansAt(step) {
    return this.#answers.get(this.#key({ step }));
  }

  /** @param {Step} step that the move led to @returns {Verdict | undefined} */
  verdictOn(step) {
    const { parent, move } = step;
    if (!parent?.table) return undefined;
    // Part way along its own plan the coach sees further, but it must not blame whoever follows it.
    const plan = this.#planThrough(step);
    if (!plan) return this.#answers.get(this.#key({ step: parent, move }));
    const reason = phrase("The coach would have played this too.");
    return { grade: "best", cost: 0, chance: plan.chance, reason };
  }

  /** A best plan, from an earlier step, whose moves have led to this one. @param {Step} step */
  #planThrough(step) {
    let made = "";
    for (let at = step; at.parent && step.depth - at.depth < LONGEST_PLAN; at = at.parent) {
      made = `${at.move}, ${made}`;
      const best = this.plansAt(at.parent)?.plans[0];
      if (best && `${best.moves.join(", ")}, `.startsWith(made)) return best;
    }
    return undefined;
  }

  /** Ask these in turn, in place of any that were still to be asked. @param {Question[]} [questions] */
  async want(questions = this.#wanted) {
    this.#wanted = questions;
    this.problem = null;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      for (let next = this.#next(); next && !this.problem; next = this.#next())
        await this.#ask(next);
    } finally {
      this.#isAsking = false;
    }
  }

  #next() {
    return this.#wanted.find((question) => !this.#answers.has(this.#key(question)));
  }

  /** @param {Question} question */
  async #ask(question) {
    const { step, move } = question;
    const [key, position] = [this.#key(question), seenOnly(this.suits, step.table)];
    try {
      const onWait = (/** @type {string} */ why) => this.#tell(why);
      this.#answers.set(key, await ask(move ? "verdict" : "plans", position, onWait, move));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (this.#wanted.includes(question)) this.problem = error;
    }
    this.#tell("");
  }

  /** @param {string} whyWaiting */
  #tell(whyWaiting) {
    this.whyWaiting = whyWaiting;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Question} question */
  #key({ step, move = "" }) {
    return `${writePosition(seenOnly(this.suits, step.table))} ${move}`;
  }
}
