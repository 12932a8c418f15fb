// Board sizes and positions, as text and as form fields.
import { byId } from "../../dom.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {{board: string, rows: string[]}} Position */
/** @typedef {{maxSide: number, maxCells: number}} Limits */

/**
 * @param {string} board WxHxM
 * @returns {Size}
 */
export function parseSize(board) {
  const [width, height, mines] = board.split("x").map(Number);
  return { width, height, mines };
}

/**
 * Returns a position as a .mine file.
 * @param {Position} position
 */
export function positionText({ board, rows }) {
  return [board, ...rows, ""].join("\n");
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

  /** @param {string} board WxHxM */
  write(board) {
    board.split("x").forEach((value, i) => (this.all[i].value = value));
  }

  /**
   * Returns WxHxM, or points at the field that is wrong and returns null.
   * @param {number} safeCells how many cells must be left without a mine
   */
  read(safeCells) {
    const cells = this.width.valueAsNumber * this.height.valueAsNumber;
    const { maxCells } = this.limits;
    this.height.setCustomValidity(cells > maxCells ? `A board here has at most ${maxCells} cells.` : "");
    this.mines.max = String(cells - safeCells);
    return this.all.every((field) => field.reportValidity()) ? this.all.map((field) => field.valueAsNumber).join("x") : null;
  }
}
