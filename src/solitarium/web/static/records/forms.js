/**
 * Forms that call the API. `data-call` is the method and route, and the fields are the body.
 * On success the form shows its `.done`, or goes to `data-next`, or else the page is loaded again.
 */

import { api, request } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";

for (const form of document.querySelectorAll("form")) {
  if (!form.dataset.call) continue;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const alert = /** @type {HTMLElement} */ (form.querySelector(".error"));
    alert.textContent = "";
    await send(form).catch((error) => (alert.textContent = error.message));
    form.ariaBusy = null;
  });
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { call = "", body = "{}", next, warning, asPlayer } = form.dataset;
  const action = form.querySelector("button")?.textContent ?? "";
  if (warning && !(await confirmed(action, warning, action))) return;
  const fields = [...form.querySelectorAll("input")]
    .filter((input) => input.name)
    .map((input) => [input.name, fieldValue(input)]);
  const [method, path] = call.split(" ");
  const reply = await (asPlayer === undefined ? request : api)(method, path, {
    ...JSON.parse(body),
    ...Object.fromEntries(fields),
  });
  const done = /** @type {HTMLElement | null} */ (form.querySelector(".done"));
  if (done) {
    form.reset();
    done.hidden = false;
    done.focus();
  } else if (next) location.assign(next.replace("{id}", reply.id));
  else location.reload();
}

/** @param {HTMLInputElement} input */
function fieldValue(input) {
  if ("fromAddress" in input.dataset) return location.hash.slice(1);
  return input.type === "checkbox" ? input.checked : input.value;
}

// Someone with no e-mail address cannot afford a slip in a new password.
for (const toggle of document.querySelectorAll("input[data-shows-password]")) {
  if (!(toggle instanceof HTMLInputElement)) continue;
  const field = toggle.form?.querySelector("[autocomplete=new-password]");
  toggle.addEventListener("change", () =>
    field?.setAttribute("type", toggle.checked ? "text" : "password"),
  );
}
