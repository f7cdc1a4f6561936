// @ts-check
// Runs Python. It gets one message at a time, and sends progress and then an answer or a failure.

/** @type {any} */
let pyodide;
/** @type {any} */
let exchange;

/** @type {(task: string, done: number, total: number) => void} */
const progress = (task, done, total) => postMessage({ progress: { task, done, total } });

onmessage = async ({ data: { lock, question, parts } }) => {
  const { loader, glue, wasm, stdlib, ...packages } = parts;
  try {
    if (!pyodide) {
      progress("", 0, 2);
      pyodide = await load({ loader, glue, wasm, stdlib }, lock);
      progress("", 1, 2);
    }
    for (const archive of Object.values(packages)) {
      pyodide.unpackArchive(archive, "zip"); // Where imports look first.
    }
    exchange ??= pyodide.pyimport("mizmaze.web.site.exchange").exchange;
    postMessage({ answer: question && answer(question) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: String(error) });
  }
};

/**
 * @param {Record<string, ArrayBuffer>} parts
 * @param {object} lock
 */
async function load({ loader, glue, wasm, stdlib }, lock) {
  // Pyodide takes these two only by address, and wants a media type that not every host gives.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const [{ loadPyodide }, module] = await Promise.all(
    [loader, glue].map((code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))),
  );
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: module.default,
    lockFileContents: lock,
    env: { PYTHONOPTIMIZE: "2" }, // As for the bytecode. NumPy fails if only a part has docstrings.
  });
}

/** @param {{path: string, query: object, data: ArrayBuffer}} question */
function answer({ path, query, data }) {
  const result = exchange(path, JSON.stringify(query), new Uint8Array(data), progress);
  try {
    return result.toJs({ dict_converter: Object.fromEntries });
  } finally {
    result.destroy();
  }
}
