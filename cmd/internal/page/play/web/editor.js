// The position editor. The text is the position: the server reads it, and drawing on the board rewrites it.
import { oddsLegend } from "../../board.js";
import { byId, element } from "../../dom.js";
import { analysisMarks, analysisPanel, panel } from "./advice.js";
import { Analyst, explain, track } from "./api.js";
import { Grid } from "./grid.js";
import { SizeFields, fitPosition, positionText } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** How long typing must rest before the text is analysed, in milliseconds. */
const TYPING_PAUSE = 250;

const BRUSHES = "HF012345678";

export class EditorScreen {
  /** @type {Position | null} what the text says, or null until the server has read it */
  #position = null;
  #analyst = new Analyst();
  #edits = 0;
  #brush = "1";
  /** Whether the last edit was drawn on the board, whose cursor must then stay put. */
  #drawing = false;
  /** @type {string[]} the texts that the page replaced, oldest first; typing has the browser's own undo */
  #earlier = [];
  #text = byId("text", HTMLTextAreaElement);
  #trustFlags = byId("trust-flags", HTMLInputElement);
  #fields;
  #rule;

  /**
   * @param {import("./position.js").Limits} limits
   * @param {string} rule the first-click rule for a position with no open cell
   */
  constructor(limits, rule) {
    this.#rule = rule;
    this.#fields = new SizeFields("editor", limits);
    this.#fields.write("9x9x10");
    this.grid = new Grid(
      byId("editor-board", HTMLTableElement),
      (x, y) => this.#toggle(x, y, this.#brush),
      (x, y) => this.#toggle(x, y, "F"),
    );
    byId("editor-legend").append(oddsLegend());
    this.#addBrushes();
    this.#text.addEventListener("input", () => this.#textChanged(TYPING_PAUSE));
    this.#trustFlags.addEventListener("change", () => this.#analyzeAfter(0));
    for (const field of this.#fields.all) field.addEventListener("change", () => this.#resize());
    byId("position").addEventListener("submit", (event) => event.preventDefault());
    byId("editor-undo").addEventListener("click", () => {
      this.#text.value = this.#earlier.pop() ?? this.text;
      this.#textChanged(0);
    });
    byId("clear").addEventListener("click", () => {
      const board = this.#fields.read(0);
      if (board) this.setPosition(fitPosition(board));
    });
  }

  #addBrushes() {
    const buttons = [...BRUSHES].map((square) => {
      const button = element("button", "", { H: "Hidden", F: "Flag" }[square] ?? square);
      button.value = square;
      button.ariaPressed = String(square === this.#brush);
      button.addEventListener("click", () => {
        this.#brush = square;
        for (const other of buttons) other.ariaPressed = String(other === button);
      });
      return button;
    });
    byId("brushes").append(...buttons);
  }

  get text() {
    return this.#text.value;
  }

  /** @param {string} text a position in any format */
  setText(text) {
    this.#replaceText(text);
    this.#textChanged(0);
  }

  /** @param {Position} position */
  setPosition(position) {
    this.#replaceText(positionText(position));
    this.#show(position, null);
    this.#analyzeAfter(0);
  }

  /** @param {string} text */
  #replaceText(text) {
    if (this.text && this.text !== text) this.#earlier.push(this.text);
    this.#text.value = text;
  }

  /**
   * Returns what a key does, if anything. A square's key draws it and moves on, so a row can be typed straight in.
   * @param {string} key
   */
  binding(key) {
    const { x, y } = this.grid.cursor;
    if (key === " " || key === "Enter") return () => this.#toggle(x, y, this.#brush);
    if (key === "u") return () => byId("editor-undo").click();
    if (key === "Delete" || key === "Backspace") return () => this.#put(x, y, "H");
    if (key.length !== 1 || !BRUSHES.includes(key.toUpperCase())) return this.grid.steering(key);
    return () => {
      this.#put(x, y, key.toUpperCase());
      const rows = this.#position?.rows ?? [];
      if (x + 1 === rows[y]?.length && y + 1 < rows.length) this.grid.focus(0, y + 1);
      else this.grid.focus(x + 1, y);
    };
  }

  /** @type {(x: number, y: number, square: string) => void} */
  #toggle = (x, y, square) => this.#put(x, y, this.#position?.rows[y][x] === square ? "H" : square);

  /** @type {(x: number, y: number, square: string) => void} */
  #put = (x, y, square) => {
    if (!this.#position) return;
    const { board, rows } = this.#position;
    this.setPosition({ board, rows: rows.with(y, rows[y].slice(0, x) + square + rows[y].slice(x + 1)) });
    this.#drawing = true;
  };

  #resize() {
    if (!this.#position) return this.#analyzeAfter(0); // the text may have lacked only its mine total
    const board = this.#fields.read(0);
    if (board) this.setPosition(fitPosition(board, this.#position.rows));
  }

  /** @param {number} pause */
  #textChanged(pause) {
    this.#position = null;
    this.#analyzeAfter(pause);
  }

  /** @param {number} pause */
  #analyzeAfter(pause) {
    const edit = ++this.#edits;
    this.#drawing = false;
    byId("editor-undo", HTMLButtonElement).disabled = this.#earlier.length === 0;
    this.#analyst.cancel();
    track(new Promise((wake) => setTimeout(wake, pause)).then(() => (edit === this.#edits ? this.#analyze() : undefined)));
  }

  async #analyze() {
    const advice = byId("editor-advice");
    const options = { first_click: this.#rule, ignore_flags: String(!this.#trustFlags.checked), mines: this.#fields.mines.value };
    advice.replaceChildren(...panel("Analysis", "Thinking…", "muted"));
    try {
      // The odds come at once; the search for the best move can take longer.
      for (const odds_only of ["true", "false"]) {
        const analysis = await this.#analyst.ask(this.text, { ...options, odds_only });
        if (!analysis) return;
        this.#show(analysis, analysis);
        if (analysis.best && !this.#drawing) this.grid.reveal([analysis.best.x, analysis.best.y]);
        if (odds_only === "false" || analysis.impossible) return advice.replaceChildren(...analysisPanel("Analysis", analysis));
      }
    } catch (error) {
      byId("editor-board").classList.toggle("unread", !this.#position);
      advice.replaceChildren(...panel("Analysis", this.#position ? "No answer" : "Cannot read the text", "bad", explain(error)));
    }
  }

  /**
   * @param {Position} position
   * @param {import("./api.js").Analysis | null} analysis
   */
  #show({ board, rows }, analysis) {
    if (board !== this.#position?.board) this.#fields.write(board);
    this.#position = { board, rows };
    const marks = analysisMarks(analysis);
    this.grid.draw(rows, (square, x, y) => ({ square, odds: analysis?.mine_probability?.[y][x], mark: marks.get(`${x},${y}`) }));
    byId("editor-board").classList.remove("unread");
  }
}
