// Talking to the server, and telling the user how that went.

/** A refusal or a failure whose message is fit to show. */
export class Problem extends Error {}

export async function ask(path, query = {}, options = {}) {
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options);
  } catch {
    throw new Problem("the server did not answer; check that mizmaze serve is still running");
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Problem(refusal.detail ?? `the server failed (${response.status})`);
}

export async function get(path, query, options) {
  return (await ask(path, query, options)).json();
}

/** Ask again only when the question changes. A failure is not remembered. */
export function remembering(path, convert = (answer) => answer) {
  let asked, answer;
  return (query) => {
    const question = String(new URLSearchParams(query));
    if (question !== asked) {
      asked = question;
      answer = get(path, query).then(convert);
      answer.catch(() => asked === question && (asked = null));
    }
    return answer;
  };
}

export function complain(message) {
  const sentence = message && `${message[0].toUpperCase()}${message.slice(1)}.`;
  document.getElementById("problem").textContent = sentence;
}

let noticeTimer;

export function notify(message) {
  const notice = document.getElementById("notice");
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 2500);
}

const latest = new WeakMap();

/**
 * Do some work for a view, which looks busy meanwhile, and show any problem.
 * The work is given a function that says whether later work has overtaken it.
 */
export async function attempt(view, work) {
  latest.set(view, work);
  const overtaken = () => latest.get(view) !== work || view.hidden;
  view.setAttribute("aria-busy", true);
  complain("");
  try {
    await work(overtaken);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!overtaken()) complain(error.message);
  } finally {
    if (latest.get(view) === work) view.setAttribute("aria-busy", false);
  }
}

/** Save an answer as the file that it names. */
export async function save(response) {
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
