/** The page that makes worksheets. They are made on the device, so no pupil's name leaves it. */

import { hasPlayer, Problem, request } from "../site/api.js";
import { element, find } from "../site/dom.js";
import { counted, phrase } from "../site/words.js";
import { loadLevels } from "../table/dealer.js";
import { makeSheets, pages } from "./sheets.js";

const NUMBERS = 10 ** 6;

const [level, size] = ["#level", "#size"].map((id) => /** @type {HTMLSelectElement} */ (find(id)));
const [count, names, print] = ["#count", "#names", "#print"].map(
  (id) => /** @type {HTMLInputElement} */ (find(id)),
);
const listed = () =>
  names.value
    .split("\n")
    .map((name) => name.trim())
    .filter(Boolean);

names.addEventListener("input", () => {
  if (listed().length) count.value = String(listed().length);
});
find("#wishes").addEventListener("submit", (event) => {
  event.preventDefault();
  make();
});
find("#wishes").addEventListener("input", clear);
offerOwnDecks();

async function offerOwnDecks() {
  /** @type {{id: string, name: string}[]} */
  const decks = hasPlayer() ? await request("GET", "/roma/decks").catch(() => []) : [];
  const asked = new URLSearchParams(location.search).get("deck");
  const options = decks.map(({ id, name }) =>
    element("option", { value: id, selected: id === asked }, name),
  );
  if (decks.length) level.append(element("optgroup", { label: phrase("Your decks") }, ...options));
}

function clear() {
  for (const part of ["#sheets", "#error", "#made"]) find(part).replaceChildren();
  print.disabled = true;
}

async function make() {
  clear();
  const [option] = level.selectedOptions;
  try {
    const deck = option.closest("optgroup")
      ? await request("GET", `/roma/decks/${option.value}`)
      : (await loadLevels("roma"))[option.value].unshuffled;
    const chosen = /** @type {import("./sheets.js").Size} */ (size.value);
    const sheets = makeSheets(
      deck,
      chosen,
      count.valueAsNumber,
      1 + Math.floor(Math.random() * NUMBERS),
    );
    find("#sheets").dataset.size = chosen;
    find("#sheets").replaceChildren(...pages(sheets, listed(), option.text));
    find("#made").textContent = counted(
      "{count} worksheet and its answers are ready to print.",
      "{count} worksheets and their answers are ready to print.",
      sheets.length,
    );
    print.disabled = false;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    find("#error").textContent = error.message;
  }
}
