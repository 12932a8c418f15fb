// Estimates each guess's chance of winning, more and more closely, while the reader looks at the table of guesses.
import { Analyst } from "./api.js";

/** @typedef {import("./api.js").Analysis} Analysis */

/**
 * @typedef {object} Question
 * @property {string} position
 * @property {Record<string, string>} options those that gave the analysis
 * @property {Analysis} analysis as it is shown
 * @property {(refined: Analysis) => void} show
 */

/** The rollouts of each guess in the first round and at most, and how many times as many each round has as the last. */
const ROLLOUTS = { first: 64, most: 65_536, growth: 4 };

/** A round that takes longer than this, in milliseconds, is the last. The session would stop the next one early. */
const LONG_ROUND = 10_000;

/**
 * Returns how many games were played on from each guess of an analysis.
 * @param {Analysis} analysis
 */
export function rolloutsPlayed({ candidates = [] }) {
  return Math.max(0, ...candidates.map((c) => c.win_estimate?.rollouts ?? 0));
}

export class Estimator {
  #analyst = new Analyst();
  /** @type {Question | null} */
  #question = null;
  #inView = false;

  /** @param {HTMLElement} panel where the table is; rollouts are played only while it can be seen */
  constructor(panel) {
    new IntersectionObserver((changes) => {
      this.#inView = changes[changes.length - 1].isIntersecting;
      this.#playRounds();
    }).observe(panel);
    document.addEventListener("visibilitychange", () => this.#playRounds());
  }

  cancel() {
    this.#question = null;
    this.#analyst.cancel();
  }

  /**
   * Shows an analysis again after each round, with estimates in its table and its reason. The advised move and the
   * order of the guesses stay as they are, so that nothing moves under the reader's hand.
   * @param {Question} question
   */
  refine(question) {
    const { candidates = [], unfinished } = question.analysis;
    const isOpen = candidates.length > 1 && candidates.some((c) => c.win_probability === null);
    this.#question = isOpen && !unfinished ? question : null;
    this.#playRounds();
  }

  /** Drops the round under way, and goes on from the last that was shown, if the reader is looking. */
  async #playRounds() {
    this.#analyst.cancel();
    while (this.#question && this.#inView && !document.hidden) {
      const question = this.#question;
      const played = rolloutsPlayed(question.analysis);
      const rollouts = Math.min(played * ROLLOUTS.growth || ROLLOUTS.first, ROLLOUTS.most);
      const began = performance.now();
      // The advice is already shown and stands, so a round that fails only ends the refining.
      const round = await this.#analyst.ask(question.position, { ...question.options, rollouts: String(rollouts) }).catch(() => null);
      if (!round) return;
      if (rollouts >= ROLLOUTS.most || performance.now() - began > LONG_ROUND) this.#question = null;
      const { best, candidates, why_no_rollouts } = round;
      const sameMove = best?.x === question.analysis.best?.x && best?.y === question.analysis.best?.y;
      if (sameMove && (rolloutsPlayed(round) > played || why_no_rollouts)) {
        question.analysis = { ...question.analysis, best, candidates, why_no_rollouts };
        question.show(question.analysis);
      }
      if (!sameMove || rolloutsPlayed(round) < rollouts) return; // none can be played, or another request needed the solver
    }
  }
}
