// @ts-check
// Fetches Python and its packages. They are kept, since a worker that is replaced needs them again.
import { built, located } from "./built.js";
import { report } from "./progress.js";

export const PATIENCE = 10_000; // Milliseconds in which nothing arrives.

/** @type {Map<string, ArrayBuffer>} */
export const arrived = new Map();

/** @type {Map<string, Promise<void>>} */
const coming = new Map();
let downloads = new AbortController();
let watchdog = 0;

/**
 * @param {string[]} names
 * @param {string} task
 */
export async function fetchParts(names, task) {
  const wanted = names.filter((name) => !arrived.has(name));
  const total = wanted.reduce((sum, name) => sum + built.parts[name].size, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => report(wanted, { task, done: (done += bytes), total });
  const { signal } = downloads;
  const outcomes = await Promise.allSettled(
    wanted.map((name) => {
      const part = coming.get(name) ?? fetchPart(name, count).finally(() => coming.delete(name));
      coming.set(name, part);
      return part;
    }),
  );
  report(wanted);
  for (const each of outcomes) if (each.status === "rejected") throw signal.reason ?? each.reason;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function fetchPart(name, count) {
  count(0);
  const packed = await download(located(built.parts[name].path), count);
  // Unpacking also checks that all of it came.
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  arrived.set(name, await new Response(unpacked).arrayBuffer());
}

/** One download may wait for another's turn, so they have stalled only when none moves. */
function moved() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    downloads.abort(new DOMException("nothing arrives", "TimeoutError"));
    downloads = new AbortController();
  }, PATIENCE);
}

/**
 * A file's bytes, as a stream that fails if it stalls.
 * @param {string | URL} address
 * @param {(bytes: number) => void} [count]
 */
export async function download(address, count) {
  moved();
  const { ok, body } = await fetch(address, { signal: downloads.signal });
  if (!ok || !body) throw new Error(`${address} did not arrive`);
  const counting = new TransformStream({
    transform(chunk, next) {
      moved();
      count?.(chunk.length);
      next.enqueue(chunk);
    },
  });
  return body.pipeThrough(counting);
}
