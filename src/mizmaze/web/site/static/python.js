// @ts-check
// Gives requests to Python's worker, one at a time, and stops work that nobody wants.
import { built } from "./built.js";
import { PATIENCE, arrived, fetchParts } from "./parts.js";
import { report } from "./progress.js";

/**
 * @typedef {{path: string, query: Record<string, string>, data: ArrayBuffer}} Question
 * @typedef {{lacks?: string, status: number, headers: HeadersInit, data: BodyInit}} Answer
 * @typedef {import("./progress.js").Progress} Progress
 */

const CORE = ["loader", "glue", "wasm", "stdlib", "numpy", "pydyf", "mizmaze"];
const QUIET = 500; // Milliseconds of work that show no progress.

/** @type {Python | undefined} */
let current;
/** @type {Promise<Python> | undefined} */
let starting;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {(value?: unknown) => void} */
let hasStarted;
/** Settles when Python first runs, and has answered what was waiting for it. */
export const started = new Promise((resolve) => (hasStarted = resolve));

/**
 * @param {Question} question
 * @param {AbortSignal} [signal]
 */
export function ask(question, signal) {
  // All that wait for one start fail with it, so that a retry begins afresh.
  const done = Promise.allSettled([running(), queue]).then(async ([start]) => {
    if (start.status === "rejected") throw start.reason;
    signal?.throwIfAborted();
    const python = await running();
    signal?.throwIfAborted();
    return python.answer(question, signal);
  });
  queue = done.catch(() => {}); // Its own caller hears of a failure.
  return done;
}

/** Python, started if need be. If that fails, the next call tries again. */
async function running() {
  if (!starting && current && !current.stopped) return current;
  return (starting ??= start().finally(() => (starting = undefined)));
}

async function start() {
  await fetchParts(CORE, "loading the maze maker");
  current = new Python();
  await current.start();
  queue.then(hasStarted);
  return current;
}

class Python {
  stopped = false;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  #given = new Set();
  #startUp = 0; // Milliseconds.
  /** @type {(reason: unknown) => void} */
  #fail = () => {};

  async start() {
    const began = performance.now();
    const task = "starting the maze maker";
    const stalled = new DOMException("the worker's script did not arrive", "TimeoutError");
    const timer = setTimeout(() => this.#stop(stalled), PATIENCE);
    report(this, { task, done: 0, total: 1 });
    try {
      await this.#call({ lock: built.lock }, (progress) => {
        clearTimeout(timer);
        report(this, { ...progress, task });
      });
    } finally {
      report(this);
    }
    this.#startUp = performance.now() - began;
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer>}
   */
  async answer(question, signal) {
    const began = performance.now();
    let progress = { task: "", done: 0, total: 1 };
    let timer = 0;

    // A busy worker hears nothing, so it can only be replaced. That takes as long as starting did,
    // so work may run for that long in all, or that much longer if it should be done by then.
    const abandon = () => {
      report(this);
      const spent = performance.now() - began;
      const left = (spent * (progress.total - progress.done)) / progress.done;
      const grace = left < this.#startUp ? this.#startUp : this.#startUp - spent;
      timer = setTimeout(() => {
        this.#stop(signal?.reason);
        running().catch(console.warn);
      }, grace);
    };
    signal?.addEventListener("abort", abandon);
    try {
      return await this.#call({ question }, (latest) => {
        progress = latest;
        if (!signal?.aborted && performance.now() - began > QUIET) report(this, progress);
      });
    } finally {
      signal?.removeEventListener("abort", abandon);
      clearTimeout(timer);
      report(this);
    }
  }

  /**
   * Any packages that have arrived since the last message go with this one.
   * @param {object} message
   * @param {(progress: Progress) => void} onProgress
   * @returns {Promise<Answer>}
   */
  #call(message, onProgress) {
    const parts = [...arrived].filter(([name]) => !this.#given.has(name));
    for (const [name] of parts) this.#given.add(name);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.onerror = () => this.#stop(new Error("the worker did not start"));
      this.#worker.onmessage = ({ data }) => {
        if (data.progress) onProgress(data.progress);
        else if (data.failure) this.#stop(new Error(data.failure));
        else resolve(data.answer);
      };
      this.#worker.postMessage({ ...message, parts: Object.fromEntries(parts) });
    });
  }

  /** @param {unknown} reason */
  #stop(reason) {
    this.stopped = true;
    this.#worker.terminate();
    this.#fail(reason);
  }
}
