/** The card that others join by: a QR code, a link and the room's code. */

import { button } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";

/** @param {{code: string, links: string[]}} invitation @param {number} at the link to show */
export function showInvitation({ code, links }, at = 0) {
  const card = find("#invitation");
  card.hidden = false;
  const shownCode = element("p", { class: "code" }, code);
  if (!links.length) {
    const why = phrase("Only this computer can reach the site. To let others in, start it with:");
    const command = element("code", {}, "solitarium serve --host 0.0.0.0");
    return card.replaceChildren(shownCode, element("p", {}, why), element("p", {}, command));
  }
  const origin = links[at].split("/", 3).join("/");
  const parts = [origin, element("wbr"), links[at].slice(origin.length)];
  const link = element("p", { class: "link" }, ...parts);
  const copy = button(phrase("Copy the link"), () => copyText(link, copy));
  copy.ariaLive = "polite";
  const other = button(phrase("Try another address"), () => {
    showInvitation({ code, links }, (at + 1) % links.length);
    find("#invitation button:last-child").focus();
  });
  const picture = element("img", {
    src: `/rooms/${code}/qr-${at}.svg`,
    alt: phrase("QR code of the room's link"),
  });
  const buttons = element("p", { class: "row" }, copy, links.length > 1 && other);
  card.replaceChildren(picture, element("div", {}, shownCode, link, buttons));
}

/** `navigator.clipboard` is closed to pages on plain HTTP. @param {HTMLElement} text @param {HTMLElement} copy */
function copyText(text, copy) {
  getSelection()?.selectAllChildren(text);
  if (!document.execCommand("copy")) return;
  copy.textContent = phrase("Link copied.");
  setTimeout(() => (copy.textContent = phrase("Copy the link")), 2000);
}
