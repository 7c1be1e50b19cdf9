/**
 * One game on the table. An action is judged and saved here at once, and sent behind in a batch.
 * The saved game is what counts, so this follows whatever another tab or a reply does to it.
 */

import { Problem, signedOut } from "../site/api.js";
import { call, checkOwner, fetchGame, keepCards } from "../site/fetching.js";
import { isOwn, isUnsent, load, nextTurn, save, savedFrom } from "../site/saved-games.js";
import { sendNext } from "../site/sending.js";
import { isUnstored, storage } from "../site/storage.js";
import { onTable, sync } from "../site/syncing.js";
import { phrase } from "../site/words.js";
import { isMove, PredictedGame, REACH, stride } from "./prediction.js";
import { loadRules } from "./rules.js";

/**
 * @typedef {object} Game as the API gives it
 * @property {string} id
 * @property {string} game
 * @property {number} level
 * @property {"shuffled" | "daily" | "chosen" | "room"} kind
 * @property {{waiting: boolean, closed: boolean, time_up: boolean, forbidden: string[]} | null} [room]
 * @property {string | null} number
 * @property {string | null} day
 * @property {number | null} [goal] of a short game
 * @property {boolean} synced it was begun on a device, so no new game ends it
 * @property {boolean} [study] it was taken up from a replay, and only another such ends it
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
 *
 * @typedef {import("../site/saved-games.js").Saved} Saved
 * @typedef {import("./whole-game.js").WholeGame} WholeGame
 */

/** In place of a level, for a game dealt from a deck that a player made. */
export const OWN_DECK = 0;

/** Milliseconds that an action may wait for others, if the table needs no answer to it. */
const BATCH_DELAY = 5000;
const RETRY_DELAYS = [300, 1000, 2000, 4000];

/** What `prepare` loaded for the next match. @type {{rules: import("./rules.js").Rules, whole?: WholeGame, isStale: boolean}} */
let prepared;

/** Load what a match needs in order to start at once. @param {Game} game @param {boolean} isStale whether the server may know more */
export async function prepare(game, isStale) {
  prepared = { rules: await loadRules(game.game), whole: await loadWhole(game.id), isStale };
  return game;
}

/** @param {string} id */
async function loadWhole(id) {
  const saved = load(id);
  // If the code cannot be fetched, the game is played as one whose cards are on the server.
  const loaded = saved?.cards && (await import("./whole-game.js").catch(() => null));
  return loaded ? loaded.WholeGame.of(saved).catch(() => undefined) : undefined;
}

export class Match {
  /** As it stands with the waiting actions taken. @type {Game} */
  game;
  /** Why the server cannot be given the game just now. @type {Problem | null} */
  trouble = null;
  #saved;
  #predicted;
  #whole;
  /** @type {PredictedGame | WholeGame} */
  #course;
  #isPaused;
  #isStale = prepared.isStale;
  #isLeft = false;
  /** The turns from which the cards, and the steps near by, may be asked for again. */
  #askFrom = { cards: 0, steps: 0 };
  #clock = { seconds: 0, since: 0 };
  /** The actions before this turn are to be sent now. */
  #due = 0;
  #failures = 0;
  #timer = 0;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** How the next change is to be shown. @type {import("./board.js").Change | null} */
  #change = null;

