// @ts-check
// Answers the page's requests with no server: from files made beforehand, or by Python in a worker.
import { attempt, get } from "./api.js";
import { built, located } from "./built.js";
import { painted } from "./painting.js";
import { download, fetchParts } from "./parts.js";
import { ask, started } from "./python.js";
import { notify } from "./status.js";

export const { elsewhere, firstSeed } = built;
export const UNREACHABLE =
  "a part of this page could not be loaded; check the connection, or reload the page";

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {{body?: BodyInit, signal?: AbortSignal}} [options]
 * @returns {Promise<Response>}
 */
export async function send(path, query = {}, { body, signal } = {}) {
  const parameters = new URLSearchParams(query);
  parameters.sort();
  const made = built.answers[`${path}?${parameters}`];
  if (made) return new Response(await unlessAborted(download(new URL(made, import.meta.url)), signal));
  const data = await new Response(body).arrayBuffer();
  const request = { path, query: Object.fromEntries(parameters), data };
  const response = await unlessAborted(answered(request, signal), signal);
  return response.ok && path.endsWith(".png") ? unlessAborted(painted(response), signal) : response;
}

/**
 * Python names any package that it lacks, and is asked again once that has come.
 * @param {import("./python.js").Question} request
 * @param {AbortSignal} [signal]
 */
async function answered(request, signal) {
  const fetched = new Set();
  for (;;) {
    const { lacks, status, headers, data } = await ask(request, signal);
    if (!lacks) return new Response(data, { status, headers });
    if (!Object.hasOwn(built.parts, lacks) || fetched.has(lacks)) {
      const detail = "only a maze in text can be solved here; for a picture, use the mizmaze command";
      return new Response(JSON.stringify({ detail }), { status: 400 });
    }
    await fetchParts([lacks], "loading more of the page");
    fetched.add(lacks);
    keepOffline(); // The connection works, and may not have before.
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Browsers allow no service worker over plain HTTP. */
function keepOffline() {
  navigator.serviceWorker?.register(located("service.js")).catch(console.warn);
}

started.then(keepOffline); // It fetches everything, so what is needed first goes first.
navigator.serviceWorker?.addEventListener("controllerchange", () => notify("Ready to use offline"));
// A request starts Python before it is needed, and a failure is told like any other.
// It waits for api.js, which imports this file.
queueMicrotask(() =>
  attempt(document.createElement("p"), (signal) => get("board", { size: "2" }, { signal })),
);
