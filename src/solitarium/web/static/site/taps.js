/**
 * One gesture does one thing. The second half of a double tap or click is a stray tap, and makes no
 * click on whatever is under it by then. A control for tapping fast, such as Undo, has `data-repeats`.
 */

/** A press is a second half if it comes this many milliseconds after a tap, and this many pixels from it. */
const SOON = 250;
const NEAR = 20;
/** A click later than this after a release did not come from it. */
const CLICK_DELAY = 500;
const CONTROLS = "a, button, label, summary";

/** @typedef {{x: number, y: number, control: Element | null, isStray: boolean, released: number}} Press */

/** @type {Press | null} */
let press = null;
/** The last tap that counted. @type {Press | null} */
let tap = null;

/** Whether the press under way must not count as a tap. It may still begin a drag. */
export const isStrayTap = () => Boolean(press?.isStray);

/** Let a press that has done something, such as closing a menu, do nothing else. @param {Event} pointerdown */
export function spendPress(pointerdown) {
  pointerdown.stopPropagation();
  if (press) press.isStray = true;
  tap = press;
}

/** @param {Press} from @param {PointerEvent} event */
const isNear = ({ x, y }, { clientX, clientY }) => Math.hypot(clientX - x, clientY - y) < NEAR;

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {PointerEvent} event */
function down(event) {
  const control = controlOf(event);
  const isSameControl = control !== null && control === tap?.control;
  const isStray =
    tap !== null &&
    event.timeStamp - tap.released < SOON &&
    (isSameControl ? !control.hasAttribute("data-repeats") : isNear(tap, event));
  press = { x: event.clientX, y: event.clientY, control, isStray, released: -Infinity };
  // A stray tap starts no new wait, so steady tapping is never shut out.
  if (!isStray) tap = null;
}

/** @param {PointerEvent} event */
function up(event) {
  if (!press) return;
  press.released = event.timeStamp;
  if (!press.isStray && event.button === 0 && isNear(press, event)) tap = press;
}

/** @param {MouseEvent} event */
function click(event) {
  if (!press?.isStray || !event.detail || event.timeStamp - press.released > CLICK_DELAY) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Enter, held down, would press each control that the focus comes to. @param {KeyboardEvent} event */
function keydown(event) {
  if (event.repeat && event.key === "Enter" && controlOf(event)?.matches(":not([data-repeats])"))
    event.preventDefault();
}

addEventListener("pointerdown", down, true);
addEventListener("pointerup", up, true);
addEventListener("click", click, true);
addEventListener("keydown", keydown, true);
