/** The Mersenne Twister MT19937, seeded as Python's `random.Random(number)` seeds it. */

const SIZE = 624;
const SHIFT = 397;

/** @param {bigint} seed @returns {() => number} Python's `random()`: from 0 up to 1, in 53 bits */
export function twister(seed) {
  const state = seeded(seed);
  let at = 0;
  const next = () => {
    const joined = (state[at] & 0x80000000) | (state[(at + 1) % SIZE] & 0x7fffffff);
    state[at] = state[(at + SHIFT) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let word = state[at];
    at = (at + 1) % SIZE;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  };
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

/** @param {bigint} seed */
function seeded(seed) {
  const key = [Number(seed & 0xffffffffn)];
  for (let rest = seed >> 32n; rest; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const state = new Uint32Array(SIZE);
  /** @type {(at: number, factor: number) => number} */
  const spread = (at, factor) => Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < SIZE; at++) state[at] = spread(at, 1812433253) + at;
  for (let step = 0; step < 2 * SIZE - 1; step++) {
    const at = 1 + (step % (SIZE - 1));
    const part = step % key.length;
    state[at] =
      step < SIZE
        ? (state[at] ^ spread(at, 1664525)) + key[part] + part
        : (state[at] ^ spread(at, 1566083941)) - at;
    if (at === SIZE - 1) state[0] = state[at];
  }
  state[0] = 0x80000000;
  return state;
}
