/** The editor's page: entering the cards in sight, column by column, by thumb or by keys. */

import { nameCard, nameColumn, nameSuit } from "../games/spider/names.js";
import { SETS, SUITS, SYMBOLS } from "../games/spider/rules.js";
import { Surface } from "../games/spider/surface.js";
import { button, confirmed, openDialog, row } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { Problem } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { isForTable } from "../table/commands.js";
import { announce } from "../table/notices.js";
import { cardsLeft, countCards, faultOf, noneLeft, PACK } from "./counting.js";
import { Draft } from "./draft.js";
import { Keypad } from "./keypad.js";
import { keepAddress, linkTo, readAddress, readPosition, writePosition } from "./links.js";
import { typePosition } from "./typing.js";

const trouble = find("#trouble");
const draft = openDraft();
const surface = new Surface(find("#replay-board"), true);
const save = keepAddress(() => `${writePosition(draft.position)}`);

const level = choice([1, 2, 4], (suits) => {
  setPreference("studySuits", suits);
  draft.setLevel(suits);
});
const deals = choice([0, 1, 2, 3, 4, 5], (count) => (draft.table.deals = count));
const sets = element("button", { click: chooseSets });
const title = element("h2");
const hidden = [0, 1, 2, 3, 4, 5].map((count) =>
  element("button", { click: () => hide(count) }, `${count}`),
);
const total = element("p", { id: "total" });
const keypad = new Keypad({
  choose: add,
  erase,
  extra: element(
    "button",
    {
      "aria-label": phrase("Next column"),
      "data-repeats": true,
      click: () => select(draft.at + 1),
    },
    "→",
  ),
});
keypad.node.append(
  element(
    "p",
    { class: "muted typing" },
    phrase("← → or Space: column. + −: face-down cards. ↑ ↓: place in the column."),
  ),
);

find("#notes").append(
  element(
    "div",
    { id: "level" },
    element("label", {}, phrase("Suits"), level),
    element("label", {}, phrase("Deals left"), deals),
    sets,
  ),
  element(
    "div",
    { id: "column" },
    element("div", {}, title, element("span", { id: "face-down" }, phrase("Face down"))),
    element("div", { role: "group", "aria-labelledby": "face-down" }, ...hidden),
  ),
  keypad.node,
  trouble,
  element(
    "div",
    { id: "finish" },
    total,
    element("button", { class: "primary", click: analyse }, phrase("Analyse")),
  ),
  row(
    button(phrase("Type or paste"), () => typePosition(draft.position)),
    button(phrase("Random deal"), () => replace(() => draft.shuffle())),
    button(phrase("Clear"), () => replace(() => draft.clear())),
  ),
);

for (const [at, column] of surface.columns.entries()) {
  column.tabIndex = -1;
  column.addEventListener("click", (event) => tapColumn(at, /** @type {MouseEvent} */ (event)));
}
surface.stock.tabIndex = -1;
surface.stock.addEventListener("click", () => deals.focus());

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => select(draft.at - 1),
  arrowright: () => select(draft.at + 1),
  arrowup: () => placeCursor(draft.cursor - 1),
  arrowdown: () => placeCursor(draft.cursor + 1),
  "+": () => hide(draft.column.hidden + 1),
  "=": () => hide(draft.column.hidden + 1),
  "-": () => hide(draft.column.hidden - 1),
};
/** These press a control that has the focus. @type {Record<string, () => void>} */
const FREE_KEYS = { " ": KEYS.arrowright, enter: analyse };

document.addEventListener("keydown", (event) => {
  const isOnKeypad = keypad.node.contains(document.activeElement) && !event.altKey;
  if (event.ctrlKey || event.metaKey || !(isOnKeypad || isForTable(event))) return;
  const name = event.key.toLowerCase();
  const isFree = !document.activeElement?.matches("a, button:not(.column)");
  const act = KEYS[name] ?? (isFree ? FREE_KEYS[name] : undefined);
  if (act !== undefined || keypad.press(event)) event.preventDefault();
  act?.();
});

draw();
// A link to a position that cannot be leads here.
if (draft.table.columns.every(({ hidden, cards }) => cards.length || !hidden)) showFault();

function openDraft() {
  try {
    const position = location.hash.includes("=") && readPosition(readAddress());
    if (position) return new Draft(position.suits, position.table);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    trouble.textContent = error.message;
  }
  const suits = preference("studySuits", 4);
  return new Draft([1, 2].includes(suits) ? suits : 4);
}

