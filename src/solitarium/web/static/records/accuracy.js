/** The statistics' chart of accuracy. It grows as the coach goes through games that it has not seen. */

import { nameBacklog, reviewNext } from "../puzzles/reviews.js";
import { Problem, request } from "../site/api.js";
import { element, find, shape } from "../site/dom.js";
import { date, figure, phrase } from "../site/words.js";

/** @typedef {{id: string, ended: string, assisted: boolean, choices: number, accuracy: number, recent: number}} Point */

const [section, status] = [find("#accuracy"), find("#accuracy-status")];

try {
  for (;;) {
    const { games, waiting } = await request("GET", `/me/accuracy?${section.dataset.query}`);
    if (games.length) show(games);
    const idle = games.length ? "" : phrase("None of these games has enough choices to judge yet.");
    status.textContent = waiting ? nameBacklog(waiting) : idle;
    if (!waiting) break;
    await reviewNext();
  }
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  status.textContent = error.message;
}

/** @param {number} share */
function percent(share) {
  return `${figure(share)}%`;
}

/** @param {Point[]} games */
function show(games) {
  find("#accuracy figure").hidden = find("#accuracy details").hidden = false;
  find("#accuracy figure > svg").replaceChildren(...marksOf(games));
  const last = games[games.length - 1];
  find("#accuracy-caption").textContent = phrase(
    "Your accuracy is {recent} over your latest games, and was {last} in the last one. Each dot is a game.",
    { recent: percent(last.recent), last: percent(last.accuracy) },
  );
  find("#accuracy tbody").replaceChildren(...games.map(rowOf).reverse());
}

/** Games are evenly spaced, and the scale starts at the first multiple of 20 under them all. @param {Point[]} games */
function marksOf(games) {
  const floor = Math.min(
    80,
    20 * Math.floor(Math.min(...games.flatMap((game) => [game.accuracy, game.recent])) / 20),
  );
  const y = (/** @type {number} */ share) => (100 * (100 - share)) / (100 - floor);
  const x = (/** @type {number} */ at) =>
    games.length > 1 ? (100 * at) / (games.length - 1) : 100;
  const rules = [0, 1, 2, 3, 4].flatMap((quarter) => {
    const height = `${25 * quarter}%`;
    const label = percent(100 - (quarter * (100 - floor)) / 4);
    return [
      shape("line", { x1: 0, x2: "100%", y1: height, y2: height }),
      shape("text", { x: -8, y: height, dy: "0.35em", "text-anchor": "end" }, label),
    ];
  });
  const points = games.map(({ recent }, at) => `${x(at)},${y(recent)}`).join(" ");
  const under = { y: "100%", dy: "1.6em" };
  return [
    ...rules,
    shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("polyline", { points }),
    ),
    ...games.map(({ accuracy }, at) =>
      shape("circle", { cx: `${x(at)}%`, cy: `${y(accuracy)}%`, r: 3.5, opacity: 0.55 }),
    ),
    shape("text", { ...under, x: 0 }, games.length > 1 && date(games[0].ended)),
    shape(
      "text",
      { ...under, x: "100%", "text-anchor": "end" },
      date(games[games.length - 1].ended),
    ),
  ];
}

/** @param {Point} game */
function rowOf({ id, ended, assisted, choices, accuracy }) {
  const link = element("a", { href: `/games/${id}` }, date(ended));
  return element(
    "tr",
    {},
    element("td", {}, link, assisted && element("small", {}, phrase("Assisted"))),
    element("td", { class: "number" }, figure(choices)),
    element("td", { class: "number" }, percent(accuracy)),
  );
}
