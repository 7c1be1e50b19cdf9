/** The site's HTTP API, called with the browser's cookie. */

import { Problem } from "./problem.js";
import { becomePlayer, leavePlayer, player } from "./saved-games.js";
import { phrase } from "./words.js";

export { Problem };

const PATIENCE = 8000;

/** The offline copy of a page was made for nobody, so it cannot tell. */
const mayHaveToken = "hasToken" in document.body.dataset || "fromCopy" in document.body.dataset;
/** @type {Promise<unknown> | null} */
let joining = null;

/** Whether this browser has played or signed in. If not, its first request makes it a guest. */
export const hasPlayer = () => mayHaveToken || player() !== null;

/**
 * Call a route under /api/v1. Throws a `Problem` unless it succeeds. A visitor with no valid token
 * becomes a guest, unless they had an account or are asking about a game that they had.
 * @param {string} method @param {string} path @param {unknown} [body] @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, options) {
  const mayJoin = () => !path.startsWith("/games/") && player()?.isGuest !== false;
  if (!hasPlayer() && mayJoin()) await joinAsGuest();
  try {
    return await request(method, path, body, options);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "not_signed_in" && mayJoin())) throw error;
    await joinAsGuest();
    return request(method, path, body, options);
  }
}

/** As `api`, for routes that need no player: it never makes a guest. @type {typeof api} */
export async function request(method, path, body, options) {
  // The server sets the CSRF cookie with any page, and this page may have come from the offline copy.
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
  if (reply?.ok && told !== undefined) {
    await followPlayer(`${method} ${path}`, body);
    return told;
  }
  if (told?.code === "not_signed_in") throw signedOut();
  throw new Problem(reply && !reply.ok ? reply.status : 0, told);
}

/** Options for a request that is given up when no answer comes. @returns {RequestInit} */
export function within(milliseconds = PATIENCE) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), milliseconds);
  return { signal: patience.signal };
}

/** Ask whose the cookie is, so that saved games stay with their player. @param {RequestInit} [options] */
export const identify = async (options = within()) =>
  becomePlayer(await request("GET", "/me", undefined, options));

export const signedOut = () =>
  new Problem(401, { code: "not_signed_in", detail: phrase("You have been signed out.") });

export function joinAsGuest() {
  joining ??= request("POST", "/guests").finally(() => (joining = null));
  return joining;
}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

/** After a request that changed the cookie. @param {string} route @param {any} body */
async function followPlayer(route, body) {
  const isDeleted = route === "DELETE /me";
  if (isDeleted || route === "DELETE /tokens/current" || body?.bring_games === false)
    leavePlayer(isDeleted);
  if (/^POST \/(guests|accounts|tokens)$/.test(route)) await identify().catch(() => {});
}
