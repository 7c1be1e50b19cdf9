/** Where the piles go and how large they are. Safari 15 has no container queries to decide it. */

/**
 * Keep `data-bar` and `data-size` up to date for the style sheet. Sizes are in rem, so that large
 * text counts as a small screen.
 * @param {HTMLElement} board
 * @param {boolean} isPlayed if so the screen's height counts, as the board's changes with each message
 */
export function arrange(board, isPlayed) {
  const update = () => {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [width, height] = [board.clientWidth / rem, innerHeight / rem];
    const isWide = isPlayed
      ? innerWidth > 1.15 * innerHeight
      : board.clientWidth > 1.5 * board.clientHeight;
    const [small, large] = isWide ? [28, 48] : [16, 40];
    board.dataset.bar = isWide ? "side" : "foot";
    board.dataset.size = width < small ? "small" : width < large || height < 36 ? "usual" : "large";
  };
  update();
  // A change of layout from inside the observer would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  // The text's size can change while the board's stays the same.
  const oneRem = document.body.appendChild(document.createElement("div"));
  Object.assign(oneRem.style, { position: "absolute", top: "0", width: "1rem" });
  for (const measured of [board, oneRem]) observer.observe(measured);
}
