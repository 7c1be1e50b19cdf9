/** The graph of the coach's estimate. A choice is a thick stroke, and luck a thin one. */

import { shape } from "../site/dom.js";

const [LEFT, TOP] = [40, 10];
const BADGE = 7; // its radius
const LEAST_CHOICE_DRAWN = 0.01;

/** @param {number} share from 0 to 1 */
export const percent = (share) =>
  share.toLocaleString(document.documentElement.lang, { style: "percent" });

/**
 * Fill an element with the graph. A click or a drag on it goes to that step.
 * @param {HTMLElement} root @param {import("./coach.js").CoachReview} review
 * @param {import("./viewer.js").Viewer} viewer @param {string} label
 */
export function drawChart(root, review, viewer, label) {
  let follow = () => {};
  new ResizeObserver(() => {
    follow = draw(root, review, viewer, label);
    follow();
  }).observe(root);
  viewer.addEventListener("step", () => follow());
}

/** @type {(...given: Parameters<typeof drawChart>) => () => void} it returns what moves the cursor */
function draw(root, { estimates, choice, mistakes }, viewer, label) {
  const [right, bottom] = [root.clientWidth - 16, root.clientHeight - 16];
  const last = estimates.length - 1;
  /** @param {number} step */
  const x = (step) => LEFT + ((right - LEFT) * step) / last;
  /** @param {number} share */
  const y = (share) => bottom - (bottom - TOP) * Math.min(Math.max(share, 0), 1);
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

  /** @param {PointerEvent} event */
  const seek = ({ clientX, buttons }) => {
    const share = (clientX - root.getBoundingClientRect().left - LEFT) / (right - LEFT);
    const step = Math.min(Math.max(Math.round(share * last), 0), last);
    if (buttons === 1 && viewer.step !== viewer.game[step]) viewer.showGame(step);
  };
  const chart = shape(
    "svg",
    { class: "estimates", role: "img", "aria-label": label, pointerdown: seek, pointermove: seek },
    ...[0, 0.5, 1].flatMap((share) => [
      path("grid", `M${LEFT} ${y(share)}H${right}`),
      shape("text", { x: LEFT - 4, y: y(share) + 3, "text-anchor": "end" }, percent(share)),
    ]),
    ...[0, last].map((step) =>
      shape(
        "text",
        { x: x(step), y: bottom + 12, "text-anchor": "middle" },
        `${viewer.number(step)}`,
      ),
    ),
    path("area", `M${LEFT} ${bottom}L${curve}V${bottom}Z`),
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
  root.replaceChildren(chart);
  return () => cursor.setAttribute("d", `M${x(viewer.gameStep)} ${TOP}V${bottom}`);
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
