// Reads the description of a game that data.go writes. Cells are given by their index, row by row.

/**
 * The board before one move, or at the end.
 * @typedef {object} Frame
 * @property {number} cell the move, or -1 at the end
 * @property {string} kind the kind of move, or at the end the result
 * @property {string} [headline] absent from certain moves
 * @property {string} reason
 * @property {number} [survival] absent while it stays the same
 * @property {{value: number, low: number, high: number, text: string}} [win] the chance of winning with the move
 * @property {string} [stakes] a sentence on that chance, and on the move's cost
 * @property {number[]} [numbers] the numbers that prove the move
 * @property {string[][]} [rivals] rows of cell, safety, progress, score and chance of winning
 * @property {number[]} [odds] the code for cells that touch no number, then pairs of a gap and a changed code
 * @property {boolean} [estimate]
 */

/**
 * @typedef {object} GameData
 * @property {string} player
 * @property {string} faces each cell's square once it has changed
 * @property {number[]} changes the frame at which it does, or -1
 * @property {number[]} steps the frame at each step of the show
 * @property {Frame[]} frames
 * @property {{frame: number, safety: string}[]} guesses the moves that were not proved safe
 */

/**
 * @typedef {object} ShowData
 * @property {number} width
 * @property {number} height
 * @property {GameData[]} games
 * @property {number[]} stops the steps that deserve a pause
 * @property {number} parting the step at which two games part, or -1
 * @property {string} difference
 * @property {string[]} warnings
 * @property {number} rollouts how many are behind each estimate
 */

/**
 * Returns the risk that a code stands for. Only a proved cell gets 0 or 1.
 * @param {number} code
 */
function decodeRisk(code) {
  return code < 3 ? [null, 0, 1][code] : Math.min(Math.max((code - 3) / 1000, 1e-4), 1 - 1e-4);
}

/** One game, at any of its frames. */
export class Game {
  /**
   * @param {GameData} data
   * @param {number} width
   */
  constructor(data, width) {
    this.data = data;
    this.width = width;
    this.end = data.frames.length - 1;
    let survival = 1;
    this.survival = data.frames.map((frame) => (survival = frame.survival ?? survival));
    this.codes = new Uint16Array(data.faces.length);
    this.codesFrame = -1;
  }

  /** @param {number} cell */
  name(cell) {
    return `${cell % this.width},${Math.floor(cell / this.width)}`;
  }

  /** @param {number} frame */
  headline(frame) {
    const { headline, cell } = this.data.frames[frame];
    return headline ?? `${this.name(cell)} is proved safe`;
  }

  /**
   * @param {number} frame
   * @param {number} cell
   */
  square(frame, cell) {
    const from = this.data.changes[cell];
    return from >= 0 && frame >= from ? this.data.faces[cell] : "H";
  }

  /**
   * Returns the share of the safe cells that are open.
   * @param {number} frame
   */
  cleared(frame) {
    let safe = 0, open = 0;
    for (let cell = 0; cell < this.data.faces.length; cell++) {
      if (this.data.faces[cell] <= "8") safe++;
      if (this.square(frame, cell) <= "8") open++;
    }
    return safe ? open / safe : 1;
  }

  /**
   * Returns the odds of a frame, if the page holds them. The next call overwrites them.
   * @param {number} frame
   */
  odds(frame) {
    const own = this.data.frames[frame].odds;
    if (!own) return null;
    if (frame < this.codesFrame) {
      this.codes.fill(0);
      this.codesFrame = -1;
    }
    while (this.codesFrame < frame) {
      const changes = this.data.frames[++this.codesFrame].odds ?? [];
      for (let i = 1, cell = 0; i < changes.length; i += 2) this.codes[cell += changes[i]] = changes[i + 1];
    }
    return { elsewhere: decodeRisk(own[0]), at: (/** @type {number} */ cell) => decodeRisk(this.codes[cell]) };
  }
}
