// @ts-check
// Telling the user how things stand: a problem, a passing notice, and work in progress.
import { partsOf } from "./dom.js";

const parts = partsOf(document.getElementById("status"));
const NOTICE = 4000; // Milliseconds.
let noticeTimer = 0;
let loading = false;

/** @type {Map<string, string>} */
let labels = new Map();

/** @type {Map<object, () => unknown>} What has failed, and what would do it again. */
export const retries = new Map();

/** @param {import("./controls.js").Control[]} controls Messages will call them what the page does. */
export function learnLabels(controls) {
  labels = new Map(controls.map(({ name, label }) => [name, label]));
}

/** @param {string} message A problem to show until the next change. An empty one clears it. */
export function complain(message) {
  if (!message) retries.clear();
  message = message.replace(/^\w+(?= must)|\b[a-z]+_[a-z_]+\b/g, (name) => labels.get(name) ?? name);
  parts.problem.textContent = message && `${message[0].toUpperCase()}${message.slice(1)}.`;
  parts.trouble.hidden = !message;
  parts.again.hidden = !retries.size;
}

parts.again.addEventListener("click", () => {
  const failed = [...retries.values()];
  complain("");
  for (const again of failed) again();
});

/** @param {string} message */
export function notify(message) {
  parts.notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (parts.notice.textContent = ""), NOTICE);
}

/** @param {(() => void) | null} cancel What stops the work; nothing, once it is over. */
export function showBusy(cancel) {
  parts.cancel.onclick = cancel;
  parts.cancel.hidden = !cancel;
  parts.work.hidden = !cancel && !loading;
}

addEventListener("work", (event) => {
  const { task, done, total } = /** @type {CustomEvent} */ (event).detail;
  loading = total > 0;
  parts.task.textContent = `${loading ? task : "working"}…`;
  if (loading) parts.progress.value = done / total;
  else parts.progress.removeAttribute("value");
  showBusy(parts.cancel.onclick);
});
