// Board sizes and positions, as text and as form fields.
import { byId } from "../../dom.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {{maxSide: number, maxCells: number, maxSetAside: number}} Limits */

/**
 * @typedef {object} Position
 * @property {string} board WxHxM, or only WxH for a picture whose mine total is not yet known
 * @property {string[]} rows
 */

/**
 * @param {string} board WxHxM
 * @returns {Size}
 */
export function parseSize(board) {
  const [width, height, mines] = board.split("x").map(Number);
  return { width, height, mines };
}

/** @param {Position} position */
export function hasTotal({ board }) {
  return parseSize(board).mines !== undefined;
}

/**
 * Returns a position as a .mine file or, without a mine total, as its bare rows.
 * @param {Position} position
 */
export function positionText(position) {
  const header = hasTotal(position) ? [position.board] : [];
  return [...header, ...position.rows, ""].join("\n");
}

/**
 * Returns a position of a size, keeping those of the rows' squares that fit.
 * @param {string} board WxHxM
 * @param {string[]} rows
 * @returns {Position}
 */
export function fitPosition(board, rows = []) {
  const { width, height } = parseSize(board);
  return { board, rows: Array.from({ length: height }, (_, y) => (rows[y] ?? "").slice(0, width).padEnd(width, "H")) };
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

  /** Returns WxHxM. */
  read() {
    return this.all.map((field) => field.valueAsNumber).join("x");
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
