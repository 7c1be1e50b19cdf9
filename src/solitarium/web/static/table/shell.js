/** Joins a game's board to the match being played, and keeps the page in step with both. */

import { button } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { imposePreferences, preference } from "../site/preferences.js";
import { load } from "../site/saved-games.js";
import { recall, remember } from "../site/storage.js";
import { counted, date, duration, figure, phrase } from "../site/words.js";
import { agreesToHelp, needsWarning } from "./assistance.js";
import { Match, OWN_DECK } from "./match.js";
import { announce, focusBoard, hidePanel, hideToast, say, showPanel } from "./notices.js";
import { showAddress } from "./opening.js";

/** @typedef {{game: string, levels: {level: number, title: string}[], defaultLevel: number, goals: number[]}} Setup */

export class Shell extends EventTarget {
  /** Set by `open`, which comes before anything else. */
  match = /** @type {Match} */ (/** @type {unknown} */ (null));
  isPaused = false;
  /** Whether the board shows another step than the one that the game is at. */
  isLookingBack = false;
  /** When a room's time limit ends, by `performance.now`. @type {number | null} */
  deadline = null;
  #activity = new AbortController();
  #isBusy = false;
  /** The last turn at which the end of the game, or a way to it, was looked for. */
  #judged = "";

  /** @param {Setup} setup @param {import("./board.js").Board} board */
  constructor(setup, board) {
    super();
    this.setup = setup;
    this.board = board;
  }

  /** Put a game from opening.js on the table. @param {import("./match.js").Game} game */
  open(game) {
    this.match?.leave();
    this.interrupt();
    const isFresh = !game.started && !load(game.id)?.opened;
    this.match = new Match(game, {
      changed: (change) => this.#show(change),
      refused: (problem) => this.#refused(problem),
    });
    find("#board").dataset.game = game.id;
    this.deadline = null;
    // Until the room has been asked, its setting is taken to be the one that shows less.
    imposePreferences(game.room ? { hideValues: true } : {});
    if (game.room) {
      import("./room.js").then(
        ({ followRoom }) => this.match.game.id === game.id && followRoom(this),
        () => {},
      );
    }
    showAddress(game);
    this.#show({ fresh: isFresh, instant: !isFresh });
    this.pause(recall("paused") === game.id);
  }

  /** An action of the player's own, which ends whatever else was going on. @param {string} action */
  act(action) {
    if (this.isPaused) return;
    if (this.isLookingBack)
      return say(
        phrase("This is another step. Choose “Play on from here”, or close the timeline."),
      );
    if (!this.match.isOpen) return say(phrase("This game is over."));
    hideToast(); // it may lie over the cards that move
    if (this.dispatchEvent(new CustomEvent("action", { detail: action, cancelable: true })))
      this.interrupt();
    this.match.act(action);
  }

  /** Do what marks the game assisted, asking first if it is still clean. @param {string} label @param {() => unknown} help */
  async withHelp(label, help) {
    const { match } = this;
    if (needsWarning(match) && !((await agreesToHelp(label)) && match === this.match)) return;
    await help();
  }

  /** Go back, if negative, or forward along the line of moves. @param {number} far */
  travel(far) {
    if (!far) return;
    const count = Math.abs(far);
    this.act(`${far < 0 ? "undo" : "redo"}${count > 1 ? ` ${count}` : ""}`);
    if (far < 0) announce(counted("Move undone.", "{count} moves undone.", count));
    else announce(counted("Move redone.", "{count} moves redone.", count));
  }

  /** Start something that takes a while, such as a hint. The signal says when it must stop. */
  begin() {
    this.interrupt();
    this.#isBusy = true;
    return this.#activity.signal;
  }

  interrupt() {
    const ended = this.#activity;
    this.#activity = new AbortController();
    if (this.#isBusy) this.board.point([]);
    this.#isBusy = false;
    hidePanel();
    ended.abort();
  }

  /** Show another step, to look at. With no table, show the game again. @param {import("./board.js").Table} [table] */
  lookAt(table) {
    this.isLookingBack = Boolean(table);
    const shown = table ?? this.match.step?.table;
    if (shown) this.board.show(shown, { revised: !table });
    this.#showStatus();
  }

  /** Hide the table and stop the clock, or go on. @param {boolean} isPaused */
  pause(isPaused) {
    const wasPaused = this.isPaused;
    this.isPaused = isPaused && this.match.isOpen;
    remember("paused", this.isPaused ? this.match.game.id : null);
    this.match.pause(this.isPaused || document.hidden);
    find("#paused").hidden = !this.isPaused;
    if (this.isPaused) {
      this.interrupt();
      find("#resume").focus();
    } else if (wasPaused) focusBoard();
    this.#showStatus();
  }

  /** The game's level and kind, in words. */
  get title() {
    const { level, kind, number, day, goal } = this.match.game;
    const parts = [
      this.setup.levels.find((offered) => offered.level === level)?.title,
      level === OWN_DECK && phrase("Own deck"),
      goal && phrase("Goal: {count} equalities", { count: goal }),
      kind === "room" && phrase("Room"),
      kind === "daily" && phrase("Daily deal"),
      kind !== "daily" && day && phrase("Deal of {day}", { day: date(day) }),
      !day && number && phrase("Deal {number}", { number }),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  showClock() {
    const { deadline, match } = this;
    const left = deadline && match.isOpen ? Math.max(deadline - performance.now(), 0) : null;
    write("#clock", duration(left === null ? match.seconds : Math.ceil(left / 1000)));
  }

  /** @param {import("./board.js").Change} change */
  #show(change) {
    const { step, isJudged, game } = this.match;
    // If only the server knows the step, a game opens as the server last told it.
    const table = step?.table ?? (change.instant && game.table);
    if (table && !this.isLookingBack) this.board.show(table, change);
    this.#showStatus();
    const moment = `${game.id} ${game.turn} ${game.status}`;
    if (isJudged && this.#judged !== moment) {
      this.#judged = moment;
      this.#judge();
    }
  }

  #showStatus() {
    const { step, game, isSettled } = this.match;
    if (step) write("#score", figure(step.score));
    if (step) write("#moves", figure(step.moves));
    this.showClock();
    write("#title", this.title);
    write("#assisted", game.assisted ? phrase("Assisted") : "");
    find("#board").dataset.state = isSettled ? "saved" : "sending";
    this.dispatchEvent(new Event("change"));
  }

  /** Look for the end of the game, a dead end, or a plain way to finish. */
  async #judge() {
    const { match, board } = this;
    const { table, turn } = match.game;
    if (!match.isOpen || board.isStuck?.(table)) {
      const { showEnd } = await import("./endings.js");
      if (match === this.match && turn === match.game.turn && match.isJudged) showEnd(this);
    } else if (!this.#isBusy && preference("offerFinish", true) && board.finish?.(table)) {
      const finish = async () => (await import("./autoplay.js")).finish(this);
      showPanel(phrase("The rest is plain sailing."), [
        button(phrase("Finish the game"), finish, true),
      ]);
    }
  }

  /** @param {import("../site/api.js").Problem} problem */
  #refused(problem) {
    this.interrupt();
    say(problem.message);
    this.board.refused?.(problem);
  }
}

/** Writing the same text again would make a screen reader repeat it. @param {string} selector @param {string} text */
function write(selector, text) {
  const target = find(selector);
  if (target.textContent !== text) target.textContent = text;
}
