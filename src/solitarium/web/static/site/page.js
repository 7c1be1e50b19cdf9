/** What every page does. */

import { hasPlayer } from "./api.js";
import { find } from "./dom.js";
import "./menu.js";
import { syncPreferences } from "./preferences.js";

// The table changes its address without loading a page.
find(".languages").addEventListener("submit", () => {
  find(".languages [name=next]").setAttribute("value", location.pathname + location.search);
});

if (hasPlayer()) syncPreferences();
