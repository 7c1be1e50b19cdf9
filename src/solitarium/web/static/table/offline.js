/** Getting the table ready for a lost connection, and saying so where a browser keeps no copy. */

import { install, outOfRoom } from "../site/installing.js";
import { recall, remember } from "../site/storage.js";
import { phrase } from "../site/words.js";
import { say } from "./notices.js";

/** Why this browser keeps no copy of the site, if that is known. */
let obstacle = "";

/** @param {string} game @param {boolean} isInRoom whose players need the server anyway, and are told nothing */
export async function prepareForOffline(game, isInRoom) {
  /** @param {string} cause @param {string} text */
  function tellOnce(cause, text) {
    obstacle = text;
    if (isInRoom) return;
    if (recall("noCopy") !== cause) say(text);
    remember("noCopy", cause);
  }

  const isAllowed = await install();
  if (!isSecureContext) {
    tellOnce(
      "http",
      phrase(
        "This site is on plain HTTP, where browsers keep no offline copy. Keep this page open to play with no connection: no move is lost.",
      ),
    );
  }
  if (!isAllowed) {
    obstacle ||= phrase("This browser keeps no offline copy of the site. Online play goes on.");
  } else {
    await outOfRoom;
    tellOnce(
      "room",
      phrase(
        "This browser's storage is full or blocked, so there is no offline copy. Online play goes on.",
      ),
    );
  }
  // If this fails, each file is asked for again when it is needed.
  await loadTheRest(game).catch(() => {});
}

/** Whether the site will open with no connection, and if not, why. */
export async function describeCopy() {
  if (obstacle) return obstacle;
  return (await navigator.serviceWorker?.getRegistration())?.active
    ? phrase("Both games are on this device, and open with no connection.")
    : phrase("The offline copy of the site has not been downloaded yet.");
}

/** Put each file that this page may yet need in the browser's own cache. @param {string} game */
async function loadTheRest(game) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  /** @type {string[]} */
  const files = await (await fetch(`/${game}/files.json`)).json();
  await Promise.all([
    import("./dealer.js").then(({ loadLevels }) => loadLevels(game)),
    ...files
      .filter((file) => !loaded.includes(file))
      .map(async (file) => (await fetch(file)).blob()),
  ]);
  document.documentElement.toggleAttribute("data-loaded", true);
}
