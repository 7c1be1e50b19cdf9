/** The settings' choice of card back and felt, as swatches that `site/looks.css` paints. */

import { element } from "../site/dom.js";
import { preference, setPreference } from "../site/preferences.js";
import { phrase } from "../site/words.js";

export function lookControls() {
  const isDark = getComputedStyle(document.documentElement).colorScheme === "dark";
  return [
    swatches("cardBack", phrase("Card back"), "web", {
      web: phrase("Cobweb"),
      mosaic: phrase("Mosaic"),
      waves: phrase("Waves"),
      night: phrase("Night"),
    }),
    swatches("felt", phrase("Felt"), isDark ? "slate" : "green", {
      green: phrase("Green"),
      blue: phrase("Blue"),
      red: phrase("Wine red"),
      slate: phrase("Slate"),
    }),
  ];
}

/** @param {string} name @param {string} label @param {string} usual @param {Record<string, string>} choices */
function swatches(name, label, usual, choices) {
  const inputs = Object.entries(choices).map(([value, title]) => {
    const input = element("input", {
      type: "radio",
      class: "swatch",
      name,
      title,
      "aria-label": title,
      checked: value === preference(name, usual),
      // Not `change`: one who picks the theme's usual felt keeps it in every theme.
      click: () => setPreference(name, value),
    });
    input.dataset[name] = value;
    return input;
  });
  const group = { class: "swatches", role: "radiogroup", "aria-label": label };
  return element("div", group, element("span", {}, label), element("div", {}, ...inputs));
}
