/**
 * Proof that the face-up cards, however they are moved, turn no card and finish no set.
 * A column is a string with a character for each card, after a mark if any lie face down.
 */

/** After looking at this many arrangements the answer is "not certain". */
const SEARCH_LIMIT = 1500;
const RANK = 0x0f;
const WHOLE_SET = 13;
const FACE_DOWN = "\xf0";
const MOST_REMEMBERED = 100;

/** By arrangement, since each view of a position asks again. @type {Map<string, boolean>} */
const verdicts = new Map();

/** @param {{hidden: number, cards: number[]}[]} columns a card is its suit times 16, plus its rank */
export function cannotAdvance(columns) {
  const start = columns
    .map(({ hidden, cards }) => (hidden ? FACE_DOWN : "") + String.fromCharCode(...cards))
    .sort();
  const key = start.join("\0");
  const verdict = verdicts.get(key) ?? search(start);
  if (verdicts.size >= MOST_REMEMBERED) verdicts.clear();
  verdicts.set(key, verdict);
  return verdict;
}

/** @param {string[]} start */
function search(start) {
  const seen = new Set([start.join("\0")]);
  const boards = [start];
  for (const board of boards) {
    for (const [from, to, count] of moves(board)) {
      const after = [...board];
      after[from] = board[from].slice(0, -count);
      after[to] += board[from].slice(-count);
      if (after[from] === FACE_DOWN || run(after[to]) === WHOLE_SET) return false;
      const key = after.sort().join("\0");
      if (seen.has(key)) continue;
      if (seen.size >= SEARCH_LIMIT) return false;
      seen.add(key);
      boards.push(after);
    }
  }
  return true;
}

/** Each move's source, target and count. @param {string[]} board */
function* moves(board) {
  const ranks = board.map((column) => column.charCodeAt(column.length - 1) & RANK);
  for (const [from, column] of board.entries()) {
    if (!column) continue;
    const most = run(column);
    for (const [to, rank] of ranks.entries()) {
      const count = rank - ranks[from];
      if (count >= 1 && count <= most) yield [from, to, count];
    }
    // Empty columns sort first, and are all alike.
    for (let count = 1; count <= most && !board[0]; count++) yield [from, 0, count];
  }
}

/** @param {string} column */
function run(column) {
  const foot = column.length - 1;
  let length = 1;
  while (column.charCodeAt(foot - length) === column.charCodeAt(foot) + length) length++;
  return length;
}
