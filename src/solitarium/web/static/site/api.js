/** The site's HTTP API, called with the browser's cookie. */

import { Problem } from "./problem.js";
import { becomePlayer, leavePlayer, player } from "./saved-games.js";
import { phrase } from "./words.js";

export { Problem };

const PATIENCE = 8000;
/** For a request that sets no limit of its own. The server ends its longest search sooner. */
const LONGEST_PATIENCE = 70_000;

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
  const asker = player()?.key;
  try {
    return await request(method, path, body, options);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "not_signed_in" && mayJoin())) throw error;
    // Another request, or another tab, may have made a guest while this one was under way.
    if (player()?.key === asker || !player()) await joinAsGuest();
    return request(method, path, body, options);
  }
}

/** As `api`, for routes that need no player: it never makes a guest. @type {typeof api} */
export async function request(method, path, body, options) {
  const signal = options?.signal ?? within(LONGEST_PATIENCE).signal;
  // The server sets the CSRF cookie with any page, and this page may have come from the offline copy.
  if (method !== "GET" && !csrfToken()) await fetch("/offline", { signal }).catch(() => {});
  const reply = await fetch(`/api/v1${path}`, {
    method,
    body: JSON.stringify(body),
    ...options,
    signal,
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
  if (told?.code === "not_invited") askForInvitation();
  // Each refusal of the API has a code. Any other is a proxy's, and says nothing about the request.
  throw reply && typeof told?.code === "string" ? new Problem(reply.status, told) : new Problem(0);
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

/** Someone who has played only with no connection has no player yet, and becomes a guest. */
export async function ensurePlayer() {
  if (!player()) becomePlayer(await api("GET", "/me", undefined, within()));
}

export const signedOut = () =>
  new Problem(401, { code: "not_signed_in", detail: phrase("You have been signed out.") });

export function joinAsGuest() {
  joining ??= request("POST", "/guests", undefined, within()).finally(() => (joining = null));
  return joining;
}

/** A page from the offline copy opens even after a private site has withdrawn its link. */
function askForInvitation() {
  const next = location.pathname + location.search;
  if (!next.startsWith("/invitation"))
    location.replace(`/invitation?${new URLSearchParams({ next })}`);
}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

/** After a request that changed the cookie. @param {string} route @param {any} body */
async function followPlayer(route, body) {
  const isDeleted = route === "DELETE /me";
  if (isDeleted || route === "DELETE /tokens/current" || body?.bring_games === false)
    leavePlayer(isDeleted);
  if (/^POST \/(guests|accounts|tokens)$/.test(route)) await identify().catch(() => {});
}
