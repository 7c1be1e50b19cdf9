/** The page where a table is pasted to be checked. */

import { Problem, request } from "../../site/api.js";
import { element, find } from "../../site/dom.js";
import { counted, phrase } from "../../site/words.js";
import { printed } from "./cards.js";
import { picture } from "./picture.js";
import { describeFault } from "./words.js";

/** @import { Fault, Layout } from "./types.js" */

/** @typedef {Layout & {valid: boolean, equalities: number}} Verdict */

const MOST_FAULTS_LISTED = 50;
const text = /** @type {HTMLTextAreaElement} */ (find("#table"));
const DRAFT = "solitarium.checker";
let latest = 0;

find("#checker").addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
text.addEventListener("input", () => {
  latest++;
  text.ariaInvalid = null;
  for (const part of ["#error", "#verdict", "#findings"]) find(part).replaceChildren();
  keepDraft(false);
});
restoreDraft();

/**
 * A change of language loads the page again, so the tab keeps what was typed.
 * @param {boolean} isChecked
 */
function keepDraft(isChecked) {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify({ table: text.value, isChecked }));
  } catch {
    // Full or switched off.
  }
}

function restoreDraft() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
    if (draft) text.value ||= draft.table;
    if (draft?.isChecked) check();
  } catch {
    // Switched off.
  }
}

async function check() {
  keepDraft(true);
  const ticket = ++latest;
  const answer = await request("POST", "/roma/check", { table: text.value }).catch((error) => {
    if (error instanceof Problem) return error;
    throw error;
  });
  if (ticket !== latest) return;
  const isRefused = answer instanceof Problem;
  text.ariaInvalid = String(isRefused && !answer.isPassing);
  find("#error").textContent = isRefused ? answer.message : "";
  find("#verdict").textContent = isRefused ? "" : summary(answer);
  find("#findings").replaceChildren(...(isRefused ? [] : findings(answer)));
  find(isRefused ? "#error" : "#verdict").scrollIntoView({
    block: isRefused ? "nearest" : "start",
  });
}

/** @param {Verdict} verdict */
function summary({ valid, equalities }) {
  return valid
    ? phrase("This table wins, with {count} equalities.", { count: equalities })
    : counted(
        "This table does not win. It has {count} true equality.",
        "This table does not win. It has {count} true equalities.",
        equalities,
      );
}

/** @param {Verdict} verdict */
function findings(verdict) {
  const figure = element("figure", { class: "roma-picture felt" }, picture(verdict));
  const items = verdict.faults.slice(0, MOST_FAULTS_LISTED).map((fault) => {
    return element("li", {}, describeFault(verdict, fault, printed), placeOf(fault));
  });
  const more = verdict.faults.length - items.length;
  if (more) items.push(element("li", {}, phrase("And {count} more.", { count: more })));
  return items.length ? [figure, element("ul", {}, ...items)] : [figure];
}

/** Where a fault begins, counted from 1 as in the text that was pasted. @param {Fault} fault */
function placeOf({ cells: [cell] }) {
  if (!cell) return null;
  const where = phrase("row {row}, column {column}", { row: cell[0] + 1, column: cell[1] + 1 });
  return element("span", { class: "muted" }, ` (${where})`);
}
