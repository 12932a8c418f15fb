// Sends requests to the session, which is on the server of solve play, or in the static site's workers.
import { workerBackend } from "./workers.js";

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{reason: string, numbers?: Cell[]}} Reason */
/** @typedef {Reason & {cell: Cell, kind: string, safety: number | null, exact: boolean, by_solver: boolean, wrong_flags?: Cell[]}} LastMove */

/**
 * @typedef {object} GameView
 * @property {number} revision
 * @property {string} board
 * @property {string} first_click
 * @property {Cell} [start]
 * @property {"playing" | "won" | "lost"} state
 * @property {string[]} rows
 * @property {number} open
 * @property {number} flags
 * @property {number} clicks
 * @property {number} seconds the time of the last click
 * @property {boolean} [solver_played]
 * @property {boolean} can_undo
 * @property {{board: string, open: number}[]} [set_aside]
 * @property {LastMove | null} last
 * @property {string} [no_guess]
 * @property {string} [no_guess_level]
 * @property {string} [odds_note]
 * @property {Cell[]} [mines]
 * @property {Cell} [exploded]
 * @property {number} [bbbv]
 */

/**
 * @typedef {object} Candidate
 * @property {number} x
 * @property {number} y
 * @property {number | null} safety
 * @property {number | null} progress
 * @property {number | null} score
 * @property {number | null} win_probability
 * @property {{rollouts: number}} [win_estimate] with no rollouts if it is exact
 * @property {string} [win_text] that estimate and its interval, in words
 */

/**
 * @typedef {object} Findings
 * @property {string} link
 * @property {string[]} [warnings]
 * @property {Reason} [impossible]
 * @property {boolean} exact
 * @property {string | null} layouts
 * @property {boolean} [unfinished]
 * @property {string} [why_no_rollouts]
 * @property {{kind: string, x: number, y: number}} [cheapest]
 * @property {Cell[]} safe
 * @property {Cell[]} mines
 * @property {{wrong: Cell[], unproved: Cell[]}} flags
 * @property {(number | null)[][]} [mine_probability]
 * @property {number[][]} [opening_probability] only for an untouched board
 * @property {(Candidate & Reason & {kind: string}) | null} best
 * @property {Candidate[]} [candidates]
 */

/** @typedef {import("./position.js").Position & Findings} Analysis */

/**
 * What answers a request.
 * @callback Backend
 * @param {string} method
 * @param {string} address a path, and perhaps a query
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, body: string}>}
 */

/** @type {Backend} */
async function serverBackend(method, address, body, signal) {
  const response = await fetch(address, { method, body, signal }).catch(() => {
    throw new Error("the server does not answer: is solve play still running?");
  });
  return { status: response.status, body: await response.text() };
}

let backend = serverBackend;

/**
 * Sends all later requests to the static site's workers, once those have loaded.
 * @param {import("./workers.js").SiteFiles} files
 * @param {(share: number) => void} showProgress
 */
export async function useWorkers(files, showProgress) {
  backend = await workerBackend(files, showProgress);
}

/** The session's refusal of a request. */
export class Refusal extends Error {
  /** @param {{error: string, readings?: {value: string, words: string}[]}} reply */
  constructor({ error, readings = [] }) {
    super(error);
    /** The ways to read a text that has several. */
    this.readings = readings;
  }
}

/**
 * Sends a request, which is a POST if it has a body, and returns the text of the reply.
 * @param {string} address
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 */
export async function requestText(address, body, signal) {
  const reply = await backend(body === undefined ? "GET" : "POST", address, body, signal);
  if (reply.status === 200) return reply.body;
  throw new Refusal(JSON.parse(reply.body));
}

/** @type {(...request: Parameters<typeof requestText>) => Promise<any>} */
export const request = async (address, body, signal) => JSON.parse(await requestText(address, body, signal));

/** Asks for one analysis at a time: a new question withdraws the last. */
export class Analyst {
  #asking = new AbortController();

  cancel() {
    this.#asking.abort();
  }

  /**
   * @param {string} position in any format that the session reads
   * @param {Record<string, string>} options
   * @returns {Promise<Analysis | null>} null if the question was withdrawn
   */
  async ask(position, options) {
    this.cancel();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    try {
      const analysis = await request(`/api/analyze?${new URLSearchParams(options)}`, position, signal);
      return signal.aborted ? null : analysis;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
