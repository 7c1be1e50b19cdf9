/** Soft sounds, made on the spot so that there is nothing to download. */

/** Each note's pitch in hertz, and its start and length in seconds. @type {Record<import("./board.js").Sound, number[][]>} */
const TUNES = {
  move: [[220, 0, 0.06]],
  turn: [[440, 0.1, 0.05]],
  deal: Array.from({ length: 10 }, (_, card) => [240 + 12 * card, 0.035 * card, 0.04]),
  score: [523, 659, 784].map((pitch, at) => [pitch, 0.09 * at, 0.3]),
  refuse: [
    [147, 0, 0.1],
    [123, 0.1, 0.14],
  ],
  win: [523, 659, 784, 1047, 784, 1047].map((pitch, at) => [pitch, 0.3 + 0.14 * at, 0.5]),
};

const audio = new AudioContext();

/** @param {import("./board.js").Sound} name */
export function play(name) {
  audio.resume();
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}
