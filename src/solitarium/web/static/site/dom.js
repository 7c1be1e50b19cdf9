/** Making and finding elements. Text always stays text: nothing here parses HTML. */

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An HTML element. A function among the attributes is a listener: `{ click: close }`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const element = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

/** An SVG element. @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export const shape = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A symbol of icons.svg. @param {string} name */
export const icon = (name) =>
  shape(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    shape("use", { href: `${ICONS}#${name}` }),
  );

/** An element that the page is known to have. @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** Add a style sheet, unless the page has it, and wait for it. @param {URL} address */
export const loadStyles = (address) =>
  new Promise((load, error) => {
    const { href } = address;
    if ([...document.styleSheets].some((sheet) => sheet.href === href)) load(null);
    else document.head.append(element("link", { rel: "stylesheet", href, load, error }));
  });

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

const ICONS = new URL("icons.svg", import.meta.url);

/** @template {Element} Made @param {Made} made @param {Attributes} attributes @param {Child[]} children */
function dress(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value != null && value !== false)
      made.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) if (child) made.append(child);
  return made;
}
