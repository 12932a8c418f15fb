// Talks to the server, and tells the reader when that goes wrong.
import { byId } from "../../dom.js";

/** @typedef {[x: number, y: number]} Cell */

/**
 * @typedef {object} GameView
 * @property {number} revision
 * @property {string} board
 * @property {string} first_click
 * @property {"playing" | "won" | "lost"} state
 * @property {string[]} rows
 * @property {number} open
 * @property {number} flags
 * @property {boolean} can_undo
 * @property {boolean} can_resume
 * @property {(Reason & {cell: Cell, kind: string, safety: number, exact: boolean, by_solver: boolean}) | null} last
 * @property {Cell[]} [mines]
 * @property {Cell} [exploded]
 * @property {number} [bbbv]
 */

/** @typedef {{x: number, y: number, safety: number, progress?: number, win_probability: number | null}} Candidate */
/** @typedef {{reason: string, numbers?: Cell[]}} Reason */

/**
 * @typedef {object} Analysis
 * @property {string} board
 * @property {string[]} rows
 * @property {string[]} [warnings]
 * @property {Reason} [impossible]
 * @property {boolean} exact
 * @property {string} layouts
 * @property {(number | null)[][]} [mine_probability]
 * @property {(Candidate & Reason & {kind: string}) | null} best
 * @property {Candidate[]} [candidates]
 */

let unfinished = 0;

/**
 * Marks the page as busy until some work is done, and shows its failure.
 * @param {Promise<unknown>} work
 */
export async function track(work) {
  unfinished++;
  document.body.ariaBusy = "true";
  try {
    await work;
  } catch (error) {
    notify(explain(error), "bad");
  } finally {
    document.body.ariaBusy = String(--unfinished > 0);
  }
}

/**
 * Shows a message, or with "" hides it.
 * @param {string} message
 * @param {string} tone a colour class of the theme
 */
export function notify(message, tone = "") {
  Object.assign(byId("notice"), { textContent: message, hidden: !message, className: `card ${tone}` });
}

/**
 * Makes a sentence of one of the server's messages.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * Sends a request: a POST if it has a body. A refusal becomes an error with the server's message.
 * @param {string} path
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", body, signal }).catch(() => {
    throw new Error("the server does not answer: is solve play still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Asks for one analysis at a time: a new question withdraws the last. */
export class Analyst {
  #asking = new AbortController();

  cancel() {
    this.#asking.abort();
  }

  /**
   * @param {string} position in any format that the server reads
   * @param {Record<string, string>} options
   * @returns {Promise<Analysis | null>} null if the question was withdrawn
   */
  async ask(position, options) {
    this.cancel();
    const { signal } = (this.#asking = new AbortController());
    try {
      const analysis = await (await request(`/api/analyze?${new URLSearchParams(options)}`, position, signal)).json();
      return signal.aborted ? null : analysis;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
