/** The graph of the coach's estimate. A choice is a thick stroke, and luck a thin one. */

import { shape } from "../site/dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 310, 12, 132];
const BADGE = 7; // its radius
const LEAST_CHOICE_DRAWN = 0.01;

/** @param {number} share from 0 to 1 */
export const percent = (share) =>
  share.toLocaleString(document.documentElement.lang, { style: "percent" });

/** @param {import("./coach.js").CoachReview} review @param {import("./viewer.js").Viewer} viewer @param {string} label */
export function drawChart({ estimates, choice, mistakes }, viewer, label) {
  const last = estimates.length - 1;
  /** @param {number} step */
  const x = (step) => LEFT + ((RIGHT - LEFT) * step) / last;
  /** @param {number} share */
  const y = (share) => BOTTOM - (BOTTOM - TOP) * Math.min(Math.max(share, 0), 1);
  /** @param {string} name @param {string} d */
  const path = (name, d) => shape("path", { class: name, d });

  // Within a move the choice comes first, and then whatever it turned or dealt.
  const before = choice.map((_, step) => `${x(step)} ${y(estimates[step])}`);
  const chosen = choice.map((change, step) => `${x(step + 0.5)} ${y(estimates[step] + change)}`);
  const curve = `${before.map((point, step) => `${point}L${chosen[step]}`).join("L")}L${x(last)} ${y(estimates[last])}`;
  const choices = choice.map((change, step) =>
    change <= -LEAST_CHOICE_DRAWN ? `M${before[step]}L${chosen[step]}` : "",
  );
  const cursor = path("cursor", "");

  /** @param {MouseEvent} event */
  const click = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const step = Math.round(((((clientX - left) / width) * 320 - LEFT) / (RIGHT - LEFT)) * last);
    viewer.showGame(Math.min(Math.max(step, 0), last));
  };
  const chart = shape(
    "svg",
    { class: "estimates", viewBox: "0 0 320 148", role: "img", "aria-label": label, click },
    ...[0, 0.5, 1].flatMap((share) => [
      path("grid", `M${LEFT} ${y(share)}H${RIGHT}`),
      shape("text", { x: LEFT - 4, y: y(share) + 3, "text-anchor": "end" }, percent(share)),
    ]),
    ...[0, last].map((step) =>
      shape("text", { x: x(step), y: 145, "text-anchor": "middle" }, `${viewer.number(step)}`),
    ),
    path("area", `M${LEFT} ${BOTTOM}L${curve}V${BOTTOM}Z`),
    path("luck", `M${curve}`),
    path("decision", choices.join("")),
    cursor,
    ...apart(
      mistakes.map(({ step }) => ({ x: x(step), y: Math.max(y(estimates[step]) - 11, BADGE) })),
    ).flatMap((at, rank) => [
      shape("circle", { cx: at.x, cy: at.y, r: BADGE }),
      shape("text", { x: at.x, y: at.y + 3.5 }, `${rank + 1}`),
    ]),
  );
  const follow = () => cursor.setAttribute("d", `M${x(viewer.gameStep)} ${TOP}V${BOTTOM}`);
  viewer.addEventListener("step", follow);
  follow();
  return chart;
}

/** Move each badge down until it is clear of those before it. @param {{x: number, y: number}[]} badges */
function apart(badges) {
  for (const [rank, badge] of badges.entries()) {
    while (
      badges.slice(0, rank).some(({ x, y }) => Math.hypot(x - badge.x, y - badge.y) < 2 * BADGE)
    )
      badge.y++;
  }
  return badges;
}
