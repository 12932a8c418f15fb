// The wait for a board that needs no guess, which on a dense board takes seconds.
import { element } from "../../dom.js";
import { panel } from "./advice.js";
import { button } from "./controls.js";

export class BoardMaking {
  /** Whether it has taken long enough to need an explanation. */
  slow = false;
  #waited = element("p", "muted");
  #offer;
  #ticker;

  /**
   * @param {AbortController} stopper gives the board up
   * @param {() => void} onSlow is called once the wait has become slow
   * @param {(() => void) | null} dealRepaired deals the quicker kind of board instead, unless this is one already
   */
  constructor(stopper, onSlow, dealRepaired) {
    this.stopper = stopper;
    const why = "Uniform boards this dense are rare. A repaired one is much quicker to make, but is another board";
    this.#offer = dealRepaired ? [why, button("Deal a repaired board", dealRepaired)] : [];
    let seconds = 0;
    this.#ticker = setInterval(() => {
      // Boards are tried at random, so nobody can know how much of the wait is left.
      this.#waited.replaceChildren(element("progress"), ` ${++seconds} s so far`);
      this.slow = true;
      if (seconds === 1) onSlow();
    }, 1000);
  }

  get panel() {
    return panel("Your move", "Making the board…", "muted", ...(this.slow ? [this.#waited, ...this.#offer] : []));
  }

  end() {
    clearInterval(this.#ticker);
  }
}
