/** The link to a position. It holds the cards that are not in sight only if the player asks. */

import { UNSEEN } from "../games/spider/rules.js";
import { openDialog, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { seenOnly } from "./counting.js";
import { writePosition } from "./links.js";

/** @param {import("./counting.js").Position} position */
export function showLink(position) {
  const knowsMore = [...position.faceDown.flat(), ...position.stock].some((c) => c !== UNSEEN);
  /** @type {HTMLInputElement} */
  const link = element("input", { readonly: true, focus: () => link.select() });
  /** @type {HTMLElement} */
  const copy = element("button", {
    class: "primary",
    click: () =>
      navigator.clipboard.writeText(link.value).then(
        () => (copy.textContent = phrase("Copied")),
        () => link.focus(),
      ),
  });
  const write = () => {
    const shared = withMore.checked ? position : seenOnly(position.suits, position.table);
    link.value = `${location.origin}/study#${writePosition(shared)}`;
    copy.textContent = phrase("Copy the link");
  };
  /** @type {HTMLInputElement} */
  const withMore = element("input", { type: "checkbox", change: write });
  write();
  openDialog(
    phrase("Link to this position"),
    element("label", { class: "field" }, phrase("Link"), link),
    knowsMore &&
      element(
        "label",
        { class: "choice" },
        withMore,
        phrase("With the hidden cards that are known"),
      ),
    navigator.clipboard && row(copy),
  );
}
