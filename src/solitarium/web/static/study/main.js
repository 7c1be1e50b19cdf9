/** The analysis board's own page, for the position in its address. */

import { row } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { Problem } from "../site/problem.js";
import { phrase } from "../site/words.js";
import { openAnalysis } from "./analysis.js";
import { faultOf } from "./counting.js";
import { readAddress, readPosition } from "./links.js";
import { linkToTyped } from "./typing.js";

start().catch((error) => {
  if (!(error instanceof Problem)) throw error;
  find("#trouble").textContent = error.message;
  find("#notes").append(
    row(element("a", { class: "button", href: "/study/editor" }, phrase("New position"))),
  );
  addEventListener("hashchange", () => location.reload());
});

async function start() {
  const text = readAddress().get("text");
  if (text) history.replaceState(null, "", await linkToTyped(text));
  const position = location.hash.includes("=") && readPosition(readAddress());
  // The editor says what is wrong with a position, and keeps the rest of it.
  if (!position || faultOf(position)) location.replace(`/study/editor${location.hash}`);
  else await openAnalysis(position);
}
