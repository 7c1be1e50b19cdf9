/** A game's steps, and the lines that branch from them. */

/**
 * @typedef {import("../table/board.js").Table} Table
 * @typedef {{move: string | null, table: Table, moves?: number}} Recorded a step as the API gives it
 *
 * @typedef {object} Step
 * @property {Step | null} parent
 * @property {Step[]} children the first goes on with its line
 * @property {string} move that led here
 * @property {Table} table null while the move cannot be made
 * @property {number} moves the count of single moves from the start
 * @property {number} depth
 * @property {boolean} isPlayed whether it is a step of the game itself
 */

export class Tree {
  /** Every step, in the order of making: the game's come first. @type {Step[]} */
  steps = [];

  /** @param {Recorded[]} game */
  constructor(game) {
    for (const [depth, { move, table, moves = depth }] of game.entries())
      this.#grow(this.steps.at(-1) ?? null, { move: move ?? "", table, moves, isPlayed: true });
    this.game = [...this.steps];
  }

  /** The step after a move, which is made unless it is there. @param {Step} parent @param {string} move @param {Table} [table] */
  add(parent, move, table) {
    const moves = parent.moves + move.split(",").length;
    return (
      parent.children.find((child) => child.move === move) ??
      this.#grow(parent, { move, table, moves, isPlayed: false })
    );
  }

  /** Remove a step and all that follow from it. @param {Step} first */
  remove(first) {
    const gone = new Set([first]);
    for (const step of gone) for (const child of step.children) gone.add(child);
    first.parent?.children.splice(first.parent.children.indexOf(first), 1);
    this.steps = this.steps.filter((step) => !gone.has(step));
  }

  /** @param {Step | null} parent @param {Omit<Step, "parent" | "children" | "depth">} facts */
  #grow(parent, facts) {
    /** @type {Step} */
    const step = { ...facts, parent, children: [], depth: parent ? parent.depth + 1 : 0 };
    parent?.children.push(step);
    this.steps.push(step);
    return step;
  }
}

/** The steps that can follow one. @param {Step} step */
export const nextSteps = ({ children }) => children.filter(({ table }) => table);

/** The steps from the start to this one, and on to the end of its line. @param {Step} step */
export function lineThrough(step) {
  const line = [step];
  for (let { parent } = step; parent; { parent } = parent) line.push(parent);
  line.reverse();
  for (let [next] = nextSteps(step); next; [next] = nextSteps(next)) line.push(next);
  return line;
}
