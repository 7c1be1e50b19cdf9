/** Has the service worker keep the site, so that it opens with no connection. */

import { RELEASE } from "./release.js";

/** Resolves if the browser turns out to have no room for the copy. */
export const outOfRoom = new Promise((tell) => {
  navigator.serviceWorker?.addEventListener(
    "message",
    ({ data }) => data === "no-room" && tell(true),
  );
});

/** @type {Promise<boolean> | undefined} */
let asked;

/** Whether the browser allows a copy. It does not over plain HTTP, nor in some private windows. */
export function install() {
  asked ??= register().catch(() => false);
  return asked;
}

async function register() {
  const { serviceWorker } = navigator;
  await storeLanguage(document.documentElement.lang);
  // With no connection, only a worker that is already there can be had.
  const registration =
    (await serviceWorker.getRegistration()) ?? (await serviceWorker.register("/sw.js"));
  registration.active?.postMessage({ opened: RELEASE });
  // An installed app may stay open for weeks, and a first download may have been cut short.
  const update = () =>
    document.hidden ||
    serviceWorker
      .register("/sw.js")
      .then((found) => found?.update())
      .catch(() => {});
  document.addEventListener("visibilitychange", update);
  addEventListener("online", update);
  return true;
}

/** The language in which the worker serves its pages. @param {string} language */
export async function storeLanguage(language) {
  try {
    await (await caches.open("settings")).put("/language", new Response(language));
  } catch {
    // With no storage there is no copy either.
  }
}
