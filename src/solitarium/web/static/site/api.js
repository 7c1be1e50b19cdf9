/** The site's HTTP API, called with the browser's cookie. */

import { Problem } from "./problem.js";
import { recall, remember } from "./storage.js";

export { Problem };

let hasToken = "hasToken" in document.body.dataset;
if (hasToken) remember("joined", true);
// A page from the offline copy was made for nobody, so the server is asked.
hasToken ||= "fromCopy" in document.body.dataset;
/** @type {Promise<unknown> | null} */
let joining = null;

/** Whether this browser has played or signed in. If not, its first request makes it a guest. */
export const hasPlayer = () => hasToken;

/**
 * Call a route under /api/v1. Throws a `Problem` unless it succeeds.
 * @param {string} method @param {string} path @param {unknown} [body] @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, options) {
  // Another tab may have joined since this page was made, and a new guest would take that player's place.
  if (!hasToken && !recall("joined")) await joinAsGuest();
  try {
    return await request(method, path, body, options);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "not_signed_in")) throw error;
    await joinAsGuest();
    return request(method, path, body, options);
  }
}

/** As `api`, for routes that need no player: it never makes a guest. @type {typeof api} */
export async function request(method, path, body, options) {
  // Any page from the server sets the cookie, but those from the offline copy do not.
  if (method !== "GET" && !csrfToken())
    await fetch("/offline", { signal: options?.signal }).catch(() => {});
  const reply = await fetch(`/api/v1${path}`, {
    method,
    body: JSON.stringify(body),
    ...options,
    headers: {
      "Accept-Language": document.documentElement.lang,
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      ...options?.headers,
    },
  }).catch(() => null);
  if (reply?.status === 204) return null;
  const told = await reply?.json().catch(() => undefined);
  if (reply?.ok && told !== undefined) return told;
  throw new Problem(reply && !reply.ok ? reply.status : 0, told);
}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

function joinAsGuest() {
  joining ??= request("POST", "/guests")
    .then(() => {
      hasToken = true;
      remember("joined", true);
    })
    .finally(() => (joining = null));
  return joining;
}
