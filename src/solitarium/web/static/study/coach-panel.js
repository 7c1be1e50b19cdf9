/** The coach's chance, its plans, and its verdict on the last move. */

import { fromView, play, SETS } from "../games/spider/rules.js";
import { percent } from "../replay/chart.js";
import { coachLine, signed } from "../replay/coach.js";
import { element, icon } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { counted, phrase } from "../site/words.js";
import { announce } from "../table/notices.js";
import { refusalOf } from "./asking.js";
import { moveLabel } from "./labels.js";

/**
 * @typedef {import("./opinions.js").Plan} Plan
 * @typedef {import("../replay/tree.js").Step} Step
 */

const MOVES_SHOWN = 4;
const GRADES = {
  best: phrase("Best"),
  good: phrase("Good"),
  inaccuracy: phrase("Inaccuracy"),
  mistake: phrase("Mistake"),
  blunder: phrase("Blunder"),
};

export class CoachPanel {
  #figure = element("strong");
  #meaning = element("h2", {}, phrase("The coach"));
  #bar = element("span");
  #verdict = element("p", { id: "verdict", role: "status" });
  #plans = element("div", { id: "plans" });
  #next = element(
    "button",
    { class: "primary", "data-repeats": true, click: () => this.playNext() },
    icon("coach"),
    phrase("Play its move"),
  );
  /** The plan that the player last took up. @type {Plan | null} */
  #chosen = null;
  /** What `#plans` shows. @type {unknown} */
  #shown;

  /**
   * @param {import("../replay/viewer.js").Viewer} viewer @param {import("./spider-tree.js").SpiderTree} tree
   * @param {import("./opinions.js").Opinions} opinions @param {HTMLElement} answers what came at this step
   */
  constructor(viewer, tree, opinions, answers) {
    this.viewer = viewer;
    this.tree = tree;
    this.opinions = opinions;
    this.node = element(
      "section",
      { id: "coach", class: "box" },
      element("header", {}, this.#figure, this.#meaning, this.#next),
      element("div", { class: "chance" }, this.#bar),
      this.#verdict,
      this.#plans,
      answers,
    );
    opinions.addEventListener("change", () => this.#draw());
  }

  /** Ask about the step on show. Along a plan there is nothing new to ask. */
  update() {
    const { step, made } = this.viewer;
    const isOn = preference("studyCoach", true) && !this.tree.placeAwaited(step);
    const wantsPlans = isOn && !this.#followed && step.table.sets.length < SETS;
    this.opinions.want([
      ...(wantsPlans ? [{ step }] : []),
      ...(isOn && step.parent && !made ? [{ step: step.parent, move: step.move }] : []),
    ]);
    this.#draw();
  }

  /** Make the next move of the plan that is being followed, or the first of the best. */
  playNext() {
    const { viewer } = this;
    const best = this.opinions.plansAt(viewer.step)?.plans[0];
    if (this.#followed) viewer.go(viewer.index + 1);
    else if (best && preference("studyCoach", true)) this.#follow(best);
  }

  /** The plan whose next move is on the board. */
  get #followed() {
    const { aside, made } = this.viewer;
    const plan = this.#chosen;
    return plan &&
      plan.moves === aside?.moves &&
      made !== null &&
      made > 0 &&
      made < plan.moves.length
      ? plan
      : null;
  }

  /** @param {Plan} plan */
  #follow(plan) {
    const { viewer } = this;
    this.#chosen = plan;
    viewer.propose(viewer.step, coachLine(plan.moves));
    viewer.go(viewer.index + 1);
  }

  #draw() {
    const { viewer, opinions, node } = this;
    const { step, made, aside } = viewer;
    const isOn = preference("studyCoach", true);
    node.classList.toggle("off", !isOn);
    node.hidden = Boolean(this.tree.placeAwaited(step));
    if (node.hidden) return;
    const followed = this.#followed;
    const told = opinions.plansAt(step);
    const isWon = step.table.sets.length === SETS;
    const chance = isWon ? 1 : (followed ?? told)?.chance;
    this.#figure.textContent = chance === undefined ? "…" : percent(chance);
    if (chance !== undefined) this.#bar.style.width = `${100 * chance}%`;
    if (told) {
      this.#meaning.textContent = told.calibrated
        ? phrase("The coach's chance")
        : phrase("The coach's rating");
    }
    this.#next.ariaDisabled = `${!followed && !told?.plans.length}`;
    this.#drawVerdict();
    if (!viewer.pointed.length)
      viewer.board.point((isOn && told?.plans[0]?.moves.slice(0, 1)) || []);

    const waiting = opinions.whyWaiting || phrase("The coach is thinking…");
    const shown = isWon
      ? phrase("Won")
      : followed
        ? `${made}`
        : (opinions.problem ?? told ?? waiting);
    if (shown === this.#shown && !followed) return;
    this.#shown = shown;
    const hadFocus = this.#plans.contains(document.activeElement);
    if (followed && aside) this.#drawFollowed(followed, viewer.index - aside.start);
    else if (opinions.problem) this.#fill(refusalOf(opinions.problem, () => this.update()));
    else if (told?.plans.length) this.#drawPlans(told.plans);
    else this.#fill(element("p", { class: "muted" }, told?.reason ?? `${shown}`));
    if (hadFocus) this.#next.focus({ preventScroll: true });
  }

  #drawVerdict() {
    const { step, made } = this.viewer;
    const verdict = made ? undefined : this.opinions.verdictOn(step);
    // Without this, a chance that has risen would seem to deny the cost.
    const told = this.tree.placesShown(step).length ? this.opinions.plansAt(step) : undefined;
    const luck = told && verdict && signed(told.chance - verdict.chance);
    const parts =
      verdict && step.parent
        ? [
            element("strong", { "data-grade": verdict.grade }, GRADES[verdict.grade]),
            " ",
            moveLabel(step.move, step.parent.table),
            ` ${verdict.reason} ${costInWords(verdict.cost)}`,
            luck ? ` ${phrase("Luck: {change}", { change: luck })}.` : "",
          ]
        : [];
    // A screen reader speaks it whenever it is replaced.
    if (element("p", {}, ...parts).textContent !== this.#verdict.textContent)
      this.#verdict.replaceChildren(...parts);
  }

  /** @param {Plan[]} plans */
  #drawPlans(plans) {
    const { board, step } = this.viewer;
    const unpoint = () => {
      if (this.viewer.step === step)
        board.point(this.viewer.pointed.length ? this.viewer.pointed : plans[0].moves.slice(0, 1));
    };
    const items = plans.map((plan) => {
      const point = () => board.point(plan.moves);
      const listeners = { pointerenter: point, focus: point, pointerleave: unpoint, blur: unpoint };
      return element(
        "li",
        {},
        element(
          "button",
          { ...listeners, class: "plan", click: () => this.#follow(plan) },
          element("strong", {}, percent(plan.chance)),
          element("span", {}, plan.reason),
          movesOf(plan.moves, step, plan === plans[0] ? [] : plans[0].moves),
        ),
      );
    });
    this.#fill(element("ol", { "aria-label": phrase("The coach's plans") }, ...items));
    announce(`${this.#meaning.textContent}: ${percent(plans[0].chance)}. ${plans[0].reason}`);
  }

  /** @param {Plan} plan @param {number} made */
  #drawFollowed({ moves, stages }, made) {
    const { viewer } = this;
    const reasons = stages.flatMap((stage) => stage.moves.map(() => stage.reason));
    const end = viewer.index + moves.length - made;
    this.#fill(
      element("p", {}, element("strong", {}, reasons[made])),
      movesOf(moves.slice(made), viewer.step),
      element(
        "div",
        { class: "row" },
        element("button", { click: () => viewer.go(end) }, phrase("Play the rest")),
        element("button", { click: () => viewer.show(viewer.step) }, phrase("Other plans")),
      ),
    );
  }

  /** @param {Node[]} content */
  #fill(...content) {
    this.#plans.replaceChildren(...content);
  }
}

/**
 * A few of a line's moves, and how many more there are. If they would be another line's too, they
 * start where the two part.
 * @param {string[]} moves @param {Step} step @param {string[]} [other]
 */
function movesOf(moves, { table }, other = []) {
  const parting = moves.findIndex((move, at) => move !== other[at]);
  const first = parting < MOVES_SHOWN ? 0 : parting;
  const labels = moves.slice(0, first + MOVES_SHOWN).flatMap((move, at) => {
    const label = moveLabel(move, table);
    table = play(fromView(table), move).position.table;
    return at < first ? [] : [label, " "];
  });
  const more = moves.length - first - MOVES_SHOWN;
  return element("span", { class: "line" }, first > 0 && "… ", ...labels, more > 0 && `+${more}`);
}

/** @param {number} cost */
function costInWords(cost) {
  const points = Math.round(100 * cost);
  if (!points) return cost ? phrase("It costs under one percentage point.") : "";
  return counted("It costs one percentage point.", "It costs {count} percentage points.", points);
}
