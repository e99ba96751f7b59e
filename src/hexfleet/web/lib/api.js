// Talking to the server.

import { h, stylesheet } from "./dom.js";
import { showNote } from "./file-notes.js";
import { askHostKey, hostKey } from "./host-key.js";
import { dropPlayerToken, playerToken } from "./player.js";

// How often a request that met a limit is sent again.
const MOST_WAITS = 3;
const UNREACHABLE = "The server cannot be reached. Check that Hexfleet is running: nothing saved is lost.";
// What a proxy answers while the server behind it is down.
const GATEWAY_FAILURES = [502, 503, 504];
// A visitor has no library. Its lists are then empty, so that no page asks for the key just to be looked at.
const LIBRARY_LIST = /^\/(scenarios|library\/[^/]+\/[^/]+)$/;
const PROBE_MILLISECONDS = 2000;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached.
   * @param {string} [rule] The section of the manual that refused an action.
   */
  constructor(message, status, rule) {
    super(message);
    this.name = "ApiError";
    this.status = status;
    this.rule = rule;
  }
}

/** @param {unknown} error */
export const isUnreachable = (error) => error instanceof ApiError && error.status === 0;

/** @param {unknown} error */
export const isTokenRefused = (error) => error instanceof ApiError && error.status === 401;

/** @type {Promise<void> | null} */
let probing = null;

/** Settles once a server that could not be reached answers again. */
export function serverBack() {
  const probe = async () => {
    do await new Promise((done) => setTimeout(done, PROBE_MILLISECONDS));
    while (await request("/server").then(() => false, isUnreachable));
    probing = null;
  };
  probing ??= probe();
  return probing;
}

/** @typedef {{method?: string, body?: unknown, token?: string, signal?: AbortSignal}} Call */

/**
 * @param {string} path Under /api/v1.
 * @param {Call} [call] With a body, the method is POST unless it is given.
 */
export async function request(path, call = {}) {
  const method = call.method ?? (call.body === undefined ? "GET" : "POST");
  let key = call.token ? "" : hostKey();
  for (let waits = 0; ; ) {
    const player = playerToken();
    const response = await send(path, { ...call, method }, key, player);
    if (response.ok) return response;
    const refusal = await response.json().catch(() => ({}));
    if (refusal.needs === "player" && player) {
      // This device has been signed out, so it goes on as a visitor.
      dropPlayerToken(player);
    } else if (refusal.needs === "host-key") {
      if (method === "GET" && LIBRARY_LIST.test(path)) return new Response("[]");
      if (key === hostKey() && !(await askHostKey(Boolean(key)))) throw new ApiError("That needs the host's key.", 401);
      key = hostKey();
    } else if (response.status === 429 && waits++ < MOST_WAITS) {
      await new Promise((done) => setTimeout(done, 1000 * Number(response.headers.get("retry-after") ?? 1)));
    } else if (!refusal.detail && GATEWAY_FAILURES.includes(response.status)) {
      throw new ApiError(UNREACHABLE, 0);
    } else {
      throw new ApiError(refusal.detail ?? `The server answered ${response.status}.`, response.status, refusal.rule);
    }
  }
}

/**
 * @param {string} path
 * @param {Call} call
 * @param {string} key
 * @param {string} player
 */
async function send(path, { method, body, token, signal }, key, player) {
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (key) headers["X-Host-Key"] = key;
  if (player) headers["X-Player-Token"] = player;
  if (body !== undefined) headers["Content-Type"] = "application/json";
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  try {
    return await fetch(`/api/v1${path}`, { method, headers, body: sent, signal });
  } catch {
    throw new ApiError(UNREACHABLE, 0);
  }
}

/**
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function api(path, call) {
  const response = await request(path, call);
  return response.status === 204 ? null : response.json();
}

/**
 * Save the reply as the file that the server names.
 * @param {string} path
 * @param {Call} [call]
 */
export async function download(path, call) {
  const response = await request(path, call);
  const name = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "hexfleet";
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  const note = response.headers.get("hexfleet-note");
  if (note) showNote(decodeURIComponent(note));
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} id
 * @returns {Promise<import("../types.js").RulesetCard>}
 */
export const rulesetCard = (id) => api(`/rulesets/${encodeURIComponent(id)}`);

/**
 * @param {string} id
 * @returns {Promise<import("../types.js").RulesetModule>}
 */
export async function rulesetModule(id) {
  const [module] = await Promise.all([import(`/rulesets/${id}/main.js`), stylesheet(`/rulesets/${id}/style.css`)]);
  return module;
}
