/** Asking which card has turned or been dealt, so that the board can follow real cards. */

import { nameCard } from "../games/spider/names.js";
import { UNSEEN } from "../games/spider/rules.js";
import { element } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { announce } from "../table/notices.js";
import { anyCardLeft, cardsLeft, noneLeft } from "./counting.js";
import { Keypad } from "./keypad.js";
import { cardLabel } from "./labels.js";

export class WhatCame {
  #question = element("h2", { tabindex: -1 });
  #fault = element("p", { class: "error", role: "alert" });
  /** What had the focus before the question. @type {Element | null} */
  #asker = null;
  /** The cards that the player named for the step on show. Each can be changed. */
  answers = element("div", { class: "answers" });

  /** @param {import("../replay/viewer.js").Viewer} viewer @param {import("./spider-tree.js").SpiderTree} tree */
  constructor(viewer, tree) {
    this.viewer = viewer;
    this.tree = tree;
    this.keypad = new Keypad({
      choose: (card) => this.#choose(card),
      erase: () => this.#erase(),
      extra: element("button", { click: () => this.#draw() }, phrase("At random")),
    });
    const parts = [this.#question, this.#fault, this.keypad.node];
    this.node = element("section", { id: "what-came", class: "box", hidden: true }, ...parts);
  }

  /** Whether it is asking. */
  get isOpen() {
    return !this.node.hidden;
  }

  update() {
    const { viewer, tree, node } = this;
    const place = tree.placeAwaited(viewer.step);
    const [wasOpen, hadFocus] = [this.isOpen, node.contains(document.activeElement)];
    if (!wasOpen) this.#asker = document.activeElement;
    node.hidden = !place;
    this.#fault.textContent = "";
    this.#listAnswers();
    if (!place) {
      // The control may have been hidden meanwhile, and shows again only once all have updated.
      const asker = this.#asker?.isConnected ? this.#asker : viewer.toggle;
      if (hadFocus && asker instanceof HTMLElement) queueMicrotask(() => asker.focus());
      return;
    }
    const facts = { column: place.column + 1 };
    this.#question.textContent =
      place.pile === tree.start.stock
        ? phrase("What was dealt to column {column}?", facts)
        : phrase("What turned up in column {column}?", facts);
    this.keypad.offer(tree.start.suits, cardsLeft(tree.start));
    viewer.board.point([], [facts.column]);
    if (wasOpen) return announce(this.#question.textContent);
    this.#question.focus({ preventScroll: true });
    node.scrollIntoView({ block: "nearest" });
  }

  #listAnswers() {
    const places = this.isOpen ? [] : this.tree.placesNamed(this.viewer.step);
    const buttons = places.map((place) => {
      const card = place.pile[place.at];
      const facts = { card: nameCard(card), column: place.column + 1 };
      const label = phrase("Change the {card} in column {column}", facts);
      const click = () => this.#name(place, UNSEEN);
      return element("button", { "aria-label": label, title: label, click }, cardLabel(card));
    });
    this.answers.hidden = !buttons.length;
    this.answers.replaceChildren(phrase("What came:"), ...buttons);
  }

  /** @param {string} card */
  #choose(card) {
    const { tree, viewer } = this;
    const place = tree.placeAwaited(viewer.step);
    if (!place) return;
    if (cardsLeft(tree.start).includes(card)) this.#name(place, card);
    else this.#fault.textContent = noneLeft(tree.positionAt(viewer.step), card, place.column);
  }

  /** Take back the last card named, or else the move. */
  #erase() {
    const { tree, viewer } = this;
    const last = tree.placesNamed(viewer.step).at(-1);
    if (last) this.#name(last, UNSEEN);
    else viewer.go(viewer.index - 1);
  }

  #draw() {
    const { tree, viewer } = this;
    for (let place = tree.placeAwaited(viewer.step); place; place = tree.placeAwaited(viewer.step))
      tree.name(place, anyCardLeft(tree.start));
    viewer.refresh();
  }

  /** @param {import("./spider-tree.js").Place} place @param {string} card */
  #name(place, card) {
    this.tree.name(place, card);
    this.viewer.refresh();
  }
}