function draw() {
  const { position, column, at } = draft;
  surface.show(structuredClone(draft.table), { instant: true });
  surface.point([], [at + 1]);
  for (const [index, place] of surface.columns.entries()) place.ariaCurrent = `${index === at}`;
  // The cursor needs a mark only when it is not at the foot.
  const marked = draft.cursor < column.cards.length ? column.hidden + draft.cursor - 1 : -1;
  for (const card of surface.cards.piles.flat())
    card.node.classList.toggle("held", card.pile === at && card.row === marked);
  level.value = `${draft.suits}`;
  deals.value = `${draft.table.deals}`;
  sets.textContent = phrase("Sets: {sets}", { sets: draft.table.sets.length });
  title.textContent = phrase("Column {column}", { column: at + 1 });
  for (const [count, key] of hidden.entries()) key.ariaPressed = `${count === column.hidden}`;
  total.textContent = phrase("{count} of {pack} cards", {
    count: countCards(position),
    pack: PACK,
  });
  total.classList.toggle("complete", !faultOf(position));
  keypad.offer(draft.suits, cardsLeft(position), draft.nextRank);
}

/** @param {string} [news] for a screen reader */
function changed(news) {
  trouble.textContent = "";
  draw();
  save();
  if (news) announce(news);
}

/** @param {string} card */
function add(card) {
  if (draft.add(card)) changed(nameCard(card));
  else complain(noneLeft(draft.position, card, draft.at));
}

function erase() {
  const card = draft.erase();
  if (card) changed(phrase("Erased: {card}", { card: nameCard(card) }));
}

/** @param {number} count of face-down cards */
function hide(count) {
  draft.hide(count);
  changed(phrase("Face down: {count}", { count: draft.column.hidden }));
}

/** @param {number} at */
function select(at) {
  draft.select(at);
  changed(nameColumn(draft.table, draft.at));
}

/** @param {number} count */
function placeCursor(count) {
  draft.cursor = Math.max(count, 1);
  const card = draft.column.cards[draft.cursor - 1];
  changed(card && nameCard(card));
}

/** The first tap chooses a column, and another a card in it. @param {number} at @param {MouseEvent} event */
function tapColumn(at, { clientY, detail }) {
  if (at !== draft.at || !detail) return select(at);
  const y = clientY - surface.node.getBoundingClientRect().top;
  const above = surface.cards.piles[at].filter(({ place }) => place.y <= y);
  placeCursor(above.length - draft.column.hidden);
}

/** @param {() => void} change which loses the cards */
async function replace(change) {
  const hasCards = draft.table.columns.some(({ cards }) => cards.length);
  const warning = phrase("The cards that are entered will be lost.");
  if (hasCards && !(await confirmed(phrase("Start again?"), warning, phrase("Start again"))))
    return;
  change();
  changed();
}

function chooseSets() {
  const counts = Array.from({ length: SETS / draft.suits + 1 }, (_, count) => count);
  const fields = [...SUITS.slice(0, draft.suits)].map((suit, at) => {
    const list = choice(counts, (count) => draft.setFinished(suit, count));
    list.value = `${draft.finished(suit)}`;
    return element("label", { class: "choice" }, list, `${SYMBOLS[at]}\ufe0e ${nameSuit(suit)}`);
  });
  openDialog(phrase("Finished sets"), ...fields, row(button(phrase("Done"), undefined, true)));
}

function analyse() {
  if (showFault()) return;
  save(true);
  location.assign(linkTo(draft.suits, draft.table));
}

/** Say what is wrong, if anything is, and go to its column. */
function showFault() {
  const fault = faultOf(draft.position);
  if (fault?.column !== undefined) select(fault.column);
  if (fault) complain(fault.text);
  return fault;
}

/** @param {string} text */
function complain(text) {
  trouble.textContent = text;
  trouble.scrollIntoView({ block: "nearest" });
}

/** @param {number[]} values @param {(value: number) => void} take */
function choice(values, take) {
  const list = element("select", {}, ...values.map((value) => element("option", {}, `${value}`)));
  let isByPointer = false;
  list.addEventListener("pointerdown", () => (isByPointer = true));
  list.addEventListener("keydown", () => (isByPointer = false));
  list.addEventListener("change", () => {
    if (isByPointer) list.blur(); // or the next rank that is typed would change it again
    take(Number(list.value));
    changed();
  });
  return list;
}
