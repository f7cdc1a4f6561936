// @ts-check
// Runs Python. It gets one message at a time, and sends progress and then an answer or a failure.

/** @type {any} */
let pyodide;
/** @type {any} */
let exchange;

/** @type {(task: string, done: number, total: number) => void} */
const progress = (task, done, total) => postMessage({ progress: { task, done, total } });

onmessage = async ({ data: { start, question, parts } }) => {
  const { wasm, stdlib, ...packages } = parts;
  try {
    if (start) pyodide = await load(start, wasm, stdlib);
    for (const archive of Object.values(packages)) {
      pyodide.unpackArchive(await archive.arrayBuffer(), "zip"); // Where imports look first.
    }
    if (start) {
      progress("", 1, 2);
      exchange = pyodide.pyimport("mizmaze.web.site.exchange").exchange;
    }
    postMessage({ answer: question && answer(question) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: String(error) });
  }
};

/**
 * @param {{loader: string, module: string, lock: object}} where
 * @param {Blob} wasm
 * @param {Blob} stdlib
 */
async function load({ loader, module, lock }, wasm, stdlib) {
  // Pyodide takes these two only by address, and wants a media type that not every host gives.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const [{ loadPyodide }, glue] = await Promise.all([import(loader), import(module)]);
  return loadPyodide({
    indexURL: new URL(".", loader).href,
    createPyodideModule: glue.default,
    lockFileContents: lock,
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
