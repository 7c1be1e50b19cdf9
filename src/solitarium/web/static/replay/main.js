/** The replay page. The game's own player also gets its reviews, and may share it or play on. */

import { api, Problem, request } from "../site/api.js";
import { button, row } from "../site/dialogs.js";
import { element, find, sleep } from "../site/dom.js";
import { fetched } from "../site/problem.js";
import { askAbout } from "../site/questions.js";
import { counted, duration, figure, phrase } from "../site/words.js";
import { loadBoard } from "../table/board.js";
import { coachNotes } from "./coach.js";
import { sharing } from "./sharing.js";
import { solverNotes } from "./solver.js";
import { Tree } from "./tree.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {object} Replay
 * @property {string | null} player
 * @property {string} game
 * @property {number} level
 * @property {string} title
 * @property {string} level_title
 * @property {string} kind
 * @property {string | null} number
 * @property {"won" | "lost" | "skipped"} status
 * @property {boolean} assisted
 * @property {number} seconds
 * @property {boolean} shared
 * @property {(import("./tree.js").Recorded & {score: number, moves: number})[]} steps
 */

const { game: id, key } = find("#main").dataset;
const notes = find("#notes");

start().catch(explainFailure);

async function start() {
  const replay = await loadReplay(id ? `/games/${id}/replay` : `/replays/${key}`);
  const hasGraph = Boolean(id) && replay.game === "spider" && replay.steps.length > 1;
  find("#graph").hidden = !hasGraph;
  find("h1").textContent = replay.title;
  notes.append(summary(replay));
  const viewer = await openViewer(replay);
  if (!id) {
    const query = new URLSearchParams({
      level: `${replay.level}`,
      ...(replay.number && { number: replay.number }),
    });
    const label = replay.number ? phrase("Play this deal") : phrase("Play a game");
    notes.append(
      row(element("a", { class: "button primary", href: `/${replay.game}?${query}` }, label)),
    );
    return;
  }

  /** @param {number} step */
  const playOn = (step) => playOnFrom(replay, step).catch(report);
  const fromHere = button(phrase("Play on from the step shown"), () => playOn(viewer.index));
  const follow = () => {
    const isWon = replay.status === "won" && viewer.step === viewer.game.at(-1);
    fromHere.disabled = isWon || !viewer.step.isPlayed;
  };
  viewer.addEventListener("step", follow);
  follow();
  const reviews = [
    hasGraph &&
      reviewBox(phrase("Luck and choices"), "coach-review", (found) =>
        coachNotes(found, viewer, playOn),
      ),
    replay.status !== "won" &&
      reviewBox(phrase("Could it have been won?"), "review", (found) =>
        solverNotes(found, viewer, playOn),
      ),
  ].filter((review) => review !== false);
  for (const { box } of reviews) notes.insertBefore(box, notes.querySelector("#arrangements"));
  notes.append(
    row(
      fromHere,
      replay.kind !== "chosen" &&
        !replay.number &&
        replay.level !== 0 &&
        element("a", { class: "button", href: `/verify?game=${id}` }, phrase("Check the shuffle")),
    ),
    sharing(id, replay.shared, report),
  );
  for (const { load } of reviews) await load(); // in turn, so as to take one place in the solver's queue
}

/** Spider's games open on the analysis board, and others on a table that only shows them. @param {Replay} replay */
async function openViewer(replay) {
  if (replay.game === "spider")
    return (await fetched(import("../study/finished-game.js"))).analyse(replay, id);
  find("#viewer").hidden = false;
  const board = await loadBoard(replay.game, find("#replay-board"));
  const viewer = new Viewer(board, new Tree(replay.steps));
  document.addEventListener("keydown", (event) => viewer.press(event));
  return viewer;
}

/** A long game comes in pages. @param {string} route @returns {Promise<Replay>} */
async function loadReplay(route) {
  const replay = await request("GET", `${route}?start=0`);
  while (replay.next) {
    const { steps, next } = await request("GET", `${route}?start=${replay.next}`);
    Object.assign(replay, { steps: replay.steps.concat(steps), next });
  }
  return replay;
}

/** @param {Replay} replay */
function summary({ player, level_title, number, status, assisted, seconds, steps }) {
  const { score, moves } = steps[steps.length - 1];
  const facts = [
    level_title,
    number && phrase("Deal {number}", { number }),
    player && element("bdi", {}, player),
    element(
      "strong",
      {},
      { won: phrase("Won"), lost: phrase("Lost"), skipped: phrase("Skipped") }[status],
    ),
    counted("{figure} point", "{figure} points", score, { figure: figure(score) }),
    counted("{count} move", "{count} moves", moves),
    duration(seconds),
    assisted && phrase("Assisted"),
  ].filter(Boolean);
  return element(
    "div",
    { class: "facts" },
    ...facts.flatMap((fact, at) => [at > 0 && " · ", element("span", {}, fact)]),
  );
}

/**
 * A box that waits for a review.
 * @param {string} title @param {string} route @param {(found: any) => import("../site/dom.js").Child[]} tell
 */
function reviewBox(title, route, tell) {
  const box = element("section", { class: "box stack", id: route });
  /** @param {import("../site/dom.js").Child[]} content */
  const fill = (...content) =>
    box.replaceChildren(element("h2", {}, title), element("div", { class: "stack" }, ...content));
  /** The graph's place tells of its review too, as the box may be out of sight. @param {string} text */
  const tellInGraph = (text) => route === "coach-review" && find("#graph").replaceChildren(text);
  const wait = (why = phrase("Going over the game…")) => {
    fill(element("p", { class: "muted" }, why));
    tellInGraph(why);
  };
  const load = async () => {
    wait();
    try {
      fill(...tell(await askAbout(`${id}`, route, wait)));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      tellInGraph(error.message);
      fill(
        element("p", { class: "error" }, error.message),
        error.isPassing && row(button(phrase("Try again"), load)),
      );
    }
  };
  wait();
  return { box, load };
}

/** @param {Replay} replay @param {number} step */
async function playOnFrom({ game }, step) {
  const fork = await api("POST", `/games/${id}/forks`, { step });
  location.assign(`/${game}?game=${fork.id}`);
  await sleep(2000); // the button stays busy while the table loads
}

/** Say why there is no replay, and where to go instead. @param {Error} error */
function explainFailure(error) {
  report(error);
  const isSealed = error instanceof Problem && error.code === "sealed";
  /** @param {string} href @param {string} label */
  const link = (href, label) => element("a", { class: "button", href }, label);
  if (isSealed) {
    find("#trouble").className = "";
    find("#trouble").textContent = phrase(
      "The review opens when the day ends, as others are still playing these cards.",
    );
  }
  notes.append(
    row(isSealed && link("/daily", phrase("Today's results")), link("/", phrase("Play a game"))),
  );
}

/** @param {Error} error */
function report(error) {
  find("#trouble").textContent = error.message;
  find("#trouble").scrollIntoView({ block: "nearest" });
}
