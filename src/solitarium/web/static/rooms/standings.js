/** The live board's list of players, and the table of their mistakes. */

import { element, find } from "../site/dom.js";
import { counted, duration, figure, phrase } from "../site/words.js";

/** @typedef {import("./types.js").Board} Board @typedef {import("./types.js").Standing} Standing */

const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "^": "^" };

/** Each player keeps one element, so that neither the focus nor a tap is lost. @type {Map<number, HTMLElement>} */
const items = new Map();

/** @param {{status: string, moves: number, assisted: boolean}} game @param {string} [state] of its round */
export function progressOf({ status, moves, assisted }, state) {
  /** @type {Record<string, string>} */
  const words = {
    playing: state === "waiting" ? phrase("Ready") : phrase("Playing"),
    won: phrase("Won"),
    lost: phrase("Finished"),
    skipped: phrase("Did not play"),
    absent: phrase("Absent"),
  };
  const parts = [
    words[status],
    moves && counted("{count} move", "{count} moves", moves),
    assisted && phrase("Assisted"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Board} board @param {(id: number) => void} choose what a tap on a player does, for the owner */
export function showStandings({ players, you, is_owner, state }, choose) {
  const list = find("#standings ol");
  const focused = document.activeElement;
  for (const [id, item] of items) {
    if (players.some((player) => player.id === id)) continue;
    item.remove();
    items.delete(id);
  }
  for (const [at, player] of players.entries()) {
    const item = items.get(player.id) ?? newItem(is_owner ? () => choose(player.id) : null);
    items.set(player.id, item);
    const time = player.status === "won" ? ` · ${duration(player.seconds)}` : "";
    const texts = {
      ".place": player.place ? `${player.place}` : "",
      bdi: player.nickname,
      small: progressOf(player, state) + time,
      ".score b": figure(player.score),
    };
    for (const [selector, text] of Object.entries(texts)) write(item.querySelector(selector), text);
    item.dataset.status = player.status;
    item.classList.toggle("you", player.id === you);
    if (list.children[at] !== item) list.insertBefore(item, list.children[at] ?? null);
  }
  if (focused instanceof HTMLElement && list.contains(focused))
    focused.focus({ preventScroll: true });
  // On a wide screen, these let every player fit with no scrolling.
  const columns = [8, 20, 48].filter((most) => players.length > most).length + 1;
  list.style.setProperty("--columns", `${columns}`);
  list.style.setProperty("--rows", `${Math.max(Math.ceil(players.length / columns), 7)}`);
  find("#standings .nobody").hidden = players.length > 0;
  find("#standings").hidden = false;
}

/** @param {Board} board */
export function showMistakes({ players }) {
  const rows = players
    .flatMap(({ nickname, mistakes }) => (mistakes ? [{ nickname, ...mistakes }] : []))
    .sort((a, b) => a.nickname.localeCompare(b.nickname));
  find("#mistakes").hidden = !rows.length;
  const signs = Object.entries(SIGNS).filter(
    ([sign]) => sign !== "^" || rows.some(({ operations }) => operations[sign]),
  );
  const hasLines = rows.some(({ lines }) => lines?.length);
  /** @param {string} text */
  const heading = (text, isNumber = false) =>
    element("th", { scope: "col", class: isNumber && "number" }, text);
  const head = element(
    "tr",
    {},
    heading(phrase("Nickname")),
    ...signs.map(([, sign]) => heading(sign, true)),
    hasLines && heading(phrase("False lines")),
  );
  const body = rows.map(({ nickname, operations, lines }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, element("bdi", {}, nickname)),
      ...signs.map(([sign]) =>
        element(
          "td",
          { class: operations[sign] ? "number wrong" : "number muted" },
          figure(operations[sign] ?? 0),
        ),
      ),
      hasLines && element("td", {}, ...(lines ?? []).map((line) => element("span", {}, line))),
    ),
  );
  const totals = signs.map(([sign]) =>
    rows.reduce((sum, { operations }) => sum + (operations[sign] ?? 0), 0),
  );
  const foot = element(
    "tr",
    {},
    element("th", { scope: "row" }, phrase("Everyone")),
    ...totals.map((total) => element("td", { class: "number" }, figure(total))),
    hasLines && element("td"),
  );
  const table = element(
    "table",
    {},
    element("thead", {}, head),
    element("tbody", {}, ...body),
    element("tfoot", {}, foot),
  );
  const holder = find("#mistakes .scrolls");
  if (!table.isEqualNode(holder.firstChild)) holder.replaceChildren(table);
}

/** Writing the same text again would make a screen reader repeat it. @param {Element | null} target @param {string} text */
export function write(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}

/** @param {(() => void) | null} click */
function newItem(click) {
  const parts = [
    element("span", { class: "place" }),
    element("span", { class: "who" }, element("bdi"), element("small")),
    element(
      "span",
      { class: "score" },
      element("span", { class: "visually-hidden" }, `${phrase("Score")} `),
      element("b"),
    ),
  ];
  const attributes = { type: "button", "aria-haspopup": "dialog", click };
  const inner = click ? element("button", attributes, ...parts) : element("div", {}, ...parts);
  return element("li", {}, inner);
}
