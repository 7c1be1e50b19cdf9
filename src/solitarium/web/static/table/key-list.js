/** The dialog that lists a page's keys. */

import { openDialog } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @typedef {[keys: string, meaning: string]} Keys spaces part the keys */

/** @param {{keys: string, label: string}} command @returns {Keys} */
export const keysOf = ({ keys, label }) => [[...keys.toUpperCase()].join(" "), label];

/** @param {Keys[]} all */
export function listKeys(all) {
  const rows = all.map(([keys, meaning]) =>
    element(
      "div",
      {},
      element("dt", {}, ...keys.split(" ").map((key) => element("kbd", {}, key))),
      element("dd", {}, meaning),
    ),
  );
  openDialog(phrase("Keys"), element("dl", { class: "keys" }, ...rows)).classList.add("broad");
}
