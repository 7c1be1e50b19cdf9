/** A win: the cards leave the foundation, wheel round the table, and go home. */

import { FOUNDATION } from "./cards.js";

const LENGTH = 7000;
const KEYFRAMES = 36;

/** @param {import("./surface.js").Surface} surface */
export function celebrate(surface) {
  surface.catchUp();
  const { node, layout, table } = surface;
  const cards = surface.cards.piles[FOUNDATION];
  const [width, height] = [node.clientWidth - layout.width, node.clientHeight - layout.height];
  const flights = cards.map((card, index) => {
    // Two rings, which turn opposite ways.
    const isOuter = index < cards.length * 0.625;
    const [reach, way, size] = isOuter
      ? [0.47, 1, cards.length * 0.625]
      : [0.33, -1, cards.length * 0.375];
    const wheel = Array.from({ length: KEYFRAMES }, (_, frame) => {
      const turns = index / size + (way * 0.6 * frame) / KEYFRAMES;
      const [across, down] = [Math.sin(2 * Math.PI * turns), -Math.cos(2 * Math.PI * turns)];
      const translate = `${width * (0.5 + reach * across)}px ${height * (0.5 + reach * down)}px`;
      return {
        translate,
        rotate: `${turns}turn`,
        visibility: "visible",
        offset: 0.1 + (0.8 * frame) / (KEYFRAMES - 1),
      };
    });
    return card.node.animate(wheel, { duration: LENGTH, delay: 500 + 6 * index });
  });
  const watch = setInterval(() => {
    if (surface.table !== table) for (const flight of flights) flight.finish();
  }, 100);
  Promise.allSettled(flights.map(({ finished }) => finished)).then(() => clearInterval(watch));
}
