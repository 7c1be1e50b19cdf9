/** The deck editor. The address names the deck, and the page's history keeps what is not saved. */

import { api, hasPlayer, Problem, request } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { refusal } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { loadLevels } from "../table/dealer.js";
import { showCards, showTyped, timesTable, typedDeck } from "./deck-form.js";

/** @typedef {import("./deck-form.js").Cards & {id: string, won: Record<string, number>}} Deck */

const GOALS = [3, 5, 7, 10];
const DEALS = 20;
const MAX_FILE_BYTES = 64_000;
const NEW = "new";

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const [model, goal] = ["#model", "#goal"].map((id) => /** @type {HTMLSelectElement} */ (find(id)));
const file = /** @type {HTMLInputElement} */ (find("#file"));
/** As it was last saved. @type {Deck | undefined} */
let deck;
let isSaved = false;
let pause = 0;

for (let number = 2; number <= 12; number++)
  find("#tables").append(element("option", { value: number }, timesTable(number).name));
model.selectedIndex = 0;
for (const count of GOALS)
  goal.append(element("option", { value: count }, phrase("{count} equalities", { count })));
goal.value = String(preference("deckGoal", 5));

form.addEventListener(
  "input",
  ({ target }) => [goal, file, model].some((each) => each === target) || edited(),
);
goal.addEventListener("change", () => {
  setPreference("deckGoal", Number(goal.value));
  showSaved();
});
model.addEventListener("change", () => work(startFromModel));
file.addEventListener("change", () => work(openFile));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  work(test);
});
find("#play").addEventListener("click", () => form.reportValidity() && work(play));
find("#delete").addEventListener("click", () => work(remove));
open().catch((error) => {
  if (!(error instanceof Problem)) throw error;
  find("#trouble").textContent = error.message;
});

async function open() {
  const draft = history.state?.draft;
  const decks = await listDecks();
  const asked = new URLSearchParams(location.search).get("deck") ?? preference("lastDeck", "");
  if (decks.some(({ id }) => id === asked)) adopt(await request("GET", `/roma/decks/${asked}`));
  else showCards(timesTable(2));
  if (draft) {
    showTyped(draft);
    edited();
  }
  showTabs(decks);
  showSaved();
  form.hidden = false;
}

/** @returns {Promise<{id: string, name: string}[]>} */
async function listDecks() {
  return hasPlayer() ? api("GET", "/roma/decks") : [];
}

/** @param {{id: string, name: string}[]} decks */
function showTabs(decks) {
  const tabs = [...decks, { id: NEW, name: `+ ${phrase("New deck")}` }].map(({ id, name }) =>
    element("a", { href: `?deck=${id}`, "aria-current": id === (deck?.id ?? NEW) && "true" }, name),
  );
  find("#decks").replaceChildren(...tabs);
}

/** @param {Deck} saved */
function adopt(saved) {
  [deck, isSaved] = [saved, true];
  showCards(saved);
  history.replaceState(null, "", `?deck=${saved.id}`);
  setPreference("lastDeck", saved.id);
}

function edited() {
  isSaved = false;
  showSaved();
  // Safari limits how often the history may be written, so this waits for a pause in the typing.
  clearTimeout(pause);
  pause = setTimeout(() => isSaved || history.replaceState({ draft: typedDeck() }, ""), 400);
}

/** What can be said and done about the deck, if the form holds it as it is saved. */
function showSaved() {
  find("#starting").hidden = deck !== undefined;
  find("#uses").hidden = !isSaved;
  find("#trial").replaceChildren();
  if (!deck || !isSaved) return;
  find("#room").setAttribute("href", `/rooms?game=roma&deck=${deck.id}&goal=${goal.value}`);
  find("#worksheets").setAttribute("href", `/roma/worksheets?deck=${deck.id}`);
  find("#download").setAttribute("href", `/api/v1/roma/decks/${deck.id}/deck.toml`);
  const won = deck.won[goal.value];
  if (won === undefined) return;
  const facts = { won, deals: DEALS, goal: goal.value };
  const dots = Array.from({ length: DEALS }, (_, at) => element("i", { class: at < won && "won" }));
  find("#trial").append(
    element(
      "p",
      { class: "verdict" },
      phrase("The solver wins {won} of {deals} deals, at a goal of {goal}.", facts),
    ),
    element("div", { class: "dots" }, ...dots),
    element(
      "p",
      { class: "muted" },
      won
        ? phrase(
            "It knows the order of the cards, which players do not. Games and rooms get only deals that it has won.",
          )
        : phrase("Add small numbers, multi-value cards, or + and − signs."),
    ),
  );
}

/** One thing at a time, with any refusal told by the buttons. @param {() => Promise<unknown>} job */
async function work(job) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  find("#error").textContent = "";
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    find("#error").textContent = error.message;
    find("#error").scrollIntoView({ block: "nearest" });
  } finally {
    form.ariaBusy = null;
    showSaved();
  }
}

async function startFromModel() {
  const [option] = model.selectedOptions;
  if (option.closest("#tables")) showCards(timesTable(Number(option.value)));
  else {
    const cards = /** @type {any} */ ((await loadLevels("roma"))[option.value].unshuffled);
    showCards({ ...cards, name: option.text, level: undefined });
  }
  edited();
}

async function openFile() {
  const [body] = file.files ?? [];
  file.value = "";
  if (!body) return;
  if (body.size > MAX_FILE_BYTES)
    throw refusal(
      "bad_deck",
      phrase("A deck's file has at most {limit} bytes.", { limit: MAX_FILE_BYTES }),
    );
  const headers = { "Content-Type": "application/toml" };
  showCards(await request("POST", "/roma/read-deck", undefined, { body, headers }));
  edited();
}

/** @returns {Promise<Deck>} */
async function save() {
  if (deck && isSaved) return deck;
  const typed = typedDeck();
  const saved = await (deck
    ? api("PUT", `/roma/decks/${deck.id}`, typed)
    : api("POST", "/roma/decks", typed));
  // What was typed while the request was under way is not lost.
  const meanwhile = typedDeck();
  adopt(saved);
  if (JSON.stringify(meanwhile) !== JSON.stringify(typed)) {
    showTyped(meanwhile);
    edited();
  }
  showTabs(await listDecks());
  return saved;
}

/** @param {"trial" | "games"} route */
async function askSolver(route) {
  const { id } = await save();
  find("#trial").replaceChildren(element("p", {}, phrase("The solver is trying the deck…")));
  return api("POST", `/roma/decks/${id}/${route}`, { goal: Number(goal.value) });
}

async function test() {
  const trial = await askSolver("trial");
  if (deck) deck.won[trial.goal] = trial.won;
}

async function play() {
  location.assign(`/roma?game=${(await askSolver("games")).id}`);
}

async function remove() {
  const text = phrase("Games that were dealt from it keep their cards.");
  if (!deck || !(await confirmed(phrase("Delete this deck?"), text, phrase("Delete the deck"))))
    return;
  await api("DELETE", `/roma/decks/${deck.id}`);
  location.replace("/roma/decks");
}
