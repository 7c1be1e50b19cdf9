/** SHA-256. Browsers withhold `crypto.subtle` from a site on plain HTTP, as in a classroom. */

const PRIMES = Array.from({ length: 310 }, (_, at) => at + 2).filter((number, at, all) =>
  all.slice(0, at).every((smaller) => number % smaller),
);
/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {ArrayLike<number>} bytes @returns {string} the digest, in hexadecimal */
export function sha256(bytes) {
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const data = new DataView(padded.buffer);
  data.setUint32(padded.length - 4, 8 * bytes.length);
  let hash = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, at) => data.getInt32(block + 4 * at));
    let state = hash;
    for (const [at, constant] of ROUNDS.entries()) {
      words[at] ??= nextWord(words);
      const [a, b, c, d, e, f, g, h] = state;
      const mixed = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g));
      const sum = h + mixed + constant + words[at];
      const majority = (a & b) ^ (a & c) ^ (b & c);
      const first = sum + (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
      state = [first | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    hash = hash.map((word, at) => (word + state[at]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @param {number[]} words */
function nextWord(words) {
  const [w16, w15, w7, w2] = [16, 15, 7, 2].map((back) => words[words.length - back]);
  const early = rotated(w15, 7) ^ rotated(w15, 18) ^ (w15 >>> 3);
  const late = rotated(w2, 17) ^ rotated(w2, 19) ^ (w2 >>> 10);
  return (w16 + early + w7 + late) | 0;
}