  /** @param {Game} game one that has been through `prepare` @param {Watcher} watcher */
  constructor(game, watcher) {
    this.game = game;
    this.watcher = watcher;
    this.#saved = { ...(load(game.id) ?? savedFrom(game)), opened: Date.now() };
    save(this.#saved);
    this.#whole = prepared.whole;
    this.#course = this.#predicted = new PredictedGame(prepared.rules, game.id);
    this.#isPaused = this.#saved.paused;
    this.#setClock(this.#saved.seconds);
    this.#derive(false);
    onTable.add(game.id);
    storage.addEventListener("change", this.#onStored);
  }

  /** The actions that the server has yet to accept. */
  get pending() {
    return this.#saved.pending;
  }

  get line() {
    return this.#course.line;
  }

  /** The step that the player is at, unless the server has yet to say what it is. */
  get step() {
    return this.line.steps.get(this.line.undos);
  }

  get isOpen() {
    return this.game.status === "playing" && !this.step?.isWon;
  }

  get isStarted() {
    return this.game.started;
  }

  get isOffline() {
    return this.trouble !== null;
  }

  /** Whether the server has every action, and has been heard on how the game stands. */
  get isSettled() {
    return !this.pending.length && (this.isOffline || !this.#sending);
  }

  /** Whether `game` is complete. If not, the server has yet to name a card or confirm a win. */
  get isJudged() {
    const { step, pending, game } = this;
    if (!pending.length || game.status !== "playing") return true;
    return Boolean(step && !step.lacksCard && !step.isWon);
  }

  get seconds() {
    const { seconds, since } = this.#clock;
    const isRunning = this.isStarted && this.isOpen && !this.#isPaused;
    return seconds + (isRunning ? (performance.now() - since) / 1000 : 0);
  }

  /** Whether the game's room, if any, allows a kind of help. @param {string} help */
  allows(help) {
    return !this.game.room?.forbidden.includes(help);
  }

  /** @param {string} action */
  act(action) {
    const { turn } = this.game;
    this.#follow();
    const far = stride(action);
    if (!this.isOpen || far < -this.line.undos || far > this.line.redos) return;
    let judged;
    try {
      if (turn !== this.game.turn) throw movedOn();
      judged = this.#judge(action);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.watcher.changed({ revised: true });
      return this.watcher.refused(error);
    }
    const seconds = Math.round(this.seconds * 1000) / 1000;
    this.#setClock(seconds);
    const redone = far === 1 ? this.line.steps.get(this.line.undos + 1)?.move : null;
    this.#change = { move: isMove(action) ? action : redone };
    const pending = [...this.pending, /** @type {[string, number]} */ ([judged.logged, seconds])];
    const { isOver } = judged;
    save({ ...this.#saved, pending, isOver, seconds, paused: this.#isPaused, played: Date.now() });
    // What storage will not keep must not wait, nor what a room's board shows.
    const isUrgent = turn === 0 || this.game.room || isUnstored(`game.${this.game.id}`);
    if (!judged.canWait || isUrgent) this.send();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.#setClock(this.seconds);
    // A tab that was already hidden must not stop the clock of the one that is being played.
    const mayChange = !(isPaused && this.#isPaused) && isOwn(this.#saved);
    this.#isPaused = isPaused;
    this.#follow();
    if (mayChange && this.isStarted && this.isOpen && isPaused !== this.#saved.paused) {
      save({ ...this.#saved, seconds: this.seconds, paused: isPaused, isClockSent: false });
    }
    if (isPaused) this.#storeSteps();
    // The page may be closing, with no time to wait for the request under way.
    if (isPaused && this.#sending) sendNext(this.game.id).catch(() => {});
    this.send();
  }

  /** Ask again how the game stands, as another device may have played. */
  refresh() {
    this.#isStale = true;
    return this.send();
  }

  /** Send whatever waits. Resolves when the server has it all, or the try has failed. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#due = nextTurn(this.#saved);
    this.#sending ??= Promise.resolve().then(() => this.#drain());
    return this.#sending;
  }

  /** Come before any question about the game. Throws a `Problem` unless the server has all of it. */
  async flush() {
    if (this.#saved.isNew) save({ ...this.#saved, isClockSent: false });
    const sending = this.send();
    if (!this.trouble) await sending;
    if (this.trouble) throw this.trouble;
  }

  /** Stop the clock, and tell the watcher no more. Actions that wait are still sent. */
  leave() {
    this.watcher = { changed() {}, refused() {} };
    this.pause(true);
    this.#isLeft = true;
    storage.removeEventListener("change", this.#onStored);
    onTable.delete(this.game.id);
    clearTimeout(this.#timer);
    sync();
  }

  /** Every step that undo and redo can reach. @returns {Promise<import("./prediction.js").Step[]>} */
  async wholeLine() {
    const indices = () => [...Array(this.line.undos + this.line.redos + 1).keys()];
    const isKnown = (/** @type {number} */ at) => this.line.steps.get(at)?.move || at === 0;
    if (!indices().every((at) => this.line.steps.has(at) && isKnown(at))) {
      await this.flush();
      await this.#fetchSteps(0, Number.POSITIVE_INFINITY);
    }
    const steps = indices().flatMap((at) => this.line.steps.get(at) ?? []);
    if (steps.length < indices().length) throw movedOn();
    return steps;
  }

  /** Throws the rules' refusal, or says that the action must wait for a connection. @param {string} action */
  #judge(action) {
    const { step, line, isOffline } = this;
    if (!isMove(action)) {
      if ((action === "restart" || stride(action) < 0) && !this.allows("undo"))
        throw new Problem(403, { detail: phrase("This room allows no undo or restart.") });
      const target = action === "restart" ? 0 : line.undos + stride(action);
      const isKnown = action === "resign" || line.steps.has(target);
      if (isOffline && !isKnown) throw needsConnection();
      return {
        logged: action,
        canWait: isKnown && stride(action) !== 0,
        isOver: action === "resign",
      };
    }
    let played = null;
    try {
      played = this.#course.play(action);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "card_unseen")) throw error;
    }
    // Otherwise one row after another could be dealt face down.
    if (isOffline && (!played || (played.showsCard && step?.lacksCard))) throw needsConnection();
    const isOver = played !== null && this.#course.rules.isWon(played.position);
    return { logged: played?.move ?? action, canWait: played?.needsServer === false, isOver };
  }

  /** @param {Event} event */
  #onStored = (event) => {
    if (/** @type {CustomEvent} */ (event).detail === `game.${this.game.id}`) this.#follow();
  };

  /** Take in the game as it is saved now. */
  #follow() {
    const before = this.#saved;
    const saved = load(this.game.id);
    if (!saved || JSON.stringify(saved) === JSON.stringify(before)) return;
    // Another tab wrote at the same moment as this one, and had not seen its latest actions.
    const kept = nextTurn(saved) - before.turn;
    if (saved.cuts === before.cuts && kept >= 0 && kept < before.pending.length) {
      return save({ ...saved, pending: [...saved.pending, ...before.pending.slice(kept)] });
    }
    const { seconds, game } = this;
    this.#saved = saved;
    this.#derive(saved.cuts !== before.cuts);
    // Small differences are the network's delay, and following them would make the clock stutter.
    const differs = saved.seconds !== before.seconds && Math.abs(seconds - saved.seconds) >= 1;
    this.#setClock(differs || !this.isOpen ? saved.seconds : seconds);
    if (nextTurn(saved) > this.#due && saved.pending.length)
      this.#timer ||= setTimeout(() => this.send(), BATCH_DELAY);
    const revised = game.turn === this.game.turn && saved.cuts === before.cuts;
    const change = this.#change ?? { revised };
    this.#change = null;
    this.watcher.changed(change);
  }

  /** @param {boolean} wasCut */
  #derive(wasCut) {
    const saved = this.#saved;
    const { game, pending, cards, turn } = saved;
    if (wasCut) this.#askFrom = { cards: 0, steps: 0 };
    this.#course = this.#whole && cards?.log.length === turn ? this.#whole : this.#predicted;
    try {
      this.#course.follow(saved, wasCut);
    } catch (error) {
      // The saved actions do not fit the saved cards. The server will name the first that is wrong.
      if (!(error instanceof Problem)) throw error;
      this.#whole = undefined;
      this.#course = this.#predicted;
      this.#course.follow(saved, true);
    }
    const actions = pending.map(([action]) => action);
    const { table, score, moves, isWon } = this.step ?? { ...game, isWon: false };
    const started = game.started || actions.some(isMove);
    let status = pending.length ? "playing" : game.status;
    if (actions.at(-1) === "resign") status = started ? "lost" : "skipped";
    else if (isWon && this.#course === this.#whole) status = "won";
    this.game = {
      ...game,
      ...{ table, score, moves, started, undos: this.line.undos, redos: this.line.redos },
      turn: nextTurn(saved),
      status: /** @type {Game["status"]} */ (status),
      assisted: game.assisted || actions.some((one) => one === "restart" || stride(one) < 0),
      seconds: saved.seconds,
    };
  }

  async #drain() {
    try {
      for (let errand = this.#nextErrand(); errand; errand = this.#nextErrand()) {
        await errand();
        if (this.trouble) sync();
        this.trouble = null;
        this.#failures = 0;
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.trouble = error;
      // Whatever was tried, the next try asks again whether the server answers.
      this.#isStale = true;
      clearTimeout(this.#timer);
      const delay = RETRY_DELAYS[this.#failures++] ?? RETRY_DELAYS.at(-1);
      this.#timer = error.isPassing && !this.#isLeft ? setTimeout(() => this.send(), delay) : 0;
    } finally {
      this.#sending = null;
    }
    if (this.#isPaused || this.#failures === 1) this.#storeSteps();
    this.watcher.changed({ revised: true });
  }

  /** @returns {(() => Promise<unknown>) | null} */
  #nextErrand() {
    const { id } = this.game;
    const saved = this.#saved;
    if (this.#isLeft) return null;
    if (isUnsent(saved)) {
      if (saved.pending.length && saved.turn >= this.#due) return null;
      return async () => {
        this.#keepSaved();
        await sendNext(id, this.seconds);
        this.#follow();
      };
    }
    if (this.#isStale) return () => this.#fetchGame();
    if (saved.isNew || !this.isOpen || this.#course === this.#whole) return null;
    const { turn, kind, undos } = this.game;
    if (kind === "chosen" && turn >= this.#askFrom.cards) return () => this.#fetchCards();
    if (!this.#predicted.lacksNeighbour || turn < this.#askFrom.steps) return null;
    return async () => {
      await this.#fetchSteps(Math.max(undos - REACH, 0), undos + 1);
      this.#askFrom.steps = turn + 1;
    };
  }

  async #fetchGame() {
    const { id } = this.game;
    this.#keepSaved();
    this.#isStale = false;
    if (this.#saved.isNew) return checkOwner(id);
    await fetchGame(id).catch(async (problem) => {
      if (problem.status === 404) await checkOwner(id);
      throw problem;
    });
    // Another tab, or this one before a reload, may have stopped the clock.
    if (!this.#isPaused && this.#saved.paused) this.pause(false);
  }

  async #fetchCards() {
    const { id, turn } = this.game;
    if (await keepCards(id)) this.#whole ??= await loadWhole(id);
    this.#derive(false);
    this.#askFrom.cards = this.#whole ? turn + 1 : Number.POSITIVE_INFINITY;
  }

  /** @param {number} first @param {number} last */
  async #fetchSteps(first, last) {
    const { id, turn, undos, redos } = this.#saved.game;
    /** @type {import("./prediction.js").Step[]} */
    const steps = [];
    while (first + steps.length <= Math.min(last, undos + redos)) {
      const page = await call("GET", id, `/line?start=${first + steps.length}`).catch((problem) => {
        if (problem.code !== "unknown_step") throw problem;
      });
      if (!page) break;
      steps.push(...page);
    }
    // The steps are of this turn only if no other device has played meanwhile.
    await this.#fetchGame();
    this.#predicted.learn(turn, first, steps);
  }

  /** Another tab may have cleared the game away, or signed out. */
  #keepSaved() {
    if (load(this.game.id)) return;
    if (!isOwn(this.#saved)) throw signedOut();
    save(this.#saved);
  }

  #storeSteps() {
    if (this.#course === this.#predicted && this.isOpen && isOwn(this.#saved))
      this.#predicted.store();
  }

  /** @param {number} seconds */
  #setClock(seconds) {
    this.#clock = { seconds, since: performance.now() };
  }
}

const movedOn = () =>
  new Problem(409, {
    code: "wrong_turn",
    detail: phrase("This game moved on in another window. Here is how it stands."),
  });

const needsConnection = () =>
  new Problem(0, {
    code: "needs_connection",
    detail: phrase("That needs cards that only the server knows, and it cannot be reached."),
  });
