/** The table's page. */

import { Problem } from "../site/api.js";
import { find, sleep } from "../site/dom.js";
import { forget } from "../site/saved-games.js";
import { noteTrouble } from "../site/storage.js";
import { phrase } from "../site/words.js";
import { loadBoard } from "./board.js";
import { offerCommands } from "./commands.js";
import { watchConnection } from "./connection.js";
import { announce, keepClearOfPanel, report, say, sound } from "./notices.js";
import { savedGames } from "./open-games.js";
import { gameToOpen, gameToShowAtOnce } from "./opening.js";
import { Shell } from "./shell.js";
import { offerLesson } from "./welcome.js";

/** @type {import("./shell.js").Setup} */
const setup = JSON.parse(find("#setup").textContent ?? "");
/** @type {import("./board.js").Host} */
const host = { play() {}, say, announce, sound };
const loading = loadBoard(setup.game, find("#board"), host);
loading.then(keepClearOfPanel);

let isInRoom = false;
if (new URLSearchParams(location.search).has("lesson") && (await loading).lesson) {
  await (await import("./lesson.js")).teach(setup.game, await loading, host);
} else {
  await openTable().catch(dropDamagedGames);
}
import("./offline.js").then(
  ({ prepareForOffline }) => prepareForOffline(setup.game, isInRoom),
  () => {},
);

async function openTable() {
  if (history.state?.wasDamaged) noteTrouble("damaged");
  const saved = gameToShowAtOnce(setup);
  const [board, game] = await Promise.all([loading, saved?.game ?? findGame()]);
  const shell = new Shell(setup, board);
  host.play = (move) => shell.act(move);
  shell.open(game);
  isInRoom = Boolean(game.room);
  offerCommands(shell);
  followThePage(shell);
  watchConnection(shell);
  offerLesson(shell);
  if (saved?.later) followOtherDevices(shell, saved.later);
}

/** A saved game may be whole JSON and still no table. Those that the server has are fetched anew. @param {unknown} error */
function dropDamagedGames(error) {
  const synced = savedGames(setup.game).filter(({ pending }) => !pending.length);
  if (error instanceof Problem || !synced.length || !navigator.onLine) throw error;
  for (const { game } of synced) forget(game.id);
  history.replaceState({ wasDamaged: true }, "");
  location.reload();
}

/** If this browser can neither open a game nor deal one by itself, wait for the server. */
async function findGame() {
  for (;;) {
    try {
      return await gameToOpen(setup);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      find("#connection").textContent = error.message;
      await sleep(3000);
    }
  }
}

/**
 * Change to a game that was played later elsewhere, unless play has begun here.
 * @param {Shell} shell @param {Promise<(() => Promise<import("./match.js").Game>) | null>} later
 */
async function followOtherDevices(shell, later) {
  const { match } = shell;
  let hasActed = false;
  shell.addEventListener("action", () => (hasActed = true));
  const isWanted = () => !hasActed && shell.match === match;
  const getReady = await later;
  const game = isWanted() && (await getReady?.().catch(report));
  if (!game || !isWanted()) return;
  document.querySelector("dialog.result")?.remove();
  shell.open(game);
  if (game.started) say(phrase("This is the game that you played last."));
}

/** @param {Shell} shell */
function followThePage(shell) {
  setInterval(() => shell.showClock(), 250);
  find("#resume").addEventListener("click", () => shell.pause(false));
  let isLeft = false;
  const follow = () => {
    const isAway = isLeft || document.hidden;
    shell.match.pause(isAway || shell.isPaused);
    if (isAway) shell.interrupt();
    else shell.match.refresh();
  };
  document.addEventListener("visibilitychange", follow);
  for (const name of ["pagehide", "pageshow"]) {
    addEventListener(name, () => {
      if (isLeft === (name === "pagehide")) return;
      isLeft = !isLeft;
      follow();
    });
  }
  addEventListener("online", () => shell.match.refresh());
  addEventListener("offline", () => shell.match.refresh());
}
