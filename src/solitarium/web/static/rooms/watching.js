/** One player's table, for the room's owner: live while the round runs, and then as a replay. */

import { Tree } from "../replay/tree.js";
import { Viewer } from "../replay/viewer.js";
import { request, within } from "../site/api.js";
import { find } from "../site/dom.js";
import { poll } from "../site/polling.js";
import { counted, figure } from "../site/words.js";
import { loadBoard } from "../table/board.js";
import { progressOf, write } from "./standings.js";

const { code, player } = find("#main").dataset;
const route = `/rooms/${code}/players/${player}`;
const round = Number(new URLSearchParams(location.search).get("round")) || null;
const query = round ? `round=${round}` : "";

/** @type {import("../table/board.js").Board | undefined} */
let board;
let turn = -1;

const stop = poll(1000, look, ({ message }) => write(find("#trouble"), message));

async function look() {
  const { nickname, game } = await request("POST", `${route}/table?${query}`, undefined, within());
  const points = counted("{figure} point", "{figure} points", game.score, {
    figure: figure(game.score),
  });
  write(find("#nickname"), nickname);
  write(find("#facts"), `${progressOf(game)} · ${points}`);
  write(find("#trouble"), "");
  find("#viewer").hidden = false;
  board ??= await loadBoard(game.game, find("#replay-board"));
  if (game.room.closed) {
    if (game.turn !== turn) board.show(game.table, { instant: turn < 0 });
    turn = game.turn;
    return;
  }
  const steps = [];
  while (steps.length <= game.undos)
    steps.push(...(await request("GET", `${route}/line?start=${steps.length}&${query}`)));
  stop();
  const viewer = new Viewer(board, new Tree(steps));
  viewer.go(steps.length - 1);
  document.addEventListener("keydown", (event) => viewer.press(event));
}
