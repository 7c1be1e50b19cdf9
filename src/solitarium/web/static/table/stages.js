/** A hint, shown one stage at a time: first where to look, and on request the moves. */

import { button } from "../site/dialogs.js";
import { phrase, unbroken } from "../site/words.js";
import { playOut, showPlayer } from "./autoplay.js";
import { announce, showPanel } from "./notices.js";

/**
 * @typedef {import("./shell.js").Shell} Shell
 * @typedef {{moves: string[], reason: string, columns?: number[]}} Stage
 */

export class StagedHint {
  #shell;
  #signal;
  /** The first has lost the moves that were made. @type {Stage[]} */
  #stages;
  #count;
  #showsMoves = false;
  /** Those still to give. The first is on the table. */
  #clues;

  /** It follows the player until `signal` ends it. @param {Shell} shell @param {AbortSignal} signal @param {Stage[]} stages
   * @param {import("./board.js").Clue[]} clues */
  constructor(shell, signal, stages, clues = []) {
    this.#clues = clues;
    this.#shell = shell;
    this.#signal = signal;
    this.#stages = stages.map((stage) => ({ ...stage, moves: [...stage.moves] }));
    this.#count = stages.length;
    shell.addEventListener("action", (event) => this.#follow(event), { signal });
    this.#beginStage();
  }

  get isShown() {
    return !this.#signal.aborted;
  }

  tellMore() {
    this.#clues.shift();
    if (this.#clues.length) this.#giveClue();
    else this.#showMoves();
  }

  #giveClue() {
    const [{ text, spoken, next, show }] = this.#clues;
    showPanel(text, [button(next, () => this.tellMore(), true)], () => this.#shell.interrupt());
    if (spoken) announce(spoken);
    show();
  }

  #showMoves() {
    this.#showsMoves = true;
    const playNext = () => this.#shell.act(this.#stages[0].moves[0]);
    this.#tell(button(phrase("Play one move"), playNext, true), this.#playAll);
    this.#point();
  }

  #playAll = button("", async () => {
    const shell = this.#shell;
    const signal = shell.begin();
    const message = showPlayer(shell, signal, this.#stages[0].reason);
    for (const { moves, reason } of this.#stages) {
      if (signal.aborted) return;
      message.textContent = unbroken(reason);
      await playOut(shell, signal, moves);
    }
    if (!signal.aborted) shell.interrupt();
  });

  #beginStage() {
    if (!this.isShown) return;
    if (this.#clues.length) return this.#giveClue();
    if (!this.#stages[0].columns?.length) return this.#showMoves();
    this.#showsMoves = false;
    this.#tell(button(phrase("Show the moves"), () => this.#showMoves(), true));
    this.#point();
  }

  /** @param {Node[]} controls */
  #tell(...controls) {
    const [{ reason }] = this.#stages;
    const facts = { stage: this.#count - this.#stages.length + 1, last: this.#count, reason };
    const text = this.#count > 1 ? phrase("{stage} of {last}: {reason}", facts) : reason;
    showPanel(text, controls, () => this.#shell.interrupt());
  }

  #point() {
    if (!this.isShown) return;
    const { board, match } = this.#shell;
    const [{ moves, columns }] = this.#stages;
    if (this.#clues.length) return this.#clues[0].show();
    if (!this.#showsMoves) return board.point([], columns);
    const count = this.#stages.flatMap((stage) => stage.moves).length;
    this.#playAll.textContent = phrase("Play all {count}", { count });
    this.#playAll.hidden = count < 2;
    board.point(moves);
    announce(board.describe(moves[0], match.step?.table));
  }

  /** Stay on the table if the move is the hinted one, and more are to come. @param {Event} event */
  #follow(event) {
    const [{ moves }] = this.#stages;
    if (/** @type {CustomEvent} */ (event).detail !== moves.shift()) return;
    if (!moves.length) this.#stages.shift();
    if (!this.#stages.length) return;
    event.preventDefault();
    queueMicrotask(() => (moves.length ? this.#point() : this.#beginStage()));
  }
}
