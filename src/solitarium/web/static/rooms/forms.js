/** Sending a form once at a time, and saying why it was refused. */

import { Problem } from "../site/api.js";
import { element, sleep } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @param {HTMLFormElement} form one with an `.error` @param {(fields: FormData) => Promise<unknown>} send */
export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const error = /** @type {HTMLElement} */ (form.querySelector(".error"));
    error.textContent = "";
    form.setAttribute("aria-busy", "true");
    try {
      await send(new FormData(form));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      error.textContent = problem.message;
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
  return form;
}

/** Go to another page. Whatever awaits this stays busy while that loads. @param {string} address */
export function leaveFor(address) {
  location.assign(address);
  return sleep(3000);
}

/** @param {string} label of its button @param {(nickname: string) => Promise<unknown>} send */
export function nicknameForm(label, send, value = "") {
  const input = element("input", {
    ...{ name: "nickname", value, required: true, autofocus: true },
    ...{ autocomplete: "off", autocorrect: "off", spellcheck: "false" },
  });
  const form = element(
    "form",
    { class: "stack" },
    element("label", { class: "field" }, phrase("Nickname"), input),
    element("p", { class: "error", role: "alert" }),
    element("button", { class: "primary" }, label),
  );
  return onSubmit(form, () => send(input.value));
}
