/**
 * Forms that call the API. `data-call` is the method and route, and the fields are the body.
 * On success the form shows its `.done`, or goes to `data-next`. Failing both, the page is loaded
 * again, so that all of it is true, and shows `data-done` in its notice.
 */

import { Problem, request } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";
import { allSaved, isOwn, nextTurn, player, waitingResults } from "../site/saved-games.js";
import { phrase } from "../site/words.js";

/** The codes that mean that the page shows what is no longer so. */
const OUT_OF_DATE = ["not_signed_in", "unknown_token"];

for (const form of document.querySelectorAll("form")) {
  if (!form.dataset.call) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    clearMessages();
    const isLeaving = await send(form).catch((error) => refuse(form, error));
    if (!isLeaving) form.removeAttribute("aria-busy");
  });

  // Someone with no e-mail address cannot afford a slip in a new password.
  const toggle = form.querySelector("[data-shows-password]");
  if (toggle instanceof HTMLInputElement) {
    const field = form.querySelector("[autocomplete=new-password]");
    const update = () => field?.setAttribute("type", toggle.checked ? "text" : "password");
    toggle.addEventListener("change", update);
    form.addEventListener("reset", () => field?.setAttribute("type", "password"));
    toggle.checked = false; // Firefox keeps a tick across a reload
  }
}

// The server made this page before it heard of the games that were played with no connection.
const bring = document.querySelector("[name=bring_games]");
const hasPlayedHere = () =>
  allSaved().some((saved) => isOwn(saved) && nextTurn(saved)) || waitingResults().some(isOwn);
if (bring instanceof HTMLInputElement && player()?.isGuest !== false && hasPlayedHere()) {
  bring.checked = true;
  bring.closest("label")?.removeAttribute("hidden");
}

const notice = document.getElementById("notice");
if (notice && history.state?.notice) {
  notice.textContent = history.state.notice;
  history.replaceState(null, "");
  reveal(notice);
}

// Going back must not show the page of someone who has since signed in or out.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @param {HTMLFormElement} form @returns {Promise<boolean>} whether another page is on its way */
async function send(form) {
  const { call = "", next, warning, done, doneIfEmpty } = form.dataset;
  const action = form.querySelector("button")?.textContent ?? "";
  if (warning && !(await confirmed(action, warning, action))) return false;
  const fields = [...form.querySelectorAll("input")]
    .filter((input) => input.name)
    .map((input) => [input.name, fieldValue(input)]);
  const [method, path] = call.split(" ");
  await request(method, path, Object.fromEntries(fields));
  const message = form.querySelector(".done");
  if (message instanceof HTMLElement) {
    form.reset();
    reveal(message);
  } else if (next) location.assign(next);
  else reloadWith((fields.some(([, value]) => value === "") && doneIfEmpty) || done);
  return !message;
}

/** @param {HTMLFormElement} form @param {Error} error */
function refuse(form, error) {
  const isOutOfDate = error instanceof Problem && OUT_OF_DATE.includes(error.code);
  if (isOutOfDate)
    reloadWith(error.code === "not_signed_in" ? phrase("You are signed out.") : undefined);
  else form.querySelector(".error")?.append(error.message);
  return isOutOfDate;
}

function clearMessages() {
  for (const old of document.querySelectorAll("form .error")) old.textContent = "";
  for (const old of document.querySelectorAll(".done")) old.setAttribute("hidden", "");
}

/** @param {string | undefined} text */
function reloadWith(text) {
  scrollTo(0, 0);
  history.replaceState({ notice: text }, "");
  location.reload();
}

/** @param {HTMLElement} message */
function reveal(message) {
  message.hidden = false;
  message.focus();
}

/** @param {HTMLInputElement} input */
function fieldValue(input) {
  if ("fromAddress" in input.dataset) return location.hash.slice(1);
  return input.type === "checkbox" ? input.checked : input.value;
}
