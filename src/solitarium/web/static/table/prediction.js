/** Where actions lead, worked out before the server has answered. */

/**
 * @typedef {object} Step a position on the line that undo and redo travel along
 * @property {string | null} move the move that reached it
 * @property {import("./board.js").Table} table
 * @property {number} score
 * @property {number} moves
 * @property {boolean} [canWait] the move shows no card, changes no line and does not win
 * @property {boolean} [isPartial] it, or a step before it, needs the server's answer
 *
 * @typedef {object} Line
 * @property {number} undos which is also the index of the current step
 * @property {number} redos
 * @property {Map<number, Step>} steps those that are known, by index
 */

/** Steps further away than this are forgotten, so that a long game takes no more memory. */
const REACH = 100;

/** How far an action goes along the line: back if negative, and 0 if it is no undo or redo. @param {string} action */
export function stride(action) {
  const [, way, count = "1"] = /^(undo|redo)(?: (\d+))?$/.exec(action) ?? [];
  return way ? Number(count) * (way === "undo" ? -1 : 1) : 0;
}

/** @param {string} action */
export const isMove = (action) => !stride(action) && action !== "restart" && action !== "resign";

/**
 * The line after an action. Its current step is missing if only the server knows it.
 * @param {Line} line @param {string} action @param {import("./board.js").Board} board @returns {Line}
 */
export function foresee(line, action, board) {
  const { undos, redos, steps } = line;
  if (action === "resign") return line;
  if (action === "restart") return { undos: 0, redos: 0, steps: keep(steps, 0, 0) };
  const far = stride(action);
  if (far) return { undos: undos + far, redos: redos - far, steps };

  const kept = keep(steps, undos - REACH, undos);
  const from = steps.get(undos);
  const to = from && board.predict?.(from.table, action);
  if (from && to) {
    const moves = from.moves + (to.cost ?? 1);
    const canWait = to.needsServer === false;
    const isPartial = from.isPartial || !canWait;
    const { table, score = from.score } = to;
    kept.set(undos + 1, { move: action, table, score, moves, canWait, isPartial });
  }
  return { undos: undos + 1, redos: 0, steps: kept };
}

/** The deal, and the steps between two indices. @param {Map<number, Step>} steps @param {number} first @param {number} last */
const keep = (steps, first, last) =>
  new Map([...steps].filter(([index]) => index === 0 || (index >= first && index <= last)));
