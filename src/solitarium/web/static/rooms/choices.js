/** The form in which an owner chooses what a round plays. */

import { element, find } from "../site/dom.js";
import { counted, phrase } from "../site/words.js";
import { onSubmit } from "./forms.js";

/**
 * @typedef {import("./types.js").Choices} Choices
 * @typedef {{game: string, title: string, levels: {level: number, title: string}[], defaultLevel: number, goals: number[], decks: {id: string, name: string}[]}} Offer
 */

const MINUTES = [2, 3, 5, 10, 15, 20, 30, 45, 60];

/** @type {Offer[]} */
export const offers = JSON.parse(find("#offer").textContent ?? "");

/** @param {string} game @returns {Record<string, string>} */
export const kindsOfHelp = (game) => ({
  hints: phrase("Hints"),
  undo: phrase("Undo"),
  coach: phrase("Coach and solver"),
  ...(game === "spider" && { analysis: phrase("Analysis board") }),
});

/** @param {number} minutes */
export const inMinutes = (minutes) => counted("{count} minute", "{count} minutes", minutes);

/** @param {Choices} last @param {string} label of its button @param {(choices: Choices) => Promise<unknown>} send */
export function choicesForm(last, label, send) {
  const { help = true, minutes } = last;
  const kinds = Object.entries(kindsOfHelp("spider"));
  const allowed = Array.isArray(help) ? help : help ? kinds.map(([kind]) => kind) : [];
  const limits = [...new Set([...MINUTES, minutes ?? MINUTES[0]])].sort((a, b) => a - b);
  const helpTicks = kinds.map(([kind, title]) => tick("help", title, allowed.includes(kind), kind));
  const ofGame = element("div", { class: "stack" });
  const hideValues = tick(
    "hide_values",
    phrase("Hide the two values of a false line"),
    last.hide_values,
  );
  const form = element(
    "form",
    { class: "stack" },
    pills(
      "game",
      phrase("Game"),
      offers.map(({ game, title }) => [game, title]),
      last.game,
    ),
    ofGame,
    element(
      "label",
      { class: "field" },
      element("strong", {}, phrase("Time limit")),
      element(
        "select",
        { name: "minutes" },
        element("option", { value: "" }, phrase("None")),
        ...limits.map((value) =>
          element("option", { value, selected: value === minutes }, inMinutes(value)),
        ),
      ),
    ),
    element(
      "fieldset",
      { class: "ticks" },
      element("legend", {}, phrase("Help that is allowed")),
      ...helpTicks,
    ),
    element(
      "div",
      {},
      tick("together", phrase("Start everyone together"), last.together),
      hideValues,
      element(
        "details",
        {},
        element("summary", {}, phrase("Use a numbered deal")),
        element(
          "label",
          { class: "field" },
          phrase("Deal number"),
          element("input", { name: "number", inputmode: "numeric", autocomplete: "off" }),
          element("small", { class: "muted" }, phrase("Anyone can look a numbered deal up.")),
        ),
      ),
    ),
    element("p", { class: "error", role: "alert" }),
    element("button", { class: "primary" }, label),
  );

  /** @param {string} game */
  function showGame(game) {
    const offer = offers.find((one) => one.game === game) ?? offers[0];
    ofGame.replaceChildren(...levelAndGoal(offer, game === last.game ? last : { game }));
    hideValues.hidden = game !== "roma";
    for (const [at, [kind]] of kinds.entries()) helpTicks[at].hidden = !kindsOfHelp(game)[kind];
  }
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "game") showGame(target.value);
  });
  showGame(last.game);
  return onSubmit(form, (fields) => send(read(fields)));
}

/** @param {Offer} offer @param {Choices} last */
function levelAndGoal({ levels, defaultLevel, goals, decks }, last) {
  /** @type {[string | number, string][]} */
  const cards = levels.map(({ level, title }) => [level, title]);
  for (const { id, name } of decks) cards.push([id, name]);
  const wanted = cards.find(([value]) => value === (last.deck ?? last.level))?.[0];
  const level = pills("level", phrase("Level"), cards, wanted ?? defaultLevel);
  if (!goals.length) return [level];
  const options = goals.map((goal) => /** @type {[number, string]} */ ([goal, `${goal}`]));
  const chosen = goals.find((goal) => goal === last.goal) ?? goals[goals.length - 1];
  return [level, pills("goal", phrase("Equalities to win"), options, chosen)];
}

/** @param {FormData} fields @returns {Choices} */
const read = (fields) => ({
  game: String(fields.get("game")),
  // The choice among the levels is a number, or the id of one of the owner's decks.
  level: Number(fields.get("level")) || null,
  deck: Number(fields.get("level")) ? null : String(fields.get("level")),
  goal: Number(fields.get("goal")) || null,
  number: String(fields.get("number")).trim() || null,
  minutes: Number(fields.get("minutes")) || null,
  help: fields.getAll("help").map(String),
  together: fields.has("together"),
  hide_values: fields.has("hide_values"),
});

/** @param {string} name @param {string} title @param {[string | number, string][]} options @param {string | number} chosen */
const pills = (name, title, options, chosen) =>
  element(
    "fieldset",
    { class: "pills" },
    element("legend", {}, title),
    ...options.map(([value, text]) =>
      element(
        "label",
        {},
        element("input", { type: "radio", name, value, checked: value === chosen, required: true }),
        element("span", {}, text),
      ),
    ),
  );

/** @param {string} name @param {string} title */
const tick = (name, title, checked = false, value = "on") =>
  element(
    "label",
    { class: "choice" },
    element("input", { type: "checkbox", name, value, checked }),
    title,
  );
