// Draws a board as a table. Its styles are in board.css.
import { element, percent } from "./dom.js";

/**
 * How one cell looks.
 * @typedef {object} Look
 * @property {string} square "0" to "8", "H" hidden, "F" flag, "M" mine, "X" the mine that was hit, "W" wrong flag
 * @property {number | null} [odds] the chance of a mine, shown on a hidden cell; pass 0 or 1 only when proved
 * @property {string} [mark] more classes, such as "move", "proof", "rival" or "fresh"
 */

/** @type {Record<string, [className: string, spoken: string]>} */
const SQUARE_STYLES = {
  H: ["covered", "hidden"],
  F: ["flag", "flag"],
  M: ["mine", "mine"],
  X: ["exploded", "exploded mine"],
  W: ["wrong-flag", "wrong flag"],
};

/** The fewest cells of a board whose rows are drawn only while they are in view. */
const LARGE_BOARD = 2000;

/** The lowest chance of a mine in each shade of the odds scale. */
const SHADE_FLOORS = [0, 0.1, 0.2, 0.3, 0.45, 0.65];

/**
 * @param {Look} look
 * @returns {[className: string, text: string, spoken: string]}
 */
function appearance({ square, odds }) {
  if (square === "H" && typeof odds === "number") {
    if (odds === 0) return ["covered odds odds-safe", "", "safe"];
    if (odds === 1) return ["covered odds odds-mine", "", "certain mine"];
    const shade = SHADE_FLOORS.findLastIndex((floor) => odds >= floor);
    return [`covered odds odds-${shade}`, percent(odds, 0).slice(0, -1), `${percent(odds)} chance of a mine`];
  }
  const style = SQUARE_STYLES[square];
  return style ? [style[0], "", style[1]] : [`n${square}`, square === "0" ? "" : square, square];
}

/**
 * @param {number} index
 * @param {"col" | "row"} scope
 */
function axisLabel(index, scope) {
  return Object.assign(element("th", index % 5 === 0 ? "fifth" : "", String(index)), { scope });
}

/** A board in a table. Each cell is a td with data-cell="X,Y". */
export class Board {
  /**
   * Replaces whatever the table holds with a blank board.
   * @param {HTMLTableElement} table inside an element of class board-frame
   * @param {number} width
   * @param {number} height
   */
  constructor(table, width, height) {
    this.width = width;
    this.height = height;
    /** @type {HTMLTableCellElement[]} row by row */
    this.cells = [];
    const columns = Array.from({ length: width }, (_, x) => axisLabel(x, "col"));
    const body = element("tbody");
    for (let y = 0; y < height; y++) {
      const row = body.appendChild(element("tr", "", axisLabel(y, "row")));
      for (let x = 0; x < width; x++) {
        const cell = row.appendChild(element("td"));
        cell.dataset.cell = `${x},${y}`;
        this.cells.push(cell);
      }
    }
    table.classList.add("board");
    table.classList.toggle("large", width * height >= LARGE_BOARD);
    table.style.setProperty("--columns", String(width));
    table.style.setProperty("--rows", String(height));
    table.replaceChildren(element("thead", "", element("tr", "", element("th"), ...columns)), body);
  }

  /**
   * Draws every cell, touching only those that changed.
   * @param {(index: number, x: number, y: number) => Look} lookAt
   */
  draw(lookAt) {
    this.cells.forEach((cell, index) => {
      const look = lookAt(index, index % this.width, Math.floor(index / this.width));
      const [base, text, spoken] = appearance(look);
      const className = look.mark ? `${base} ${look.mark}` : base;
      const label = `${cell.dataset.cell}: ${spoken}`;
      // On a large board, each move shifts the odds of thousands of cells a little. Few of those look any different,
      // and only a new class or text makes the browser lay a cell out again.
      if (cell.className !== className) cell.className = className;
      if (cell.textContent !== text) cell.textContent = text;
      if (cell.ariaLabel === label) return;
      cell.ariaLabel = label;
      cell.title = base.includes("odds") ? label : "";
    });
  }

  /**
   * Returns the index of the cell that an event happened on, or -1. A click in the gap between two cells, or one
   * that began on another cell, counts for the cell nearest to where it ended.
   * @param {MouseEvent} event
   */
  indexOf({ target, clientX, clientY }) {
    if (target instanceof HTMLTableCellElement) return this.cells.indexOf(target);
    const { left, top } = this.cells[0].getBoundingClientRect();
    const { right, bottom } = this.cells[this.cells.length - 1].getBoundingClientRect();
    const x = Math.floor((this.width * (clientX - left)) / (right - left));
    const y = Math.floor((this.height * (clientY - top)) / (bottom - top));
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1;
  }
}

/** Returns the key to the odds scale. */
export function oddsLegend(title = "Chance of a mine:") {
  /** @type {(shade: string | number, label: string) => HTMLElement} */
  const entry = (shade, label) => element("span", "", element("i", `odds-${shade}`), label);
  const shades = SHADE_FLOORS.map((floor, i) => entry(i, i ? `${percent(floor, 0)}+` : `under ${percent(SHADE_FLOORS[1], 0)}`));
  return element("div", "legend", title, entry("safe", "safe"), ...shades, entry("mine", "certain"));
}
