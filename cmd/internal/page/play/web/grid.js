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
/** @typedef {"frame" | "page"} Scrolling what may scroll to show a cell: only the board's frame, or the page too */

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
   * Moves the cursor, no further than the edge. If the board has the keyboard, it keeps it.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y, hadKeyboard = this.#hasKeyboard) {
    if (!this.#board) return;
    const previous = this.#cellAt(this.cursor.x, this.cursor.y);
    this.cursor = { x: Math.max(0, Math.min(x, this.#board.width - 1)), y: Math.max(0, Math.min(y, this.#board.height - 1)) };
    const cell = this.#cellAt(this.cursor.x, this.cursor.y);
    cell?.setAttribute("tabindex", "0");
    if (hadKeyboard) this.takeKeyboard();
    if (previous !== cell) previous?.removeAttribute("tabindex");
  }

  /** @type {(x: number, y: number) => HTMLTableCellElement | undefined} */
  #cellAt = (x, y) => this.#board?.cells[y * this.#board.width + x];

  get #hasKeyboard() {
    return this.#table.contains(document.activeElement);
  }

  /** Gives the keyboard to the cursor's cell, and scrolls nothing. */
  takeKeyboard() {
    this.#cellAt(this.cursor.x, this.cursor.y)?.focus({ preventScroll: true });
  }

  /**
   * Moves the cursor, gives it the keyboard and brings it into view.
   * @param {number} x
   * @param {number} y
   */
  focus(x, y) {
    this.moveTo(x, y, true);
    this.scrollTo([this.cursor.x, this.cursor.y], "page", "nearest");
  }

  /**
   * Moves the cursor one cell on or back in reading order, and reports whether there was such a cell.
   * @param {1 | -1} direction
   */
  step(direction) {
    if (!this.#board) return false;
    const { width, cells } = this.#board;
    const index = this.cursor.y * width + this.cursor.x + direction;
    if (cells[index]) this.focus(index % width, Math.floor(index / width));
    return index in cells;
  }

  /**
   * Brings a cell into view, and leaves the cursor where it is.
   * @param {import("./api.js").Cell} place
   * @param {Scrolling} scrolling
   * @param {"center" | "nearest"} alignment where in the frame to put a cell that was outside it
   */
  scrollTo([x, y], scrolling, alignment = "center") {
    const cell = this.#cellAt(x, y);
    const frame = this.#table.parentElement;
    if (!cell || !frame) return;
    if (alignment === "center") {
      const box = cell.getBoundingClientRect();
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      if (box.left < left + box.width || box.right > right) frame.scrollLeft += box.left - (left + right) / 2;
      if (box.top < top + box.height || box.bottom > bottom) frame.scrollTop += box.top - (top + bottom) / 2;
    }
    if (scrolling === "page") cell.scrollIntoView({ block: "nearest", inline: "nearest" });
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
      const hadKeyboard = this.#hasKeyboard;
      this.#board = new Board(this.#table, rows[0].length, rows.length);
      this.moveTo(this.cursor.x, this.cursor.y, hadKeyboard);
    }
    const untouched = !rows.some((row) => /\d/.test(row));
    this.#board.draw((_, x, y) => {
      const look = lookAt(rows[y][x], x, y);
      const unsettled = look.square === "H" && typeof look.odds === "number" && (untouched || (look.odds > 0 && look.odds < 1));
      return unsettled && !touchesNumber(rows, x, y) ? { ...look, mark: `inland ${look.mark ?? ""}` } : look;
    });
  }
}

/** @type {(rows: string[], x: number, y: number) => boolean} */
const touchesNumber = (rows, x, y) => rows.slice(Math.max(y - 1, 0), y + 2).some((row) => /\d/.test(row.slice(Math.max(x - 1, 0), x + 2)));
