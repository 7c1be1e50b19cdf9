/** Going back a long way at once. */

import { button } from "../site/dialogs.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { stepNumber } from "./board.js";
import { showPanel } from "./notices.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** Undo to just after the last milestone, such as a deal. From there, to the one before. @param {Shell} shell */
export async function rewind(shell) {
  const { match } = shell;
  const target = () => {
    let index = match.line.undos - 1;
    while (
      index > 0 &&
      match.line.steps.has(index) &&
      match.line.steps.get(index)?.move !== shell.board.milestone?.move
    )
      index--;
    return index;
  };
  if (!match.line.steps.get(target())?.move && target() > 0) await shell.match.wholeLine();
  shell.travel(target() - match.line.undos);
}

/** A slider over the whole game. Looking changes nothing until the player plays on from there. @param {Shell} shell */
export async function showTimeline(shell) {
  const signal = shell.begin();
  const steps = await shell.match.wholeLine();
  if (signal.aborted) return;
  const { board, match } = shell;
  const here = match.line.undos;
  const last = steps.length - 1;
  const marks = steps.flatMap(({ move }, value) =>
    move === board.milestone?.move ? [element("option", { value })] : [],
  );
  const slider = element("input", {
    type: "range",
    min: 0,
    max: last,
    value: here,
    list: "milestones",
    "aria-label": phrase("Timeline"),
  });
  const caption = () =>
    phrase("Step {step} of {last}", {
      step: stepNumber(board, steps, slider.valueAsNumber),
      last: stepNumber(board, steps, last),
    });
  const playOn = () => {
    const far = slider.valueAsNumber - here;
    const go = () => {
      shell.interrupt();
      shell.travel(far);
    };
    return far < 0 ? shell.withHelp(phrase("Play on from here"), go) : go();
  };
  const controls = [
    slider,
    element("datalist", { id: "milestones" }, ...marks),
    button(phrase("Play on from here"), playOn, true),
  ];
  const message = showPanel(caption(), controls, () => shell.interrupt());

  slider.addEventListener("input", () => {
    const index = slider.valueAsNumber;
    const { move, table } = steps[index];
    shell.lookAt(index === here ? undefined : table);
    message.textContent = caption();
    slider.ariaValueText = move
      ? `${caption()}. ${board.describe(move, steps[index - 1].table)}`
      : caption();
  });
  slider.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      event.preventDefault(); // or it would also answer the question that this may ask
      playOn();
    }
    if (event.key !== "Escape" && event.key.length > 1) event.stopPropagation();
  });
  signal.addEventListener("abort", () => {
    shell.isLookingBack = false;
    // After the action that ended the look, if one did, so that the cards move only once.
    queueMicrotask(() => shell.lookAt());
  });
  slider.focus();
}
