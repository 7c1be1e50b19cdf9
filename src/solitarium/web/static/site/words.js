/** Messages in the page's language. As in Python, a template is a literal with `{named}` gaps. */

/** @typedef {Record<string, string | number>} Facts */

const language = document.documentElement.lang;
/** @type {Intl.NumberFormat | undefined} */
let numbers;

/**
 * The page loads it before any module. It is not awaited here, because Safari may run a module that
 * imports this one before the wait is over.
 * @type {Record<string, string | string[]>}
 */
const catalog = Reflect.get(globalThis, "WORDS") ?? {};

/** @param {string} template @param {Facts} [facts] */
export const phrase = (template, facts = {}) =>
  fill([catalog[template] ?? template].flat()[0], facts);

/**
 * A message whose form depends on `{count}`.
 * @param {string} singular @param {string} plural @param {number} count @param {Facts} [facts]
 */
export function counted(singular, plural, count, facts = {}) {
  const forms = Array.isArray(catalog[singular]) ? catalog[singular] : [singular, plural];
  return fill(forms[count === 1 ? 0 : 1], { count, ...facts });
}

/** Keep each short sum in a text on one line. @param {string} text */
export const unbroken = (text) =>
  text.replace(/[\d/]+(?: [-−+×÷^=] [\d/]+)+/g, (sum) =>
    sum.length > 22 ? sum : sum.replaceAll(" ", "\u00a0"),
  );

/** @param {number} number */
export function figure(number) {
  // Loading the language's formats is slow, and most tables open with no need of them.
  if (Number.isInteger(number) && number >= 0 && number < 1000) return String(number);
  numbers ??= new Intl.NumberFormat(language);
  return numbers.format(number);
}

/** @param {string} day as 2027-03-16 */
export const date = (day) =>
  new Date(day).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });

/** As a clock shows it: 4:07 or 1:04:07. @param {number} seconds */
export function duration(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours ? [hours, ...rest] : rest;
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/** @param {string} template @param {Facts} facts */
const fill = (template, facts) =>
  template.replace(/\{(\w+)\}/g, (gap, name) => String(facts[name] ?? gap));
