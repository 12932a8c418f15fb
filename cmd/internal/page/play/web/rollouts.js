// Estimates each guess's chance of winning, more and more closely, while the reader looks at the table of guesses.
import { Analyst } from "./api.js";

/** @typedef {import("./api.js").Analysis} Analysis */

/** The rollouts of each guess in the first round and at most, and how many times as many each round has as the last. */
const ROLLOUTS = { first: 50, most: 51_200, growth: 4 };

/** No round is begun that is likely to take longer than this, in milliseconds. */
const LONGEST_ROUND = 15_000;

export class Estimator {
  #analyst = new Analyst();

  cancel() {
    this.#analyst.cancel();
  }

  /**
   * Shows an analysis again after each round, with estimates added. Its advice and the order of its guesses stay
   * as they are, so that nothing moves under the reader's hand.
   * @param {string} position
   * @param {Record<string, string>} options those that gave the analysis
   * @param {Analysis} analysis
   * @param {(refined: Analysis) => void} show
   */
  async refine(position, options, analysis, show) {
    const { best, candidates = [] } = analysis;
    if (candidates.length < 2 || best?.win_probability !== null) return; // there is no choice, or it is known exactly
    for (let rollouts = ROLLOUTS.first; rollouts <= ROLLOUTS.most; rollouts *= ROLLOUTS.growth) {
      const began = performance.now();
      // The advice is already shown and stands, so a round that fails only ends the refining.
      const round = await this.#analyst.ask(position, { ...options, rollouts: String(rollouts) }).catch(() => null);
      if (!round?.candidates?.some((c) => c.win_estimate) || round.unfinished) return;
      const estimates = new Map(round.candidates.map((c) => [`${c.x},${c.y}`, c.win_estimate]));
      show({ ...analysis, rollouts, candidates: candidates.map((c) => ({ ...c, win_estimate: estimates.get(`${c.x},${c.y}`) })) });
      if ((performance.now() - began) * ROLLOUTS.growth > LONGEST_ROUND) return;
    }
  }
}
