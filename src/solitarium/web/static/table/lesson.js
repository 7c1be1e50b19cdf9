/** A short lesson on the real table. It runs in the browser alone, so it touches no game and no record. */

import { button } from "../site/dialogs.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { isForTable } from "./commands.js";
import { hideToast, showPanel } from "./notices.js";

/** @param {string} game @param {import("./board.js").Board} board @param {import("./board.js").Host} host */
export async function teach(game, board, host) {
  const leave = () => location.assign(`/${game}`);
  document.body.classList.add("lesson");
  /** @type {import("./board.js").LessonStep[]} */
  let steps;
  try {
    steps = (await board.lesson?.()) ?? [];
  } catch {
    const retry = button(phrase("Try again"), () => location.reload(), true);
    find("#board").hidden = true;
    const text = phrase("The lesson could not be loaded. Check your connection.");
    return void showPanel(text, [retry, button(phrase("Start playing"), leave)], leave);
  }
  document.addEventListener("keydown", (event) => {
    if (isForTable(event) && !event.ctrlKey && !event.metaKey && board.press?.(event))
      event.preventDefault();
  });
  begin(0);

  /** @param {number} index */
  function begin(index) {
    if (!steps[index]?.moves.length) return conclude(steps[index]);
    const { text, moves, isDone, reveal, correct } = steps[index];
    let { table } = steps[index];
    let ahead = moves;
    let timer = 0;
    const goTo = (/** @type {number} */ next) => {
      clearTimeout(timer);
      hideToast();
      begin(next);
    };
    board.show(table);
    board.point(ahead);
    const controls = [
      button(phrase("Try again"), () => goTo(index)),
      button(phrase("Skip"), () => goTo(index + 1)),
    ];
    const tell = (/** @type {string} */ words) =>
      showPanel(`${index + 1}/${steps.length} · ${words}`, controls, leave);
    tell(text);

    host.play = (move) => {
      table = board.predict?.(table, move)?.table ?? table;
      table = reveal?.(table) ?? table;
      board.show(table, { move });
      ahead = move === ahead[0] ? ahead.slice(1) : [];
      if (correct && !ahead.length && !isDone(table)) {
        const correction = correct(table);
        ahead = correction.moves;
        tell(correction.text);
      }
      board.point(ahead);
      if (!isDone(table)) return;
      host.play = () => {};
      host.say(phrase("Well done!"));
      timer = setTimeout(goTo, 1400, index + 1);
    };
  }

  /** @param {import("./board.js").LessonStep} [closing] */
  function conclude(closing) {
    host.play = () => {};
    if (closing) board.show(closing.table);
    board.point([]);
    const rules = element(
      "a",
      { class: "button", href: `/${game}/rules` },
      phrase("Read the rules"),
    );
    const text = closing?.text ?? phrase("That is all you need. Enjoy the game!");
    showPanel(text, [rules, button(phrase("Start playing"), leave, true)], leave);
    find("#panel .primary").focus();
  }
}
