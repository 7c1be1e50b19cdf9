/** The table's page. */

import { Problem } from "../site/api.js";
import { find, sleep } from "../site/dom.js";
import { recall } from "../site/storage.js";
import { loadBoard } from "./board.js";
import { later, offerCommands } from "./commands.js";
import { announce, keepClearOfPanel, say, sound } from "./notices.js";
import { gameToOpen } from "./opening.js";
import { Shell } from "./shell.js";
import { offerLesson } from "./welcome.js";

/** @type {import("./shell.js").Setup} */
const setup = JSON.parse(find("#setup").textContent ?? "");
/** @type {import("./board.js").Host} */
const host = { play() {}, say, announce, sound };
const loading = loadBoard(setup.game, find("#board"), host);
loading.then(keepClearOfPanel);

if (new URLSearchParams(location.search).has("lesson") && (await loading).lesson) {
  await (await import("./lesson.js")).teach(setup.game, await loading, host);
} else {
  const [board, { game, isFromStorage }] = await Promise.all([loading, findGame()]);
  const shell = new Shell(setup, board);
  host.play = (move) => shell.act(move);
  shell.open(game);
  if (isFromStorage) shell.match.refresh();
  offerCommands(shell);
  followThePage(shell);
  offerLesson(shell);
}
import("./offline.js").then(
  ({ prepareForOffline }) => prepareForOffline(setup.game),
  () => {},
);

/** With no connection, the game as this browser last saw it. With neither, wait for the server. */
async function findGame() {
  for (;;) {
    try {
      return { game: await gameToOpen(setup), isFromStorage: false };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const game = error.isPassing && recall(`last.${setup.game}`);
      if (game) return { game, isFromStorage: true };
      find("#connection").textContent = error.message;
      await sleep(3000);
    }
  }
}

/** @param {Shell} shell */
function followThePage(shell) {
  setInterval(() => shell.showClock(), 250);
  find("#resume").addEventListener("click", () => shell.pause(false));
  document.addEventListener("visibilitychange", () => {
    shell.match.pause(document.hidden || shell.isPaused);
    if (document.hidden) shell.interrupt();
    else shell.match.refresh();
  });
  addEventListener("pagehide", () => shell.match.pause(true));
  addEventListener("online", () => shell.match.refresh());
  addEventListener("offline", () => shell.match.refresh());
  // Once play has begun, fetch the rest of the code, so that it is there if the connection drops.
  const fetchTheRest = () => Promise.allSettled(Object.values(later).map((load) => load()));
  shell.addEventListener("action", () => setTimeout(fetchTheRest, 500), { once: true });
}
