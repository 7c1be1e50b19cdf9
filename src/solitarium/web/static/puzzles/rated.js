/** The shipped puzzles as exercises: which comes next, and what a result does to the rating. */

import { hasPlayer } from "../site/api.js";
import { sleep } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { recall, remember } from "../site/storage.js";
import { figure, phrase } from "../site/words.js";
import { say } from "../table/notices.js";
import { AIMS, nameLevel } from "./aims.js";
import { choosePuzzle, loadPuzzles, unpack } from "./collection.js";
import { progress, record, refresh } from "./results.js";

/** How long a device that knows no rating waits for the server's, in milliseconds. */
const PATIENCE = 1500;

/** @type {import("./collection.js").Puzzle[] | undefined} */
let puzzles;
let current = "";

/**
 * The puzzle that the address names, or that was left open. After that, a new one each time.
 * @returns {Promise<import("./attempt.js").Exercise>}
 */
export async function nextExercise() {
  puzzles ??= await start();
  const open = recall("openPuzzle", ({ steps }) =>
    steps.every((/** @type {unknown} */ step) => typeof step === "string"),
  );
  const named = location.hash.slice(1);
  const wanted = puzzles.find(({ id }) => id !== current && id === (named || open?.id));
  if (named && named !== current && !wanted) setTimeout(say, 0, phrase("There is no such puzzle."));
  const [level, aim] = [preference("puzzleLevel", ""), preference("puzzleAim", "")];
  const others = puzzles.filter(({ id }) => id !== current);
  const liked = others.filter(
    (each) => [`${each.level}`, ""].includes(level) && [each.aim, ""].includes(aim),
  );
  const puzzle = wanted ?? choosePuzzle(liked.length ? liked : others, progress());
  current = puzzle.id;
  history.replaceState(null, "", `#${current}`);
  return {
    ...exerciseOf(puzzle),
    saved: open?.id === current ? open : undefined,
  };
}

async function start() {
  const asked = hasPlayer() && refresh();
  const [loaded] = await Promise.all([
    loadPuzzles(),
    progress().tried.length || Promise.race([asked, sleep(PATIENCE)]),
  ]);
  return loaded;
}

/** @param {import("./collection.js").Puzzle} puzzle @returns {import("./attempt.js").Exercise} */
function exerciseOf(puzzle) {
  const { id, rating } = puzzle;
  const { table, answer } = unpack(puzzle);
  const aim = AIMS[puzzle.aim];
  const isTried = () => progress().tried.includes(id);
  const about = [
    nameLevel(puzzle.level),
    phrase("Shortest: {count} moves", { count: answer.length }),
    isTried() ? phrase("Tried before") : phrase("Rated {rating}", { rating }),
  ];
  return {
    kind: "puzzle",
    title: aim.title,
    about: about.join(" · "),
    table: { ...table, deals: 0 }, // a puzzle has no stock
    answer,
    nextLabel: phrase("Next puzzle"),
    isOver: (reached) => aim.isMet(table, reached),
    studyLink: studyLink(puzzle.level, table),
    save: (saved) => isTried() || remember("openPuzzle", { id, ...saved }),
    async judge(moves, helped, hasSeenAnswer) {
      const [solved, before] = [moves.length > 0, progress().rating];
      const said = hasSeenAnswer
        ? phrase("That meets the aim.")
        : praise(moves.length, answer.length);
      const words = solved ? [said] : [];
      if (!isTried()) {
        record({ puzzle: id, rating, moves, solved, helped });
        if (solved && helped) words.push(phrase("With undo or a hint, it counts as half."));
        const change = progress().rating - before;
        const facts = {
          rating: before + change,
          change: `${change < 0 ? "−" : "+"}${figure(Math.abs(change))}`,
        };
        words.push(phrase("Your rating is now {rating} ({change}).", facts));
      }
      remember("openPuzzle", null);
      return { solved, text: words.join(" ") };
    },
  };
}

/** @param {number} count @param {number} shortest */
const praise = (count, shortest) =>
  count > shortest
    ? phrase("Solved in {count} moves. It can be done in {shortest}.", { count, shortest })
    : phrase("Solved in {count} moves. There is no shorter way.", { count });

/** The analysis board's link for a table. @param {number} suits @param {import("./aims.js").Table} table */
function studyLink(suits, { columns, deals, sets }) {
  const piles = columns.map(({ hidden, cards }) => "x".repeat(hidden) + cards.join(""));
  return `/study#suits=${suits}&columns=${piles.join("-")}&deals=${deals}&sets=${sets.join("")}`;
}
