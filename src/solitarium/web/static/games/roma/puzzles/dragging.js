/** Carrying a copy of a card with a finger or the mouse. A press that stays put is a click. */

const SLACK = 8;

/**
 * @param {HTMLElement} source
 * @param {() => HTMLElement | null} picture of its card, if it has one
 * @param {(target: Element | null) => void} drop
 */
export function makeDraggable(source, picture, drop) {
  /** @type {{x: number, y: number, id: number} | null} */
  let start = null;
  /** @type {HTMLElement | null} */
  let carried = null;
  let wasCarried = false;
  source.addEventListener("pointerdown", ({ x, y, pointerId: id, button }) => {
    if (start || button) return;
    [start, wasCarried] = [{ x, y, id }, false];
    source.setPointerCapture(id);
  });
  source.addEventListener("pointermove", ({ x, y, pointerId }) => {
    if (pointerId !== start?.id) return;
    if (!carried && Math.hypot(x - start.x, y - start.y) > SLACK) carried = picture();
    if (!carried) return;
    carried.classList.add("carried");
    Object.assign(carried.style, { left: `${x}px`, top: `${y}px` });
    if (!carried.isConnected) document.body.append(carried);
  });
  /** @param {PointerEvent} event */
  const end = ({ x, y, type, pointerId }) => {
    if (pointerId !== start?.id) return;
    const target = document.elementFromPoint(x, y);
    // A finger that only slipped has tapped.
    wasCarried = carried !== null && !source.contains(target);
    carried?.remove();
    [start, carried] = [null, null];
    if (wasCarried && type === "pointerup") drop(target);
  };
  source.addEventListener("pointerup", end);
  source.addEventListener("pointercancel", end);
  source.addEventListener(
    "click",
    (event) => wasCarried && event.detail && event.stopImmediatePropagation(),
    true,
  );
}
