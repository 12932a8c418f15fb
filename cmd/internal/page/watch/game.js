// Reads the description of a game that data.go writes. Cells are given by their index, row by row.

/** @typedef {{value: number, low: number, high: number, text: string}} Estimate */

/**
 * Where a click or some time went.
 * @typedef {{frame: number, kind: "waste" | "unused" | "pause", label: string, text: string}} Remark
 */

/**
 * The board before one move, or at the end.
 * @typedef {object} Frame
 * @property {number} cell the one clicked; -1 at the end, or if that is off the board
 * @property {string} kind the kind of verdict, or at the end the result
 * @property {number[]} [chorded] the cells that a chord is about to open
 * @property {number} [seconds] the time of the click
 * @property {string} [headline] absent where a cell that is proved safe is opened
 * @property {string} reason
 * @property {number} [survival] absent while it stays the same
 * @property {Estimate} [win] the chance of winning the position
 * @property {Estimate} [cost] how much of that the move gives up, if any
 * @property {string} [stakes] a sentence on both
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
 * @property {number[][]} flags the flags before that: a cell, its first frame, and the first without it
 * @property {boolean} ownFlags whether the flags are the player's, and not the proved mines
 * @property {number[]} steps the frame at each step of the show
 * @property {Frame[]} frames
 * @property {{frame: number, safety: string}[]} guesses the moves that were not proved safe
 * @property {{name: string, value: string}[]} figures
 * @property {Remark[]} remarks
 * @property {string} comments the lines by which a position of this game says how it was dealt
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
 * @property {GameData} [fewest] the fewest clicks that clear the board; it has only cells and headlines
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
    /** @type {Map<number, number[][]>} each cell's entries in data.flags */
    this.flags = new Map();
    for (const flag of data.flags) this.flags.set(flag[0], [...(this.flags.get(flag[0]) ?? []), flag]);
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
    if (from >= 0 && frame >= from) return this.data.faces[cell];
    return this.flags.get(cell)?.some(([, first, until]) => first <= frame && frame < until) ? "F" : "H";
  }

  /**
   * Returns the marks that show a frame's click, by their cells.
   * @param {number} frame
   */
  clickMarks(frame) {
    const { cell, chorded = [] } = this.data.frames[frame];
    return new Map(chorded.map((opened) => [opened, "chorded"])).set(cell, "move");
  }

  /**
   * Returns the step at which a frame's move is made.
   * @param {number} frame
   */
  stepOf(frame) {
    return frame === this.end ? this.data.steps.indexOf(frame) : this.data.steps.lastIndexOf(frame);
  }

  /**
   * Returns a frame as a .mine file that gives the mines: m is a hidden one, and M a flagged one.
   * @param {number} frame
   */
  withMines(frame) {
    const { faces, ownFlags, comments } = this.data;
    const mined = Array.from(faces, (face) => "FMX".includes(face));
    const letters = mined.map((mine, cell) => {
      const square = this.square(frame, cell), flagged = ownFlags && square === "F";
      return mine ? (flagged ? "M" : "m") : square;
    });
    const rows = letters.join("").match(new RegExp(`.{${this.width}}`, "g")) ?? [];
    return `${this.width}x${rows.length}x${mined.filter(Boolean).length}\n${rows.join("\n")}\n${this.cleared(frame) > 0 ? comments : ""}`;
  }

  /**
   * Returns the share of the safe cells that are open.
   * @param {number} frame
   */
  cleared(frame) {
    let safe = 0, open = 0;
    for (let cell = 0; cell < this.data.faces.length; cell++) {
      if (!"FMX".includes(this.data.faces[cell])) safe++;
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
