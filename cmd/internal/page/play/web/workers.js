// Answers the static site's requests, with the session compiled to WebAssembly and run in Web Workers.
import { GameStore } from "./gamestore.js";

/** @typedef {{worker: string, program: string, bytes: number}} SiteFiles */
/** @typedef {{route: string, query: string, body: Uint8Array, snapshot: string}} Job */

/**
 * @typedef {object} Outcome
 * @property {number} status
 * @property {string} body
 * @property {string} snapshot
 * @property {string} [unreadable] why the job's snapshot cannot be read, in place of all the rest
 */

/** How long a worker may go on with a job that was withdrawn, in milliseconds. Replacing it takes about as long. */
const GRACE = 200;

/** The routes that need the games. The others work from their bodies alone. */
const GAME_ROUTES = ["/api/game", "/api/save", "/api/load"];

/** A worker that does one job at a time. WebAssembly cannot be interrupted, so to stop a job it is replaced. */
class SolverWorker {
  #script;
  #program;
  /** @type {Worker | null} null until the next job needs one */
  #worker = null;
  /** @type {Promise<unknown>} settles once every job so far is done or stopped */
  #idle = Promise.resolve();

  /**
   * @param {string} script
   * @param {WebAssembly.Module} program
   */
  constructor(script, program) {
    this.#script = script;
    this.#program = program;
  }

  /**
   * Does a job after the others. If the signal withdraws it, the promise is rejected at once.
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  run(job, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason));
      this.#idle = this.#idle.then(() => (signal?.aborted ? null : this.#work(job, signal).then(resolve, reject)));
    });
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  async #work(job, signal) {
    const worker = (this.#worker ??= this.#start());
    /** @type {Outcome | {failure: string}} */
    const outcome = await new Promise((settle) => {
      worker.onmessage = ({ data }) => settle(data);
      worker.onerror = () => settle({ failure: "its worker did not load" });
      signal?.addEventListener("abort", () => setTimeout(settle, GRACE, { failure: "it was stopped" }));
      worker.postMessage(job);
    });
    if (!("failure" in outcome)) return outcome;
    worker.terminate();
    this.#worker = null;
    throw new Error(`the solver gave no answer: ${outcome.failure}`);
  }

  #start() {
    const worker = new Worker(this.#script);
    worker.postMessage(this.#program);
    return worker;
  }
}

/** @param {string} address */
async function fetchFile(address) {
  if (location.protocol === "file:") {
    throw new Error("browsers do not run it from a file. Put this folder on a web host, or run solve play for the same page");
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the host answers ${response.status} for ${address}`);
  return response;
}

/**
 * Downloads the workers' script and returns the address of a copy, so that replacing a worker needs no network.
 * @param {SiteFiles} files
 */
async function loadScript({ worker }) {
  const script = await (await fetchFile(worker)).text();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/**
 * Downloads and compiles the program.
 * @param {SiteFiles} files
 * @param {(share: number) => void} showProgress
 */
async function loadProgram({ program, bytes }, showProgress) {
  const response = await fetchFile(program);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showProgress(received / bytes);
      output.enqueue(chunk);
    },
  });
  // Some hosts give WebAssembly another type, which the compiler would refuse.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(counter), { headers }));
}

/**
 * Starts the workers. Analyses have one of their own, so that a long one never holds up a click. So has the work that
 * only adds to an answer, such as rollouts, since every move stops it, and the next odds should not wait for a new worker.
 * @param {SiteFiles} files
 * @param {(share: number) => void} showProgress
 * @returns {Promise<import("./api.js").Backend>}
 */
export async function workerBackend(files, showProgress) {
  const [script, program] = await Promise.all([loadScript(files), loadProgram(files, showProgress)]);
  const gameWorker = new SolverWorker(script, program);
  const analysisWorker = new SolverWorker(script, program);
  const spareWorker = new SolverWorker(script, program);
  const games = new GameStore();

  return async (method, address, content, signal) => {
    const [path, query = ""] = address.split("?");
    const job = { route: `${method} ${path}`, query, body: new Uint8Array(await new Blob([content ?? ""]).arrayBuffer()) };
    if (!GAME_ROUTES.includes(path)) {
      const isAnswer = path === "/api/analyze" && !new URLSearchParams(query).has("rollouts");
      return (isAnswer ? analysisWorker : spareWorker).run({ ...job, snapshot: "" }, signal);
    }
    return games.update((snapshot) => gameWorker.run({ ...job, snapshot }, signal));
  };
}
