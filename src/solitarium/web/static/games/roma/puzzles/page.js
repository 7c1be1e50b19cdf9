/** The page of crosswords. Its address names the crossword, and its history keeps the cards laid. */

import { find } from "../../../site/dom.js";
import { onPreferences, preference, setPreference } from "../../../site/preferences.js";
import { Problem } from "../../../site/problem.js";
import { counted } from "../../../site/words.js";
import { loadLevels } from "../../../table/dealer.js";
import { Filling } from "./filling.js";
import { makePuzzle, SIZES } from "./making.js";
import { GapTable } from "./table.js";

const NUMBERS = 10 ** 6;

const [level, size] = ["#level", "#size"].map((id) => /** @type {HTMLSelectElement} */ (find(id)));
const ownSums = /** @type {HTMLInputElement} */ (find("#own-sums"));
const query = new URLSearchParams(location.search);
/** @type {GapTable | undefined} */
let table;

for (const list of [level, size]) {
  const name = list === level ? "crosswordLevel" : "crosswordSize";
  list.value = query.get(list.id) ?? preference(name, "");
  if (!list.value) list.selectedIndex = 0;
  list.addEventListener("change", () => {
    setPreference(name, list.value);
    open();
  });
}
ownSums.addEventListener("change", () => setPreference("ownSums", ownSums.checked));
find("#check").addEventListener("click", () => table?.check());
find("#hint").addEventListener("click", () => table?.hint());
find("#next").addEventListener("click", () => open());
onPreferences(() => table?.show());

const asked = query.get("number") ?? "";
if (/^\d{1,15}$/.test(asked)) open(Number(asked), history.state ?? {});
else open();

/** @param {number} number @param {{placed?: (number | null)[], hasStar?: boolean}} kept */
async function open(number = 1 + Math.floor(Math.random() * NUMBERS), kept = {}) {
  try {
    const deck = /** @type {any} */ ((await loadLevels("roma"))[level.value].unshuffled);
    const puzzle = makePuzzle(deck, SIZES[/** @type {keyof typeof SIZES} */ (size.value)], number);
    const filling = new Filling(puzzle, kept.placed);
    const address = `?level=${level.value}&size=${size.value}&number=${number}`;
    let { hasStar = false } = kept;
    table = new GapTable(filling, (isSolved) => {
      const earnsStar = isSolved && !hasStar;
      hasStar ||= isSolved;
      const state = { placed: filling.placed, hasStar };
      // Safari limits how often this may be called.
      if (location.search !== address || JSON.stringify(history.state) !== JSON.stringify(state))
        history.replaceState(state, "", address);
      showControls(isSolved);
      if (earnsStar) setPreference("crosswordStars", preference("crosswordStars", 0) + 1);
    });
    table.show();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    table = undefined;
    for (const part of ["#crossword", "#tray"]) find(part).replaceChildren();
    find("#message").textContent = error.message;
  }
}

/** @param {boolean} isSolved */
function showControls(isSolved) {
  const stars = preference("crosswordStars", 0);
  const hadFocus = document.activeElement?.matches("#check, #hint");
  ownSums.checked = preference("ownSums", false);
  find("#main").classList.toggle("solved", isSolved);
  find("#check").hidden = isSolved || !ownSums.checked;
  find("#hint").hidden = isSolved;
  find("#next").classList.toggle("go", isSolved);
  if (isSolved && hadFocus) find("#next").focus();
  find("#stars").textContent = `★ ${stars}`;
  find("#stars").ariaLabel = counted(
    "{count} crossword solved",
    "{count} crosswords solved",
    stars,
  );
}
