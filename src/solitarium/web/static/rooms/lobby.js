/** The page on which rooms are made, joined by their codes, and listed. */

import { api, hasPlayer, request } from "../site/api.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { choicesForm, offers } from "./choices.js";
import { leaveFor, onSubmit } from "./forms.js";

const query = new URLSearchParams(location.search);
const { game } = offers.find((offer) => offer.game === query.get("game")) ?? offers[0];
const usual = { game, deck: query.get("deck"), goal: Number(query.get("goal")) };

find("#make").append(
  choicesForm(usual, phrase("Make the room"), async (choices) => {
    const { code } = await api("POST", "/rooms", choices);
    await leaveFor(`/rooms/${code}`);
  }),
);

onSubmit(/** @type {HTMLFormElement} */ (find("#by-code")), async (fields) => {
  // A whole link may have been pasted.
  const typed = String(fields.get("code")).replace(/^.*\/rooms\/([^/?#]+).*/, "$1");
  const path = encodeURIComponent(typed.replace(/[^\p{L}\p{N}]/gu, "") || "?");
  const { code } = await api("GET", `/rooms/${path}/invitation`);
  await leaveFor(`/rooms/${code}`);
});

// Going back to this page must show a room that has just been made.
addEventListener("pageshow", () => hasPlayer() && listRooms());

async function listRooms() {
  /** @type {import("./types.js").Room[]} */
  const rooms = await request("GET", "/rooms").catch(() => []);
  const items = rooms.map(({ code, title, is_owner }) =>
    element(
      "li",
      {},
      element(
        "a",
        { href: `/rooms/${code}` },
        element("span", { class: "code" }, code),
        element("small", {}, title, is_owner && ` · ${phrase("You own it")}`),
      ),
    ),
  );
  find("#yours ul").replaceChildren(...items);
  find("#yours").hidden = !rooms.length;
}
