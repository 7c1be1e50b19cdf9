/** The pictures of the rules page, drawn with the table's own cards. */

import { element, find } from "../../site/dom.js";
import { drawFace } from "./faces.js";
import { nameCard } from "./names.js";
import { UNSEEN } from "./rules.js";
import { Surface } from "./surface.js";

const FEET = "KS 4H JH 8S 2S QH 9S AH 6H TH".split(" ");

const opening = new Surface(find("#opening"), false);
const columns = FEET.map((card, at) => ({ hidden: at < 4 ? 5 : 4, cards: [card] }));
opening.show({ columns, deals: 5, sets: [] }, { instant: true });
opening.point(["4-7x1"]);

// `data-cards` has piles and signs, parted by commas. `_` is an empty column.
for (const picture of document.querySelectorAll("[data-cards]")) {
  for (const part of picture.getAttribute("data-cards")?.split(", ") ?? []) {
    if ("→✕".includes(part)) picture.append(element("span", { "aria-hidden": "true" }, part));
    else picture.append(element("div", {}, ...part.split(" ").map(drawCard)));
  }
}

/** @param {string} card */
function drawCard(card) {
  if (card === "_") return element("div", { class: "space" });
  if (card === UNSEEN) return element("div", { class: "back" });
  return element("div", { role: "img", "aria-label": nameCard(card) }, drawFace(card, "classic"));
}
