// @ts-check
// Tells the page what it is waiting for. Of several things, the latest to begin is shown.

/** @typedef {{task: string, done: number, total: number}} Progress */

/** @type {Map<object, Progress>} */
const going = new Map();

/**
 * @param {object} work Anything that stands for it.
 * @param {Progress} [progress] Left out when it is over.
 */
export function report(work, progress) {
  if (progress) going.set(work, progress);
  else if (!going.delete(work)) return;
  const detail = [...going.values()].pop() ?? { task: "", done: 0, total: 0 };
  dispatchEvent(new CustomEvent("work", { detail }));
}
