// A game's board, on a card of its own.
import { Board } from "../board.js";
import { element } from "../dom.js";

/** A board with a longer side scrolls, and keeps its cells readable. */
const LARGE_SIDE = 40;

/** A board under its player's name. */
export class Table {
  /**
   * @param {import("./game.js").Game} game
   * @param {number} height
   * @param {number} side 0, or 1 for the second of two boards
   * @param {HTMLElement} footer
   */
  constructor(game, height, side, footer) {
    this.game = game;
    const table = element("table");
    table.ariaLabel = `The board of ${game.data.player}`;
    this.board = new Board(table, game.width, height);
    this.window = element("div", "board-frame", table);
    this.window.style.setProperty("--rows", String(height));
    this.card = element("section", `card table side${side}`, element("h2", "player", game.data.player), this.window, footer);
    this.card.classList.toggle("large", Math.max(game.width, height) > LARGE_SIDE);
  }

  /**
   * Scrolls a large board to a frame's move, or at the end to the last one. It never scrolls the page.
   * @param {number} frame
   */
  follow(frame) {
    const { window: view, game } = this;
    const { cell } = game.data.frames[Math.max(0, Math.min(frame, game.end - 1))];
    if (cell < 0 || (view.scrollWidth <= view.clientWidth && view.scrollHeight <= view.clientHeight)) return;
    const outer = view.getBoundingClientRect(), inner = this.board.cells[cell].getBoundingClientRect();
    const margin = 2 * inner.width; // the numbers around a move matter too
    if (inner.left < outer.left + margin || inner.right > outer.right - margin) view.scrollLeft += inner.left - outer.left - outer.width / 2;
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) view.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}
