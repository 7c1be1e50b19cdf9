/** The solver's word on the step on show: in how many arrangements of the unknown cards it wins. */

import { SETS } from "../games/spider/rules.js";
import { button, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { Problem } from "../site/problem.js";
import { figure, phrase } from "../site/words.js";
import { ask, refusalOf } from "./asking.js";
import { writePosition } from "./links.js";

/** @typedef {{outcome: string, arrangements: number, won: number, impossible: number, complete: boolean, moves: string[]}} Count */

export class Arrangements {
  /** What is shown for each position that was asked about. @type {Map<string, Node>} */
  #answers = new Map();
  #answer = element("div", { role: "status" });
  #ask = button(phrase("Can it be won from here?"), () => this.#count());
  node = element("div", { id: "arrangements" }, row(this.#ask), this.#answer);

  /** @param {import("../replay/viewer.js").Viewer} viewer @param {import("./spider-tree.js").SpiderTree} tree */
  constructor(viewer, tree) {
    this.viewer = viewer;
    this.tree = tree;
  }

  update() {
    const { step } = this.viewer;
    this.node.hidden = Boolean(this.tree.placeAwaited(step)) || step.table.sets.length === SETS;
    const answer = this.#answers.get(`${writePosition(this.tree.positionAt(step))}`);
    if (answer !== this.#answer.firstChild) this.#answer.replaceChildren(answer ?? "");
  }

  async #count() {
    const position = this.tree.positionAt(this.viewer.step);
    /** @param {Node} answer */
    const show = (answer) => {
      this.#answers.set(writePosition(position), answer);
      this.update();
      this.#answer.scrollIntoView({ block: "nearest" });
    };
    const wait = (why = phrase("The solver is searching…")) =>
      show(element("p", { class: "muted" }, why));
    wait();
    try {
      show(this.#tell(await ask("arrangements", position, wait)));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      show(refusalOf(error, () => this.#count()));
    }
  }

  /** @param {Count} count */
  #tell(count) {
    const { viewer } = this;
    const watch = () =>
      viewer.propose(viewer.step, {
        moves: count.moves,
        caption: (facts) => phrase("The solver's line: move {move} of {length}.", facts),
      });
    return element(
      "div",
      { class: "stack" },
      element("p", {}, count.complete && count.arrangements === 1 ? ofOne(count) : ofMany(count)),
      element(
        "p",
        { class: "muted" },
        phrase("The solver sees the hidden cards. A player, who cannot, wins less often."),
      ),
      count.moves.length > 0 && row(button(phrase("Step through a winning line"), watch)),
    );
  }
}

/** @param {Count} count */
function ofOne({ won, impossible }) {
  if (won) return phrase("Yes: the solver wins from here.");
  return impossible ? phrase("No: it is proved lost.") : phrase("The solver is not sure.");
}

/** @param {Count} count */
function ofMany({ arrangements, won, impossible, complete }) {
  const facts = { won: figure(won), tried: figure(arrangements) };
  const unsure = arrangements - won - impossible;
  return [
    complete
      ? phrase("The solver wins {won} of all {tried} arrangements of the unknown cards.", facts)
      : phrase("The solver wins {won} of {tried} random arrangements of the unknown cards.", facts),
    impossible > 0 && phrase("Proved lost: {figure}.", { figure: figure(impossible) }),
    unsure > 0 && phrase("Not sure: {figure}.", { figure: figure(unsure) }),
  ]
    .filter(Boolean)
    .join(" ");
}
