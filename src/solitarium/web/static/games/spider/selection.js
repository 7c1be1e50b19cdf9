/** What the player does with cards, whether by pointer, by key or through a screen reader. */

import { preference } from "../../site/preferences.js";
import { phrase } from "../../site/words.js";
import { nameRefusal, nameRun, nameStock } from "./names.js";
import { planBest, planMove } from "./planning.js";
import { columnToFill, fits, runLength } from "./rules.js";

export class Selection {
  /** The cards picked up. Until `isExact`, the column that they go to decides how many. @type {{from: number, count: number, isExact: boolean} | null} */
  held = null;

  /** @param {import("./surface.js").Surface} surface @param {import("../../table/board.js").Host} host */
  constructor(surface, host) {
    this.surface = surface;
    this.host = host;
  }

  /** The elements of the lowest cards of a column. @param {number} from @param {number} count */
  cardsAt(from, count) {
    return this.surface.cards.piles[from].slice(-count);
  }

  /** Pick up cards, and light the columns that can take them. @param {number} from @param {number} count @param {boolean} isExact */
  hold(from, count, isExact) {
    this.letGo();
    if (this.surface.isBehind) this.surface.catchUp();
    this.held = { from, count, isExact };
    for (const { node } of this.cardsAt(from, count)) node.classList.add("held");
    if (!preference("lightTargets", true)) return;
    for (const [to, column] of this.surface.columns.entries()) {
      if (this.chainTo(to))
        (this.surface.cards.piles[to].at(-1)?.node ?? column).classList.add("target");
    }
  }

  letGo() {
    if (!this.held) return;
    this.held = null;
    for (const node of this.surface.node.querySelectorAll(".held, .target"))
      node.classList.remove("held", "target");
  }

  /** The moves that would take the held cards to a column, or null. @param {number} to */
  chainTo(to) {
    return this.held && planMove(this.surface.table, this.#wish(this.held, to));
  }

  /** Put the held cards on a column, or say why not. @param {number} to */
  putOn(to) {
    if (this.held) this.#play(this.chainTo(to), this.#wish(this.held, to));
  }

  /** Send cards to their best place, or say why they have none. @param {number} from @param {number} count */
  send(from, count) {
    const isRun = count <= runLength(this.surface.table.columns[from].cards, false);
    this.#play(isRun ? planBest(this.surface.table, from, count) : null, { from, count });
  }

  /** The first choice of a column picks up its run, and the second puts it down. The same one twice sends it. @param {number} at */
  choose(at) {
    const { cards } = this.surface.table.columns[at];
    const run = runLength(cards);
    if (this.held?.from === at) this.send(at, this.held.count);
    else if (this.held) this.putOn(at);
    else if (!run) this.refuse({ from: at, count: 1 });
    else {
      this.hold(at, run, false);
      this.#tellHeld();
    }
  }

  /** Hold more cards of a column, or fewer. @param {number} at @param {number} more */
  adjust(at, more) {
    const from = this.held?.from ?? at;
    const most = runLength(this.surface.table.columns[from].cards, false);
    if (!most) return;
    this.hold(from, Math.max(1, Math.min(most, this.held ? this.held.count + more : 1)), true);
    this.#tellHeld();
  }

  deal() {
    const { surface, host } = this;
    const empty = columnToFill(surface.table);
    this.letGo();
    if (surface.table.deals && empty < 0) return host.play("deal");
    host.sound("refuse");
    if (!surface.table.deals) return host.say(nameStock(surface.table));
    host.say(phrase("Column {column} is empty. Fill it before you deal.", { column: empty + 1 }));
    surface.alert(
      surface.columns.filter((_, at) => !surface.table.columns[at].cards.length),
      "flash",
    );
  }

  /** @param {{from: number, to?: number, count: number}} wish */
  refuse(wish) {
    this.host.say(nameRefusal(this.surface.table, wish));
    this.host.sound("refuse");
    this.surface.alert(
      this.cardsAt(wish.from, wish.count).map(({ node }) => node),
      "shake",
    );
  }

  /** @param {string | null} chain @param {{from: number, to?: number, count: number}} wish */
  #play(chain, wish) {
    this.letGo();
    if (chain) this.host.play(chain);
    else this.refuse(wish);
  }

  /** @param {NonNullable<Selection["held"]>} held @param {number} to */
  #wish({ from, count, isExact }, to) {
    const { columns } = this.surface.table;
    if (isExact || !columns[to].cards.length) return { from, to, count };
    const run = columns[from].cards.slice(-runLength(columns[from].cards, false));
    const top = run.findIndex((card) => fits(card, columns[to]));
    return { from, to, count: top < 0 ? count : run.length - top };
  }

  #tellHeld() {
    if (!this.held) return;
    const { from, count } = this.held;
    const { columns } = this.surface.table;
    const cards = nameRun(columns[from].cards.slice(-count));
    const targets = [...columns.keys()]
      .filter((to) => this.chainTo(to))
      .map((to) => to + 1)
      .join(", ");
    const where = targets
      ? phrase("Columns that fit: {targets}.", { targets })
      : phrase("No column fits.");
    this.host.announce(`${phrase("Holding {cards}.", { cards })} ${where}`);
  }
}
