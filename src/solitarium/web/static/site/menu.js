/** The header's menu: one panel on a narrow screen, and one for each group of links on a wide one. */

import { isStrayTap, spendPress } from "./taps.js";

for (const opener of document.querySelectorAll(".site-header button[aria-expanded]"))
  if (opener instanceof HTMLElement) connect(opener);

/** @param {HTMLElement} opener of the panel that follows it */
function connect(opener) {
  const isOpen = () => opener.getAttribute("aria-expanded") === "true" && opener.clientWidth > 0;
  const close = () => opener.setAttribute("aria-expanded", "false");
  /** @param {Event} event */
  const isOutside = ({ target }) =>
    ![opener, opener.nextElementSibling].some(
      (part) => target instanceof Node && part?.contains(target),
    );

  opener.addEventListener("click", () => opener.setAttribute("aria-expanded", `${!isOpen()}`));
  // A link may lead to another part of the same page.
  opener.nextElementSibling?.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLAnchorElement && close(),
  );
  document.addEventListener("focusin", (event) => isOutside(event) && close());
  document.addEventListener(
    "pointerdown",
    (event) => {
      if (!isOpen() || !isOutside(event) || isStrayTap()) return;
      // A press on the table only closes the menu. One on the next group opens that.
      if (!(event.target instanceof Element && event.target.closest("#site-menu")))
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
}
