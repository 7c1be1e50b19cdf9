/** Starting a shuffled game that neither the server nor the player can steer. */

import { api, Problem, within } from "../site/api.js";
import { recall, remember } from "../site/storage.js";

/** @typedef {{commitment: string, randomness: string}} Pledge */

const RECEIPTS_KEPT = 200;

/** The commitment to the next shuffle, if it is still on its way. @type {Promise<string | null> | null} */
let coming = null;

/** @param {{game: string, level?: number}} wanted @returns {Promise<any>} the new game */
export async function startShuffled(wanted) {
  try {
    return await deal(
      wanted,
      recall("pledge", isPledge) ?? pledge((await coming) ?? (await fetchCommitment())),
    );
  } catch (error) {
    // Another device has used the commitment, or another player has signed in here.
    if (!(error instanceof Problem && error.code === "stale_commitment")) throw error;
    return deal(wanted, pledge(await fetchCommitment()));
  }
}

/** What this browser was promised, and what it added. @param {string} id @returns {Pledge | undefined} */
export const receiptFor = (id) => recall("receipts")?.[id];

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hexadecimal = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {object} wanted @param {Pledge} made */
async function deal(wanted, made) {
  const game = await api("POST", "/games", { ...wanted, ...made }, within());
  const receipts = [...Object.entries(recall("receipts") ?? {}), [game.id, made]];
  remember("receipts", Object.fromEntries(receipts.slice(-RECEIPTS_KEPT)));
  // Get ready now, so that the next deal takes one request.
  remember("pledge", null);
  coming = fetchCommitment().catch(() => null);
  coming.then((commitment) => commitment && !recall("pledge") && pledge(commitment));
  return game;
}

/**
 * Randomness is drawn only once the server has committed. It is kept until a game comes of it, so
 * that a request whose reply was lost is sent again as it was, and starts no second game.
 * @param {string} commitment @returns {Pledge}
 */
function pledge(commitment) {
  const made = { commitment, randomness: hexadecimal(crypto.getRandomValues(new Uint8Array(16))) };
  remember("pledge", made);
  return made;
}

/** @param {Pledge} made */
const isPledge = ({ commitment, randomness }) => /^[0-9a-f]{96}$/.test(commitment + randomness);

/** @returns {Promise<string>} */
const fetchCommitment = async () =>
  (await api("GET", "/me/commitment", undefined, within())).commitment;
