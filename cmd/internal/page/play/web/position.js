// Board sizes and positions, as text and as form fields.
import { byId } from "../../dom.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {{maxSide: number, maxCells: number, maxSetAside: number}} Limits */

/**
 * What a player sees, and all else that its odds depend on.
 * @typedef {object} Position
 * @property {string} board WxHxM, or only WxH if the mine total is not known
 * @property {string[]} rows
 * @property {string} [first_click] the rule, which matters on an untouched board, and always if it is xp
 * @property {import("./api.js").Cell} [start] the first click, which matters only under xp
 * @property {string[]} [open_edges] the sides beyond which the board goes on
 * @property {boolean} [trust_flags]
 * @property {boolean | string} [no_guess]
 * @property {string[]} [caveats] warnings on how it was read, which stay with it
 */

/** The squares that a position is drawn with. */
export const SQUARES = "HF012345678";

/** @type {Position} */
export const blankPosition = { board: "", rows: [] };

/** @param {string} square */
export function squareName(square) {
  return { H: "Hidden", F: "Flag" }[square] ?? square;
}

/**
 * @param {string} board WxHxM
 * @returns {Size}
 */
export function parseSize(board) {
  const [width, height, mines] = board.split("x").map(Number);
  return { width, height, mines };
}

/**
 * Returns the position that an analysis, a game or a picture holds.
 * @param {Position} holder
 * @returns {Position}
 */
export function positionOf({ board, rows, first_click, start, open_edges, trust_flags, no_guess, caveats }) {
  return { board, rows, first_click, start, open_edges, trust_flags, no_guess, caveats };
}

/**
 * Returns a position as a .mine file.
 * @param {Position} position
 */
export function positionText({ board, rows, first_click = "safe", start, open_edges = [], trust_flags, no_guess, caveats = [] }) {
  const startIsOpen = start && /\d/.test(rows[start[1]]?.[start[0]] ?? ""); // it may have been drawn over
  const comments = [
    open_edges.length > 0 && `open edges ${open_edges}`,
    first_click !== "safe" && `first click ${first_click}${startIsOpen ? ` ${start}` : ""}`,
    no_guess && "no-guess",
    trust_flags && "trust flags",
    ...caveats.map((caveat) => `warning: ${caveat}`),
  ];
  return [board, ...rows, ...comments.filter(Boolean).map((comment) => `# ${comment}`), ""].join("\n");
}

/**
 * Returns a position with one square drawn on some cells.
 * @param {Position} position
 * @param {string[]} cells as "X,Y"
 * @param {string} square
 * @returns {Position}
 */
export function withSquares(position, cells, square) {
  const rows = [...position.rows];
  for (const [x, y] of cells.map((cell) => cell.split(",").map(Number))) rows[y] = rows[y].slice(0, x) + square + rows[y].slice(x + 1);
  return { ...position, rows };
}

/** The width, height and mines fields of a form. */
export class SizeFields {
  /**
   * @param {string} prefix of the fields' ids
   * @param {Limits} limits
   */
  constructor(prefix, limits) {
    this.limits = limits;
    this.width = byId(`${prefix}-width`, HTMLInputElement);
    this.height = byId(`${prefix}-height`, HTMLInputElement);
    this.mines = byId(`${prefix}-mines`, HTMLInputElement);
    this.all = [this.width, this.height, this.mines];
    this.width.max = this.height.max = String(limits.maxSide);
  }

  /**
   * Shows a size. A field that is already right is left alone, since writing to it would drop its selection, and
   * what the reader types next would then be added to the old number.
   * @param {string} board WxHxM
   */
  write(board) {
    const values = board.split("x");
    this.all.forEach((field, i) => {
      const value = values[i] ?? "";
      if (field.value !== value) field.value = value;
    });
    this.fault(0); // lifts the limits of the last size
  }

  /** Returns WxHxM, or WxH if the mines are left out. */
  read() {
    return this.all.filter((field) => field.value).map((field) => field.valueAsNumber).join("x");
  }

  /**
   * Returns the first field that is wrong, if any.
   * @param {number} safeCells how many cells must be left without a mine
   */
  fault(safeCells) {
    const cells = this.width.valueAsNumber * this.height.valueAsNumber;
    const { maxCells } = this.limits;
    this.height.setCustomValidity(cells > maxCells ? `A board here has at most ${maxCells} cells.` : "");
    this.mines.max = String(cells - safeCells);
    return this.all.find((field) => !field.validity.valid);
  }
}

/** The editor's fields for all of a position but its squares. */
export class PositionForm {
  #rule = byId("editor-rule", HTMLSelectElement);
  #trustFlags = byId("trust-flags", HTMLInputElement);
  #edges = [...byId("edges").querySelectorAll("input")];

  /** @param {Limits} limits */
  constructor(limits) {
    this.size = new SizeFields("editor", limits);
    this.size.write("9x9");
    this.#rule.append(...[...byId("rule", HTMLSelectElement).options].map(({ text, value }) => new Option(text, value)));
    byId("whole-board").addEventListener("click", () => {
      for (const edge of this.#edges) edge.checked = false;
      byId("edges").dispatchEvent(new Event("change", { bubbles: true }));
      this.size.mines.focus();
    });
  }

  /** @param {Position} position */
  show({ board, first_click = "safe", open_edges = [], trust_flags = false }) {
    this.size.write(board);
    this.size.mines.disabled = open_edges.length > 0; // a part of a board has no total of its own
    byId("whole-board").hidden = open_edges.length === 0;
    this.#rule.value = first_click;
    this.#trustFlags.checked = trust_flags;
    for (const edge of this.#edges) edge.checked = open_edges.includes(edge.value);
  }

  /**
   * Returns a position as the fields would have it, with those of its squares that fit.
   * @param {Position} position
   * @returns {Position}
   */
  applyTo(position) {
    const { width, height } = parseSize(this.size.read());
    const open_edges = this.#edges.filter((edge) => edge.checked).map((edge) => edge.value);
    return {
      ...position,
      board: open_edges.length > 0 ? `${width}x${height}` : this.size.read(),
      rows: Array.from({ length: height }, (_, y) => (position.rows[y] ?? "").slice(0, width).padEnd(width, "H")),
      first_click: this.#rule.value,
      open_edges,
      trust_flags: this.#trustFlags.checked,
    };
  }
}
