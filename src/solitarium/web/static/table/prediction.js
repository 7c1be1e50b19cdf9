/** Where actions lead in a game whose hidden cards are on the server. */

import { Problem } from "../site/problem.js";
import { recall, remember } from "../site/storage.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./match.js").Game} Game
 *
 * @typedef {object} Step a position on the line that undo and redo travel along
 * @property {string | null} move the move that reached it
 * @property {import("./board.js").Table} table
 * @property {number} score
 * @property {number} moves
 * @property {boolean} [lacksCard] a card has turned that the server has yet to name
 * @property {boolean} [isWon]
 *
 * @typedef {object} Line
 * @property {number} undos which is also the index of the current step
 * @property {number} redos
 * @property {{get: (index: number) => Step | undefined, has: (index: number) => boolean}} steps those that are known
 *
 * @typedef {Line & {steps: Map<number, Step>}} KnownLine
 */

/** Steps further away than this are forgotten, so that a long game takes no more memory. */
export const REACH = 100;
const CHARACTERS_STORED = 150_000;

/** How far an action goes along the line: back if negative, and 0 if it is no undo or redo. @param {string} action */
export function stride(action) {
  const [, way, count = "1"] = /^(undo|redo)(?: (\d+))?$/.exec(action) ?? [];
  return way ? Number(count) * (way === "undo" ? -1 : 1) : 0;
}

/** @param {string} action */
export const isMove = (action) => !stride(action) && action !== "restart" && action !== "resign";

/** A step whose table is worked out only if it is looked at. @param {Rules} rules @param {unknown} position @param {string | null} move @param {number} moves @returns {Step} */
export function stepAt(rules, position, move, moves) {
  /** @type {import("./board.js").Table} */
  let table;
  return {
    move,
    moves,
    score: rules.score(position),
    isWon: rules.isWon(position),
    get table() {
      table ??= rules.view(position);
      return table;
    },
  };
}

export class PredictedGame {
  /** With the waiting actions taken. @type {KnownLine} */
  line = { undos: 0, redos: 0, steps: new Map() };
  /** As far as the server has confirmed it. */
  #confirmed = this.line;
  #turn = -1;
  /** The actions that lead from there to `line`. @type {string[]} */
  #taken = [];

  /** @param {Rules} rules @param {string} id */
  constructor(rules, id) {
    this.rules = rules;
    this.key = `steps.${id}`;
  }

  /** Whether one undo or redo would reach a step that is not known. */
  get lacksNeighbour() {
    const { undos, redos, steps } = this.#confirmed;
    return Boolean((undos && !steps.has(undos - 1)) || (redos && !steps.has(undos + 1)));
  }

  /** What a move would do. Throws its refusal. Null if the table is not known. @param {string} move */
  play(move) {
    const step = this.line.steps.get(this.line.undos);
    return step ? this.rules.play(this.rules.fromView(step.table), move) : null;
  }

  /** @param {import("../site/saved-games.js").Saved} saved @param {boolean} wasCut whether actions were taken away */
  follow({ game, turn, pending }, wasCut) {
    const actions = pending.slice(Math.max(game.turn - turn, 0)).map(([action]) => action);
    const isNewWord = game.turn !== this.#turn || wasCut;
    if (isNewWord) this.#confirm(game, !wasCut && game.turn === turn);
    const goesOn = !isNewWord && this.#taken.every((action, at) => action === actions[at]);
    if (goesOn) this.line = this.#after(this.line, actions.slice(this.#taken.length));
    else this.line = this.#after(this.#confirmed, actions);
    this.#taken = actions;
  }

  /** Take steps that the server gave for that turn. @param {number} turn @param {number} start @param {Step[]} steps */
  learn(turn, start, steps) {
    if (turn !== this.#turn) return;
    for (const [at, step] of steps.entries()) this.#confirmed.steps.set(start + at, step);
    this.line = this.#after(this.#confirmed, this.#taken);
  }

  /** Store the nearest steps, so that undo works after a reload with no connection. */
  store() {
    const { undos, steps } = this.#confirmed;
    const nearest = [...steps].sort(([a], [b]) => Math.abs(a - undos) - Math.abs(b - undos));
    let room = CHARACTERS_STORED;
    const kept = nearest.slice(0, 2 * REACH).filter((entry) => {
      room -= room > 0 ? JSON.stringify(entry).length : 0;
      return room > 0;
    });
    remember(this.key, { turn: this.#turn, steps: kept });
  }

  /** @param {Game} game @param {boolean} isOwnDoing whether only this device's actions led there */
  #confirm({ turn, table, score, moves, undos, redos }, isOwnDoing) {
    const count = turn - this.#turn;
    /** @type {[number, Step][]} */
    let known = [];
    let move = null;
    if (isOwnDoing && this.#turn >= 0 && count > 0 && count <= this.#taken.length) {
      const accepted = this.#taken.slice(0, count);
      known = [...this.#after(this.#confirmed, accepted).steps];
      move = isMove(accepted[count - 1]) ? accepted[count - 1] : null;
    } else {
      const stored = recall(this.key, ({ steps }) => [...new Map(steps).values()].every(isStep));
      if (stored?.turn === turn) known = stored.steps;
    }
    const steps = new Map(known.filter(([, step]) => !step.lacksCard));
    steps.set(undos, { move: move ?? steps.get(undos)?.move ?? null, table, score, moves });
    this.#confirmed = { undos, redos, steps };
    this.#turn = turn;
  }

  /** @param {KnownLine} line @param {string[]} actions */
  #after(line, actions) {
    return actions.reduce((reached, action) => foresee(reached, action, this.rules), line);
  }
}

/** @param {any} step */
const isStep = (step) => step.table;

/**
 * The line after an action. Its current step is missing if only the server knows it.
 * @param {KnownLine} line @param {string} action @param {Rules} rules @returns {KnownLine}
 */
function foresee(line, action, rules) {
  const { undos, redos, steps } = line;
  if (action === "resign") return line;
  if (action === "restart") return { undos: 0, redos: 0, steps: keep(steps, 0, 0) };
  const far = stride(action);
  if (far) return { undos: undos + far, redos: redos - far, steps };

  const kept = keep(steps, undos - REACH, undos);
  const from = steps.get(undos);
  const undone = steps.get(undos + 1);
  try {
    // A move that was undone shows the card that it showed before.
    if (undone?.move === action) kept.set(undos + 1, undone);
    else if (from) {
      const { position, cost, showsCard } = rules.play(rules.fromView(from.table), action);
      const step = stepAt(rules, position, action, from.moves + cost);
      kept.set(undos + 1, Object.assign(step, { lacksCard: from.lacksCard || showsCard }));
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return { undos: undos + 1, redos: 0, steps: kept };
}

/** The deal, and the steps between two indices. @param {Map<number, Step>} steps @param {number} first @param {number} last */
const keep = (steps, first, last) =>
  new Map([...steps].filter(([index]) => index === 0 || (index >= first && index <= last)));
