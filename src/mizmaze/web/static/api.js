// @ts-check
// The one way to ask for anything: it retries what fails, and drops answers that came too late.
import { UNREACHABLE, send } from "./backend.js";
import { complain, retries, showBusy } from "./status.js";

/**
 * @typedef {Record<string, string>} Query
 * @typedef {{body?: BodyInit, signal?: AbortSignal}} Options
 */

const PAUSES = [200, 800, 2000]; // Milliseconds before each further try.

/** A refusal or a failure whose message is fit to show. */
export class Problem extends Error {
  passing = false;
}

/** One that may pass if the same thing is tried again. */
class Hitch extends Problem {
  passing = true;
}

/** @type {(path: string, query?: Query, options?: Options) => Promise<Response>} */
export async function ask(path, query = {}, options = {}) {
  for (let tries = 0; ; tries++) {
    const response = await send(path, query, options).catch((error) => {
      if (error?.name === "TimeoutError") throw new Hitch(UNREACHABLE); // It has had long enough.
    });
    options.signal?.throwIfAborted();
    if (response?.ok) return response;
    const refusal = await response?.json().catch(() => null);
    const detail = refusal?.detail ?? (response ? `the work failed (${response.status})` : UNREACHABLE);
    if (response && response.status < 500 && response.status !== 429) throw new Problem(detail);
    if (tries === PAUSES.length) throw new Hitch(detail);
    await new Promise((resume) => setTimeout(resume, PAUSES[tries]));
  }
}

/** @type {(path: string, query?: Query, options?: Options) => Promise<any>} */
export async function get(path, query, options) {
  const response = await ask(path, query, options);
  const answer = await response.json().catch(() => Promise.reject(new Hitch(UNREACHABLE)));
  options?.signal?.throwIfAborted();
  return answer;
}

/**
 * Ask again only when the question changes. A failure is not remembered.
 * @param {string} path
 * @param {(answer: any) => any} convert
 * @returns {(query: Query, signal: AbortSignal) => Promise<any>}
 */
export function remembering(path, convert = (answer) => answer) {
  /** @type {{question: string, stop: AbortController, answer: Promise<any>, wanted?: AbortSignal} | null} */
  let last = null;
  return async (query, signal) => {
    const question = String(new URLSearchParams(query));
    if (last?.question !== question) {
      const stop = new AbortController();
      last = { question, stop, answer: get(path, query, stop).then(convert) };
    }
    const request = Object.assign(last, { wanted: signal });
    // The work that overtakes this has a moment in which to ask the same question.
    const stopIfUnwanted = () => request.wanted.aborted && request.stop.abort(signal.reason);
    signal.addEventListener("abort", () => setTimeout(stopIfUnwanted));
    const answer = await request.answer.catch((error) => {
      if (last === request) last = null;
      throw error;
    });
    signal.throwIfAborted();
    return answer;
  };
}

/** @type {Map<HTMLElement, AbortController>} */
const running = new Map();

/**
 * Do some work for a part of the page, which looks busy meanwhile, and show any problem.
 * Later work for the same part aborts the signal, and so ends this at its next request.
 * @param {HTMLElement} part
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function attempt(part, work) {
  const own = new AbortController();
  running.get(part)?.abort();
  running.set(part, own);
  retries.delete(part);
  part.ariaBusy = "true";
  showBusy(cancel);
  try {
    await work(own.signal);
    return true;
  } catch (thrown) {
    const error = own.signal.aborted ? own.signal.reason : thrown;
    if (error instanceof Problem) report(error, part, () => attempt(part, work));
    else if (!own.signal.aborted) throw error;
    return false;
  } finally {
    if (running.get(part) === own) {
      running.delete(part);
      part.ariaBusy = "false";
      if (!running.size) showBusy(null);
    }
  }
}

/**
 * Show a problem and, if it may pass, offer to do its owner's work again.
 * @type {(problem: Problem, owner: object, again: () => unknown) => void}
 */
export function report(problem, owner, again) {
  if (problem.passing) retries.set(owner, again);
  complain(problem.message);
}

function cancel() {
  for (const each of running.values()) each.abort(new Hitch("cancelled"));
}

/** @param {HTMLElement} part Its work is no longer wanted, since it is being left. */
export function abandon(part) {
  running.get(part)?.abort();
}

/** @param {Response} response An answer, to save as the file that it names. */
export async function save(response) {
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
