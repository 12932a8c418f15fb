// A board that answers to the mouse, touch and the keyboard.
import { Board } from "../../board.js";

/** How long a finger must rest on a cell to flag it, in milliseconds. */
const HOLD_TIME = 350;

/** @type {Record<string, [number, number]>} */
const CURSOR_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

/** @typedef {(x: number, y: number) => void} CellHandler */

export class Grid {
  /** @type {Board | undefined} */
  #board;
  #table;
  /** The cell that the keyboard acts on, and the table's only tab stop. */
  cursor = { x: 0, y: 0 };

  /**
   * @param {HTMLTableElement} table
   * @param {CellHandler} primary for a click or a tap
   * @param {CellHandler} secondary for a right click or a long press
   */
  constructor(table, primary, secondary) {
    this.#table = table;
    this.#listen(primary, secondary);
  }

  /**
   * @param {CellHandler} primary
   * @param {CellHandler} secondary
   */
  #listen(primary, secondary) {
    const table = this.#table;
    let touching = false;
    let held = false;
    let timer = 0;
    table.addEventListener("pointerdown", (event) => {
      clearTimeout(timer);
      touching = event.pointerType === "touch";
      held = false;
      if (!touching || !event.isPrimary) return;
      timer = setTimeout(() => {
        held = true;
        this.#act(event, secondary);
      }, HOLD_TIME);
    });
    for (const type of ["pointerup", "pointercancel"]) table.addEventListener(type, () => clearTimeout(timer));
    table.addEventListener("click", (event) => held || this.#act(event, primary));
    table.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!touching) this.#act(event, secondary); // some phones send this for a long press too
    });
  }

  /**
   * @param {MouseEvent} event
   * @param {CellHandler} handler
   */
  #act(event, handler) {
    if (this.pointAt(event)) handler(this.cursor.x, this.cursor.y);
  }

  /**
   * Puts the cursor on the cell of an event, and reports whether there was one.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const index = this.#board?.indexOf(event) ?? -1;
    if (this.#board && index >= 0) this.moveTo(index % this.#board.width, Math.floor(index / this.#board.width));
    return index >= 0;
  }

  /**
   * Moves the cursor, no further than the edge, and returns its cell.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    if (!this.#board) return undefined;
    const { width, height, cells } = this.#board;
    this.#table.querySelector("[tabindex='0']")?.removeAttribute("tabindex");
    this.cursor = { x: Math.max(0, Math.min(x, width - 1)), y: Math.max(0, Math.min(y, height - 1)) };
    const cell = cells[this.cursor.y * width + this.cursor.x];
    cell.tabIndex = 0;
    return cell;
  }

  /**
   * Moves the cursor and gives it the keyboard.
   * @param {number} x
   * @param {number} y
   */
  focus(x, y) {
    this.moveTo(x, y)?.focus();
  }

  /**
   * Moves the cursor, and scrolls the board's frame, but not the page, to show it.
   * @param {import("./api.js").Cell} cell
   */
  reveal([x, y]) {
    const cell = this.moveTo(x, y)?.getBoundingClientRect();
    const frame = this.#table.parentElement;
    if (!cell || !frame) return;
    const { left, right, top, bottom } = frame.getBoundingClientRect();
    if (cell.left < left + cell.width || cell.right > right) frame.scrollLeft += cell.left - (left + right) / 2;
    if (cell.top < top + cell.height || cell.bottom > bottom) frame.scrollTop += cell.top - (top + bottom) / 2;
  }

  /**
   * Returns what a key does to the cursor, if anything.
   * @param {string} key
   */
  steering(key) {
    const step = CURSOR_KEYS[key];
    return step && (() => this.focus(this.cursor.x + step[0], this.cursor.y + step[1]));
  }

  /**
   * @param {string[]} rows
   * @param {(square: string, x: number, y: number) => import("../../board.js").Look} lookAt
   */
  draw(rows, lookAt) {
    if (this.#board?.height !== rows.length || this.#board.width !== rows[0].length) {
      this.#board = new Board(this.#table, rows[0].length, rows.length);
      this.moveTo(this.cursor.x, this.cursor.y);
    }
    this.#board.draw((_, x, y) => {
      const look = lookAt(rows[y][x], x, y);
      const unsettled = look.square === "H" && look.odds && look.odds < 1;
      return unsettled && !touchesNumber(rows, x, y) ? { ...look, mark: `inland ${look.mark ?? ""}` } : look;
    });
  }
}

/** @type {(rows: string[], x: number, y: number) => boolean} */
const touchesNumber = (rows, x, y) => rows.slice(Math.max(y - 1, 0), y + 2).some((row) => /\d/.test(row.slice(Math.max(x - 1, 0), x + 2)));
