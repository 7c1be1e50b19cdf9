/** Moves drawn on the table: a frame round the cards, and an arrow to where they go. */

import { shape } from "../../site/dom.js";
import { isLegal, readMoves, settled, shifted } from "./rules.js";

/** More arrows than this would only be a tangle. */
const MOST_ARROWS = 3;

/** @param {import("./rules.js").Table} table @param {string[]} moves @param {import("./layout.js").Layout} layout */
export function drawArrows(table, moves, layout) {
  /** @param {import("./layout.js").Point} one @param {import("./layout.js").Point} other */
  const frame = (one, other) =>
    shape("rect", { ...layout.around(one, other), rx: layout.width * 0.08 });
  if (moves[0] === "deal")
    return [shape("svg", {}, frame(layout.stock(0), layout.stock(Math.max(0, table.deals - 1))))];

  const untilDeal = readMoves(moves.join().split("deal")[0]).slice(0, MOST_ARROWS);
  const marks = [];
  for (const [index, move] of untilDeal.entries()) {
    if (!isLegal(table, move)) break;
    const source = layout.column(move.from, table.columns[move.from]).slice(-move.count);
    const foot = layout.column(move.to, table.columns[move.to]).at(-1) ?? {
      x: layout.x(move.to),
      y: layout.top,
    };
    const label = untilDeal.length > 1 ? `${index + 1}` : "";
    const outline = !index && frame(source[0], source[move.count - 1]);
    marks.unshift(
      shape(
        "g",
        { class: index > 0 && "later" },
        outline,
        ...arrow(source[0], foot, layout, label),
      ),
    );
    table = settled(shifted(table, move));
  }
  return marks.length ? [shape("svg", {}, ...marks)] : [];
}

/** @param {import("./rules.js").Table} table @param {number[]} columns counted from 1 @param {import("./layout.js").Layout} layout */
export function frameColumns(table, columns, layout) {
  return columns.map((number) => {
    const top = { x: layout.x(number - 1), y: layout.top };
    const foot = layout.column(number - 1, table.columns[number - 1]).at(-1) ?? top;
    return shape(
      "svg",
      {},
      shape("rect", { ...layout.around(top, foot), rx: layout.width * 0.08 }),
    );
  });
}

/**
 * It sags below the cards, to leave their indices clear, but never off the table.
 * @param {import("./layout.js").Point} from @param {import("./layout.js").Point} to
 * @param {import("./layout.js").Layout} layout @param {string} label
 */
function arrow(from, to, { width: size, bottom }, label) {
  const inSight = (/** @type {number} */ y) => Math.min(y, bottom - 8);
  const [x1, y1, x2, y2] = [
    from.x + size / 2,
    inSight(from.y + size * 0.85),
    to.x + size / 2,
    inSight(to.y + size * 0.95),
  ];
  const [bendX, bendY] = [
    (x1 + x2) / 2,
    inSight(Math.max(y1, y2) + size * 0.4 + Math.abs(x2 - x1) * 0.18),
  ];
  const heading = Math.atan2(y2 - bendY, x2 - bendX);
  const head = 7 + size * 0.1;
  const barb = (/** @type {number} */ turn) =>
    `${x2 - head * Math.cos(heading + turn)} ${y2 - head * Math.sin(heading + turn)}`;
  const d = `M${x1} ${y1}Q${bendX} ${bendY} ${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
  const [x, y] = [bendX, (y1 + 2 * bendY + y2) / 4];
  const badge = label
    ? [shape("circle", { cx: x, cy: y, r: 11 }), shape("text", { x, y }, label)]
    : [];
  return [shape("path", { d, class: "edge" }), shape("path", { d }), ...badge];
}
