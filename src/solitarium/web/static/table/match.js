/**
 * One game in progress. An action counts here at once and is sent behind, in a batch with its turn,
 * so that it is safe to send again. Actions that wait are kept in storage.
 */

import { api, Problem } from "../site/api.js";
import { recall, remember } from "../site/storage.js";
import { foresee, isMove, stride } from "./prediction.js";

/**
 * @typedef {object} Game as the API gives it
 * @property {string} id
 * @property {string} game
 * @property {number} level
 * @property {"shuffled" | "daily" | "chosen"} kind
 * @property {string | null} number
 * @property {string | null} day
 * @property {number} turn
 * @property {"playing" | "won" | "lost" | "skipped"} status
 * @property {boolean} assisted
 * @property {number} score
 * @property {number} moves
 * @property {number} seconds
 * @property {boolean} started
 * @property {boolean} paused
 * @property {number} undos
 * @property {number} redos
 * @property {import("./board.js").Table} table
 *
 * @typedef {object} Watcher
 * @property {(change: import("./board.js").Change) => void} changed
 * @property {(problem: Problem) => void} refused
 */

const PATIENCE = 8000;
/** Milliseconds that an action may wait for others, if the table needs no answer to it. */
const BATCH_DELAY = 4000;
const BATCH_SIZE = 200;
const RETRY_DELAYS = [300, 1000, 2000, 4000];

export class Match {
  /** @type {{action: string, turn: number, seconds?: number}[]} */
  pending;
  /** The line as the player sees it, with the pending actions taken. @type {import("./prediction.js").Line} */
  line;
  isOffline = false;
  #confirmed;
  #isPaused;
  #isStale = false;
  #isLeft = false;
  /** The actions before this turn are to be sent now. */
  #due = 0;
  #timer = 0;
  #clock = { seconds: 0, since: 0 };
  /** @type {Promise<void> | null} */
  #sending = null;
  #retryNow = () => {};

  /** @param {Game} game @param {import("./board.js").Board} board @param {Watcher} watcher */
  constructor(game, board, watcher) {
    /** As the server last told it. @type {Game} */
    this.game = game;
    this.board = board;
    this.watcher = watcher;
    this.pending = recall(`pending.${game.id}`) ?? [];
    this.#isPaused = game.paused;
    this.line = this.#confirmed = { undos: 0, redos: 0, steps: new Map() };
    this.#accept(game);
  }

  /** The step that the player is at, unless the server has yet to say what it is. */
  get step() {
    return this.line.steps.get(this.line.undos);
  }

  get isOpen() {
    return this.game.status === "playing" && this.pending.at(-1)?.action !== "resign";
  }

  get isStarted() {
    return this.game.started || this.pending.length > 0;
  }

  get seconds() {
    const { seconds, since } = this.#clock;
    const isRunning = this.isStarted && this.isOpen && !this.#isPaused;
    return seconds + (isRunning ? (performance.now() - since) / 1000 : 0);
  }

  /** @param {string} action */
  act(action) {
    const far = stride(action);
    if (!this.isOpen || far < -this.line.undos || far > this.line.redos) return;
    this.#setClock(this.seconds);
    const turn = Math.max(this.game.turn, (this.pending.at(-1)?.turn ?? -1) + 1);
    this.pending.push({ action, turn, seconds: Math.round(this.seconds * 1000) / 1000 });
    this.line = foresee(this.line, action, this.board);
    const canWait = turn > 0 && (far ? this.step : isMove(action) && this.step?.canWait);
    this.watcher.changed({ move: isMove(action) ? action : far === 1 ? this.step?.move : null });
    this.#store();
    if (canWait) this.#timer ||= setTimeout(() => this.send(), BATCH_DELAY);
    else this.send();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.#setClock(this.seconds);
    this.#isPaused = isPaused;
    // The page may be closing, with no time to wait for the request under way.
    if (isPaused && (this.#sending || this.pending.length)) {
      const pause = { paused: true, seconds: this.seconds };
      if (!this.pending.length) this.#call("POST", "/pause", pause).catch(() => {});
      else this.#call("POST", "/actions", { ...this.#batch(), pause }).catch(() => {});
    }
    this.send();
  }

  /** Ask again how the game stands, as another tab or device may have played. */
  refresh() {
    this.#isStale = true;
    return this.send();
  }

  /** Send whatever waits. Resolves when the server has it all. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#due = (this.pending.at(-1)?.turn ?? -1) + 1;
    this.#retryNow();
    this.#sending ??= this.#drain().finally(() => {
      this.#sending = null;
      if (this.#nextErrand()) this.send();
    });
    return this.#sending;
  }

  /** Stop the clock, and tell the watcher no more. Actions that wait are still sent. */
  leave() {
    this.watcher = { changed() {}, refused() {} };
    this.#isLeft = true;
    this.pause(true);
  }

  /** Every step that undo and redo can reach. @returns {Promise<import("./prediction.js").Step[]>} */
  async wholeLine() {
    const { turn } = this.game;
    const steps = await this.#call("GET", "/line");
    if (turn === this.game.turn && steps.length === this.game.undos + this.game.redos + 1) {
      this.#confirmed.steps = new Map(steps.entries());
      this.#foreseePending();
    }
    return steps;
  }

  async #drain() {
    let failures = 0;
    for (let errand = this.#nextErrand(); errand; errand = this.#nextErrand()) {
      try {
        await errand();
        failures = 0;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        failures = error.isPassing ? failures + 1 : 0;
        if (!error.isPassing) this.#giveUp(error);
      }
      this.isOffline = failures > 0;
      this.watcher.changed({ revised: true });
      if (failures) {
        await new Promise((wake) => {
          this.#retryNow = () => wake(null);
          setTimeout(wake, RETRY_DELAYS[failures - 1] ?? RETRY_DELAYS.at(-1));
        });
      }
    }
  }

