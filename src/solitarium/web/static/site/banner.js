/** News of saved games and of storage, shown over any page until it is dismissed. */

import { element, icon } from "./dom.js";
import { recall, remember, storage } from "./storage.js";
import { phrase } from "./words.js";

/** @typedef {{text: string, href?: string}} Notice what the player should know, and the game that it is about */

const STORAGE_TROUBLES = {
  full: () =>
    phrase(
      "This browser's storage is full. You can play on, but moves made with no connection are lost if you close the page.",
    ),
  blocked: () =>
    phrase(
      "This browser does not let the site store anything. You can play on, but moves made with no connection are lost if you close the page.",
    ),
  damaged: () =>
    phrase(
      "Something that this browser had stored was damaged, and has been removed. What the server has is safe.",
    ),
};

/** Show what has happened so far, and whatever happens from now on. */
export function showNews() {
  const showTrouble = () => storage.trouble && show({ text: STORAGE_TROUBLES[storage.trouble]() });
  storage.addEventListener("trouble", showTrouble);
  showTrouble();
  notices().forEach(show);
}

/** Show a notice, on the next pages too, until it is dismissed. @param {Notice} notice */
export function leaveNotice(notice) {
  remember("notices", [...noticesBut(notice), notice]);
  show(notice);
}

/** @returns {Notice[]} */
const notices = () =>
  recall("notices", (list) => list.every((/** @type {Notice} */ one) => one.text.length)) ?? [];

/** @param {Notice} notice */
const noticesBut = ({ text, href }) =>
  notices().filter((one) => one.text !== text || one.href !== href);

/** @param {Notice} notice */
function show({ text, href }) {
  const shown = [...document.querySelectorAll(".banner p")];
  if (
    shown.some(
      (one) => one.textContent === text && one.getAttribute("data-href") === (href ?? null),
    )
  )
    return;
  const dismiss = () => {
    banner.remove();
    const left = noticesBut({ text, href });
    remember("notices", left.length ? left : null);
  };
  // The table has a log that a screen reader already follows.
  const log = document.querySelector("#announcements");
  log?.append(element("p", {}, text));
  const banner = element(
    "div",
    { class: "banner", role: log ? "note" : "alert" },
    element("p", { "data-href": href }, text),
    href && element("a", { class: "button", href, click: dismiss }, phrase("Open that game")),
    element(
      "button",
      { class: "plain", "aria-label": phrase("Close"), click: dismiss },
      icon("close"),
    ),
  );
  document.querySelector("main")?.prepend(banner);
}
