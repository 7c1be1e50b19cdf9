/** A room's page: joining it, and its live board. */

import { api, Problem, request, within } from "../site/api.js";
import { element, find, sleep } from "../site/dom.js";
import { poll } from "../site/polling.js";
import { date, duration, phrase } from "../site/words.js";
import { inMinutes, kindsOfHelp } from "./choices.js";
import { leaveFor, nicknameForm } from "./forms.js";
import { showInvitation } from "./invitation.js";
import { action, offerControls, showPlayer } from "./owner.js";
import { showMistakes, showStandings, write } from "./standings.js";

/** @typedef {import("./types.js").Board} Board @typedef {import("./types.js").Room} Room */

/** Milliseconds between questions. Either keeps the board current within two seconds. */
const PACE = { owner: 1000, player: 1500 };

const route = `/rooms/${find("#main").dataset.code}`;
/** An earlier round that the address asks for. */
const earlier = Number(new URLSearchParams(location.search).get("round")) || null;

/** @type {Board} */
let board;
/** When `board` came, by `performance.now`. */
let toldAt = 0;
/** Counts the owner's changes, so that an answer from before one is not shown after it. */
let changes = 0;
/** Whether this player is to be taken to their table when the round starts. */
let isAwaitingStart = false;
/** @type {((board: Board) => void) | null} */
let updateControls = null;
const page = { board: () => board, change, join };

const invitation = await loadInvitation();
if (invitation?.is_owner || invitation?.is_member) follow(invitation);
else if (invitation) offerToJoin(invitation);

/** @returns {Promise<import("./types.js").Invitation | null>} */
async function loadInvitation() {
  for (;;) {
    try {
      return await api("GET", `${route}/invitation`, undefined, within());
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showProblem(error);
      if (!error.isPassing) return null;
      await sleep(3000);
    }
  }
}

/** @param {import("./types.js").Invitation} room */
function offerToJoin(room) {
  describe(room);
  const form = nicknameForm(phrase("Join"), async (nickname) => {
    await join(nickname);
    if (isAwaitingStart) follow(room);
  });
  const note = element(
    "p",
    { class: "muted" },
    phrase("Everyone in the room sees your nickname and result. Its owner can see your table."),
    " ",
    element("a", { href: "/privacy" }, phrase("Privacy")),
  );
  find("#stage").classList.add("door");
  find("#yourself").replaceChildren(element("div", { class: "box stack" }, form, note));
  form.querySelector("input")?.focus();
}

/** Get this round's game, and go to it unless everyone starts together. */
async function join(nickname = "") {
  const { game, id, room } = await api("POST", `${route}/players`, { nickname }, within());
  isAwaitingStart = room.waiting;
  if (!room.waiting) await leaveFor(`/${game}?game=${id}`);
}

/** @param {import("./types.js").Invitation} room */
function follow(room) {
  find("#stage").classList.remove("door");
  find("#stage").classList.toggle("owned", room.is_owner);
  showInvitation(room);
  if (room.is_owner) updateControls = offerControls(page);
  setInterval(showTimer, 200);
  poll(room.is_owner ? PACE.owner : PACE.player, refresh, showProblem);
}

async function refresh() {
  const before = changes;
  const query = earlier ? `?round=${earlier}` : "";
  const told = await request("GET", route + query, undefined, within());
  if (before === changes) show(told);
  // Taking a game that has yet to start tells the owner that this player is ready.
  if (board.you !== null && !board.game && board.state === "waiting")
    await join().catch((problem) => problem.status === 409 || Promise.reject(problem));
}

/** @param {string} method @param {string} path @param {unknown} [body] */
async function change(method, path, body) {
  const told = await request(method, route + path, body);
  changes++;
  if (told.players && !earlier) show(told);
}

/** @param {Board} told */
function show(told) {
  [board, toldAt] = [told, performance.now()];
  isAwaitingStart ||= board.state === "waiting" && board.game !== null;
  describe(board);
  showStandings(board, (id) => showPlayer(page, id));
  showMistakes(board);
  showOwnGame();
  showRounds();
  showTimer();
  updateControls?.(board);
  const day = date(board.expires);
  write(find("#expiry"), phrase("This room will be deleted on {day}.", { day }));
  find("#more").hidden = false;
}

