/** Typing or pasting a position. The server reads it, and a refusal leaves the text as it was. */

import { Problem, request, within } from "../site/api.js";
import { openDialog, row } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { writePosition } from "./links.js";
import { fromJson, toText } from "./notation.js";

/** @param {import("./counting.js").Position} draft the text starts as this, unless it was typed over before */
export function typePosition(draft) {
  const written = toText(draft);
  const attributes = { rows: 13, spellcheck: "false", autocapitalize: "off", wrap: "off" };
  const text = element("textarea", { ...attributes, autofocus: true, autocorrect: "off" });
  text.value = history.state?.written === written ? history.state.typed : written;
  const keep = () => history.replaceState({ written, typed: text.value }, "");
  text.addEventListener("change", keep);
  const fault = element("p", { class: "error", role: "alert" });

  async function send() {
    keep();
    fault.textContent = "";
    try {
      location.assign(await linkToTyped(text.value));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fault.textContent = error.message;
    }
  }

  openDialog(
    phrase("Type or paste"),
    element(
      "label",
      { class: "field" },
      phrase(
        "A line for each column. Face-down cards go before the bar, as ?? if you do not know them.",
      ),
      text,
    ),
    fault,
    row(element("button", { class: "primary", click: send }, phrase("Analyse"))),
  ).classList.add("typed");
  if (text.value === written) text.select();
}

/** The analysis board's address for a text. Throws the server's refusal. @param {string} position */
export async function linkToTyped(position) {
  const read = await request("POST", "/study/positions", { position }, within());
  const moves = read.moves.length ? `&${new URLSearchParams({ moves: read.moves.join("_") })}` : "";
  return `/study#${writePosition(fromJson(read))}${moves}`;
}
