/** The header's menu, on screens too narrow for its row of links. */

import { find } from "./dom.js";
import { isStrayTap, spendPress } from "./taps.js";

const opener = find(".menu-button");
const isOpen = () => opener.ariaExpanded === "true" && opener.clientWidth > 0;
const close = () => opener.setAttribute("aria-expanded", "false");
/** @param {Event} event */
const isOutside = ({ target }) =>
  !(target instanceof Element && target.closest(".menu-button, #site-menu"));

opener.addEventListener("click", () => opener.setAttribute("aria-expanded", `${!isOpen()}`));
document.addEventListener("focusin", (event) => isOutside(event) && close());
document.addEventListener(
  "pointerdown",
  (event) => {
    if (!isOpen() || !isOutside(event) || isStrayTap()) return;
    spendPress(event);
    close();
  },
  true,
);
document.addEventListener(
  "keydown",
  (event) => {
    if (!isOpen() || event.key !== "Escape") return;
    event.stopPropagation();
    close();
    opener.focus();
  },
  true,
);
