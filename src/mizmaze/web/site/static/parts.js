// @ts-check
// Fetches Python and its packages. They are kept, since a worker that is replaced needs them again.
import { built, located } from "./built.js";
import { report } from "./progress.js";

/** @type {Map<string, Blob>} */
export const arrived = new Map();

/** @type {Map<string, Promise<void>>} */
const coming = new Map();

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
  const outcomes = await Promise.allSettled(
    wanted.map((name) => {
      const part = coming.get(name) ?? fetchPart(name, count).finally(() => coming.delete(name));
      coming.set(name, part);
      return part;
    }),
  );
  report(wanted);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function fetchPart(name, count) {
  count(0);
  const { ok, body } = await fetch(located(built.parts[name].path));
  if (!ok || !body) throw new Error(`${name} did not arrive`);
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  // Unpacking also checks that all of it came.
  const unpacked = body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  arrived.set(name, new Blob([await new Response(unpacked).arrayBuffer()]));
}
