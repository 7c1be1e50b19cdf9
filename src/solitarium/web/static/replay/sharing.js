/** The link by which anyone can watch the replay. */

import { api } from "../site/api.js";
import { button, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @param {string} id @param {boolean} isShared @param {(error: Error) => void} report */
export function sharing(id, isShared, report) {
  const place = element("div", { class: "stack" });
  const offer = () =>
    place.replaceChildren(row(button(phrase("Share by link"), () => share(true).catch(report))));
  const withdraw = () => api("DELETE", `/games/${id}/share`).then(offer, report);

  /** @param {boolean} isAsked */
  async function share(isAsked) {
    const address = new URL((await api("POST", `/games/${id}/share`)).path, location.href).href;
    const link = element("input", { readonly: true, value: address });
    link.addEventListener("focus", () => link.select());
    const copy = button(phrase("Copy the link"), () =>
      navigator.clipboard
        .writeText(address)
        .then(() => (copy.textContent = phrase("Copied")), report),
    );
    place.replaceChildren(
      element(
        "label",
        { class: "field" },
        phrase("Anyone with this link can watch the replay"),
        link,
      ),
      row(navigator.clipboard && copy, button(phrase("Stop sharing"), withdraw)),
    );
    if (isAsked) link.focus();
  }

  if (isShared) share(false).catch(report);
  else offer();
  return place;
}