  /** @returns {(() => Promise<unknown>) | null} */
  #nextErrand() {
    const { game, pending } = this;
    if (pending.length) {
      if (pending[0].turn >= this.#due) return null;
      return async () => {
        const batch = this.#batch();
        const after = await this.#call("POST", "/actions", batch);
        this.#accept(after, pending.splice(0, batch.actions.length));
      };
    }
    if (this.#isStale) {
      return async () => {
        const now = await this.#call("GET", "");
        this.#isStale = false;
        this.#accept(now);
      };
    }
    if (game.status !== "playing") return null;
    if (game.started && game.paused !== this.#isPaused) {
      return async () =>
        this.#accept(
          await this.#call("POST", "/pause", { paused: this.#isPaused, seconds: this.seconds }),
        );
    }
    const { undos, redos, steps } = this.#confirmed;
    const lacksNeighbour = (undos && !steps.has(undos - 1)) || (redos && !steps.has(undos + 1));
    if (!lacksNeighbour || this.#isLeft) return null;
    return async () => {
      const { length } = await this.wholeLine();
      this.#isStale ||= length !== undos + redos + 1;
    };
  }

  #batch() {
    const sent = this.pending.slice(0, BATCH_SIZE);
    const seconds = sent.every((one) => "seconds" in one) ? sent.map((one) => one.seconds) : [];
    const ago = Math.max(this.seconds - (seconds.at(-1) ?? 0), 0);
    return {
      turn: sent[0]?.turn,
      actions: sent.map((one) => one.action),
      seconds,
      ago,
      legal: false,
    };
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  #call(method, path, body) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE);
    const options = { keepalive: method === "POST", signal: patience.signal };
    return api(method, `/games/${this.game.id}${path}`, body, options);
  }

  /** Take the server's word. @param {Game} game @param {{action: string, turn: number}[]} [sent] */
  #accept(game, sent = []) {
    const isNext = sent[0]?.turn === this.game.turn && game.turn === this.game.turn + sent.length;
    let steps = game.turn === this.game.turn ? this.#confirmed.steps : new Map();
    if (isNext) {
      const reached = sent.reduce(
        (line, one) => foresee(line, one.action, this.board),
        this.#confirmed,
      );
      steps = new Map([...reached.steps].filter(([, step]) => !step.isPartial));
    }
    const { table, score, moves, undos, redos } = game;
    const last = isNext ? sent[sent.length - 1].action : "resign";
    const move = isMove(last) ? last : (steps.get(undos)?.move ?? null);
    this.#confirmed = { undos, redos, steps: steps.set(undos, { move, table, score, moves }) };
    // Small differences are the network's delay, and following them would make the clock stutter.
    const shown = this.seconds;
    this.game = game;
    this.#setClock(this.isOpen && Math.abs(shown - game.seconds) < 1 ? shown : game.seconds);
    this.#foreseePending();
    this.#store();
  }

  #foreseePending() {
    this.line = this.pending
      .filter(({ turn }) => turn >= this.game.turn)
      .reduce((line, { action }) => foresee(line, action, this.board), this.#confirmed);
  }

  /** What was played after a refused action rested on it, and goes too. @param {Problem} problem */
  #giveUp(problem) {
    const canRecover = this.pending.length > 0 && [409, 422].includes(problem.status);
    this.pending = [];
    this.#isStale = canRecover;
    if (!canRecover) this.game = { ...this.game, status: "skipped" };
    this.#foreseePending();
    this.#store();
    this.watcher.refused(problem);
  }

  /** @param {number} seconds */
  #setClock(seconds) {
    this.#clock = { seconds, since: performance.now() };
  }

  #store() {
    remember(`pending.${this.game.id}`, this.pending.length ? this.pending : null);
    if (!this.#isLeft) remember(`last.${this.game.game}`, this.game);
  }
}
