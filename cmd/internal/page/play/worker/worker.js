// The static site's Web Worker. The site's build puts Go's own wasm_exec.js, which defines Go, in front of this.
// The first message is the compiled program, and each later one is a Job of workers.js for it to answer.

/**
 * @type {{
 *   Go: new () => {importObject: WebAssembly.Imports, run(program: WebAssembly.Instance): Promise<void>},
 *   answerRequest(job: unknown): unknown,
 * }}
 */
const scope = /** @type {any} */ (globalThis);

/** @param {WebAssembly.Module} program */
async function start(program) {
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(program, go.importObject)); // this defines answerRequest before it returns
}

/** @type {Promise<void> | undefined} */
let started;

addEventListener("message", async ({ data }) => {
  if (!started) {
    started = start(data);
    return;
  }
  try {
    await started;
    postMessage(scope.answerRequest(data) ?? { failure: "it may have run out of memory" });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
