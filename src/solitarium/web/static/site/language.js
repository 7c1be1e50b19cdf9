/** Changing the language, with or without a connection. */

import { storeLanguage } from "./installing.js";

const YEAR = 365 * 24 * 60 * 60;

/** The server reads the cookie, and the service worker what is stored. @param {string} language */
export async function changeLanguage(language) {
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no other way
  document.cookie = `django_language=${language}; path=/; max-age=${YEAR}`;
  await storeLanguage(language);
  // Safari keeps a script's cookie for a week only, so the server is asked to set it again.
  const csrfmiddlewaretoken = /csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
  const body = new URLSearchParams({ language, csrfmiddlewaretoken });
  const headers = { Accept: "application/json" };
  fetch("/language", { method: "POST", body, headers, keepalive: true }).catch(() => {});
  location.reload();
}
