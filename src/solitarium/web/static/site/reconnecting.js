/** Replaces the notice of no connection with its page. An installed app has no button for that. */

import { within } from "./api.js";
import { sync } from "./syncing.js";

const RETRY_DELAY = 3000;

/** A browser may say that it is online before it is, and says nothing when a server comes back. */
export async function reloadOnceReachable() {
  do await nextChance();
  while (!(await isReachable()));
  await sync();
  location.reload();
}

function nextChance() {
  return new Promise((wake) => {
    setTimeout(wake, RETRY_DELAY);
    window.ononline = wake;
  });
}

/** A proxy that answers in the server's place does not count. */
async function isReachable() {
  try {
    const reply = await fetch("/health", within(RETRY_DELAY));
    return (await reply.json()).status === "ok";
  } catch {
    return false;
  }
}
