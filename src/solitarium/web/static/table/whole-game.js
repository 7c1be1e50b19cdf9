/** A game whose cards are all on this device: the twin of `core.session.Session` in Python. */

import { Problem } from "../site/problem.js";
import { newId, save, savedFrom } from "../site/saved-games.js";
import { dealOnDevice } from "./dealer.js";
import { stepAt, stride } from "./prediction.js";
import { loadRules } from "./rules.js";

/** @typedef {import("./prediction.js").Step} Step @typedef {import("./match.js").Game} Game */

/** Only one position in so many is kept. The others are played again when undo needs them. */
const KEPT_EVERY = 16;

export class WholeGame {
  /** @type {import("./prediction.js").Line} */
  line = {
    undos: 0,
    redos: 0,
    steps: {
      has: (index) => index >= 0 && index <= this.#moves.length,
      get: (index) => (this.line.steps.has(index) ? this.#reach(index).step : undefined),
    },
  };
  /** The moves from the deal on, with those that were undone. @type {string[]} */
  #moves = [];
  /** @type {{position: unknown, moves: number}[]} */
  #kept;
  /** The step last looked at. @type {{index: number, position: unknown, step: Step} | null} */
  #last = null;
  /** @type {string[]} */
  #taken = [];

  /** @param {import("./rules.js").Rules} rules @param {unknown} deal */
  constructor(rules, deal) {
    this.rules = rules;
    this.#kept = [{ position: deal, moves: 0 }];
  }

  /** @param {import("../site/saved-games.js").Saved} saved */
  static async of({ game: { game, level }, cards }) {
    const dealt = await dealOnDevice({ game, level, position: cards?.deal });
    return new WholeGame(await loadRules(game), dealt.position);
  }

  /** What a move would do. Throws its refusal. @param {string} move */
  play(move) {
    return this.rules.play(this.#reach(this.line.undos).position, move);
  }

  /** Throws if the rules refuse one of the saved actions. @param {import("../site/saved-games.js").Saved} saved */
  follow({ cards, pending }) {
    const actions = [...(cards?.log ?? []), ...pending].map(([action]) => action);
    if (!this.#taken.every((action, at) => action === actions[at])) {
      this.#take("restart");
      this.#taken = [];
    }
    for (const action of actions.slice(this.#taken.length)) {
      this.#take(action);
      this.#taken.push(action);
    }
  }

  /** @param {string} action */
  #take(action) {
    const { line } = this;
    const far = stride(action);
    if (action === "restart") this.#cut(0);
    else if (far) {
      if (!line.steps.has(line.undos + far)) throw new Problem(422);
      line.undos += far;
    } else if (action !== "resign") {
      const { moves } = this.#reach(line.undos).step;
      const { position, move, cost } = this.play(action);
      this.#cut(line.undos);
      line.undos = this.#moves.push(move);
      this.#note(line.undos, position, moves + cost);
    }
    line.redos = this.#moves.length - line.undos;
  }

  /** Make a step the last of the line. @param {number} index */
  #cut(index) {
    this.line.undos = this.#moves.length = index;
    this.#kept.length = Math.floor(index / KEPT_EVERY) + 1;
    this.#last = null;
  }

  /** @param {number} index */
  #reach(index) {
    const start = index - (index % KEPT_EVERY);
    let last = this.#last;
    if (!last || last.index > index || last.index < start) {
      const { position, moves } = this.#kept[start / KEPT_EVERY];
      last = this.#note(start, position, moves);
    }
    while (last.index < index) {
      const { position, cost } = this.rules.play(last.position, this.#moves[last.index]);
      last = this.#note(last.index + 1, position, last.step.moves + cost);
    }
    return last;
  }

  /** @param {number} index @param {unknown} position @param {number} moves */
  #note(index, position, moves) {
    if (index % KEPT_EVERY === 0) this.#kept[index / KEPT_EVERY] = { position, moves };
    const step = stepAt(this.rules, position, this.#moves[index - 1] ?? null, moves);
    this.#last = { index, position, step };
    return this.#last;
  }
}

/**
 * Deal a game here. It is returned with a function that saves it.
 * @param {import("./opening.js").Wish} wish @returns {Promise<() => Game>}
 */
export async function dealHere(wish) {
  const { position, number, deal } = await dealOnDevice(wish);
  const { table, score } = stepAt(await loadRules(wish.game), position, null, 0);
  /** @type {Game} */
  const game = {
    ...{ id: newId(), game: wish.game, level: wish.level, kind: "chosen", number, day: null },
    ...{ turn: 0, status: "playing", assisted: false, started: false, paused: false, synced: true },
    ...{ score, moves: 0, seconds: 0, undos: 0, redos: 0, table, goal: wish.goal },
  };
  return () => {
    save(savedFrom(game, { isNew: true, cards: { deal, log: [] } }));
    return game;
  };
}