/** @param {Room} room */
function describe({
  title,
  round,
  rounds,
  choices,
  forbidden,
  state,
  starts_in,
  locked,
  is_owner,
}) {
  const kinds = Object.entries(kindsOfHelp(choices.game));
  const allowed = kinds.filter(([kind]) => !forbidden.includes(kind)).map(([, name]) => name);
  const some = phrase("Allowed: {help}", { help: allowed.join(", ") });
  const about = [
    rounds > 1 && phrase("Round {round}", { round }),
    title,
    choices.minutes && inMinutes(choices.minutes),
    allowed.length < kinds.length && (allowed.length ? some : phrase("No help")),
  ];
  write(find("#about"), about.filter(Boolean).join(" · "));
  const waiting = is_owner
    ? phrase("Press Start when everyone is in.")
    : phrase("Everyone starts together, when the owner says.");
  const notes = [
    state === "waiting" && (starts_in === null ? waiting : phrase("Get ready!")),
    state === "ended" && phrase("The round has ended."),
    locked && phrase("The room is locked."),
    choices.number && phrase("Anyone can look a numbered deal up."),
  ];
  write(find("#state"), notes.filter(Boolean).join(" "));
}

/** The way to the player's own table, or to its review. */
function showOwnGame() {
  const { you, game, state, players, choices } = board;
  const status = players.find(({ id }) => id === you)?.status;
  const key = `${state} ${status} ${game}`;
  const place = find("#yourself");
  if (place.dataset.key === key) return;
  place.dataset.key = key;
  place.replaceChildren();
  /** @param {string} href @param {string} label */
  const link = (href, label) => element("a", { class: "button", href }, label);
  if (state === "playing" && status === "absent")
    place.append(action(phrase("Play this round"), join));
  else if (state === "playing" && status === "playing")
    place.append(link(`/${choices.game}?game=${game}`, phrase("Go to the table")));
  else if (state === "ended" && (status === "won" || status === "lost"))
    place.append(link(`/games/${game}`, phrase("Review the game")));
}

function showRounds() {
  const { rounds, round } = board;
  const tabs = find("#rounds");
  tabs.hidden = rounds === 1;
  if (tabs.childElementCount === rounds) return;
  const links = Array.from({ length: rounds }, (_, at) => {
    const href = at + 1 === rounds ? route : `${route}?round=${at + 1}`;
    const attributes = { href, "aria-current": at + 1 === round && "true" };
    return element("a", attributes, phrase("Round {round}", { round: at + 1 }));
  });
  tabs.replaceChildren(...links);
}

/** The countdown to a common start, or the time that is left. */
function showTimer() {
  if (!board) return;
  const { starts_in, seconds_left, state, game, choices } = board;
  const passed = (performance.now() - toldAt) / 1000;
  const left = (/** @type {number} */ seconds) => Math.max(Math.ceil(seconds - passed), 0);
  const limit = seconds_left === null ? "" : duration(left(seconds_left));
  write(find("#timer"), starts_in !== null && left(starts_in) ? `${left(starts_in)}` : limit);
  const hasStarted = state === "playing" || (starts_in !== null && !left(starts_in));
  if (isAwaitingStart && hasStarted && game) {
    // Coming back to this page must not send the player away again.
    [isAwaitingStart, board.starts_in] = [false, null];
    location.assign(`/${choices.game}?game=${game}`);
  }
  if (state === "ended") isAwaitingStart = false;
}

/** @param {Problem} problem */
function showProblem(problem) {
  write(find("#state"), problem.message);
  if (problem.isPassing) return;
  for (const part of ["#standings", "#invitation", "#controls", "#more", "#timer"])
    find(part).hidden = true;
  find("#stage").classList.add("door");
  const back = element("a", { class: "button", href: "/rooms" }, phrase("Rooms"));
  find("#yourself").replaceChildren(back);
}
