/** What Finish says when the table does not win yet. */

import { button, openDialog } from "../../site/dialogs.js";
import { element } from "../../site/dom.js";
import { phrase } from "../../site/words.js";
import { printed } from "./cards.js";
import { describeFault } from "./words.js";

/** @import { Fault, Table } from "./types.js" */

/**
 * @param {Table} table
 * @param {(fault: Fault) => void} goTo shows a fault on the table
 */
export function listFaults(table, goTo) {
  const tooFewFirst = [...table.faults].sort(
    (one, other) => Number(!other.cells.length) - Number(!one.cells.length),
  );
  const items = tooFewFirst.map((fault, at) => {
    const words = element("span", { id: `fault-${at}` }, describeFault(table, fault, printed));
    const show = fault.cells.length > 0 && button(phrase("Show"), () => goTo(fault));
    if (show) show.setAttribute("aria-describedby", words.id);
    return element("li", {}, words, show);
  });
  const list = element("ul", { id: "faults", class: "roma-faults" }, ...items);
  openDialog(phrase("The table does not win yet"), list).setAttribute("aria-describedby", list.id);
}
