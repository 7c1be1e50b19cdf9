/** What every page does. */

import { hasPlayer } from "./api.js";
import { showNews } from "./banner.js";
import { find } from "./dom.js";
import { install } from "./installing.js";
import "./menu.js";
import { syncPreferences } from "./preferences.js";
import { keepSyncing } from "./syncing.js";

find(".languages").addEventListener("submit", (event) => {
  const language = event.submitter?.lang;
  if (language && navigator.serviceWorker?.controller) {
    event.preventDefault();
    import("./language.js").then(({ changeLanguage }) => changeLanguage(language));
  }
  // The table changes its address without loading a page.
  find(".languages [name=next]").setAttribute("value", location.href.slice(location.origin.length));
});

// The table asks once it shows a game, so that the download does not hold up the first move.
if (!document.querySelector("#setup")) install();

if (hasPlayer()) syncPreferences();
keepSyncing();
if (document.querySelector("#unreachable") && location.pathname !== "/offline")
  import("./reconnecting.js").then(({ reloadOnceReachable }) => reloadOnceReachable());
showNews();
