// The position editor. The text is the position: the session reads it, and drawing on the board rewrites it.
import { byId, element } from "../../dom.js";
import { IGNORE_FLAGS, sharePosition, statedAssumptions } from "./address.js";
import { analysisMarks, analysisPanel, panel, showLegend, shownOdds } from "./advice.js";
import { Analyst, Refusal } from "./api.js";
import { Grid } from "./grid.js";
import { pictureWarnings, showPicture } from "./picture.js";
import { SizeFields, fitPosition, hasTotal, positionText } from "./position.js";
import { Estimator } from "./rollouts.js";
import { explain, sentence, sleep, track } from "./status.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./picture.js").Picture} Picture */

/**
 * All that the editor holds. Undo and a reload each bring back one of these.
 * @typedef {object} Draft
 * @property {string} text a position in any format
 * @property {Position | null} [position] what the text says, if that is known
 * @property {Picture | null} [picture] the screenshot that it was read from
 * @property {string} [mines] the Mines field, which counts where the text gives no total
 * @property {boolean} [ignoreFlags] this and the next two are the Assumptions of address.js
 * @property {string} [rule]
 * @property {string} [start]
 * @property {string} [readAs] the readings chosen for a text that has several, joined by commas
 */

/** How long typing must rest before the text is analysed, in milliseconds. */
const TYPING_PAUSE = 250;

const BRUSHES = "HF012345678";

export class EditorScreen {
  /** @type {Position | null} what the text says, or null until the session has read it */
  #position = null;
  /** @type {Picture | null} */
  #picture = null;
  /** The position as the parameter of a link, or "" until the session has read it. */
  #link = "";
  #analyst = new Analyst();
  #estimator = new Estimator(byId("editor-advice"));
  #edits = 0;
  #readAs = "";
  #start = "";
  #brush = "1";
  /** @type {Draft[]} the drafts that the page replaced, oldest first; typing in the box has the browser's own undo */
  #earlier = [];
  /** @type {object | null} the cursor as typing a square left it, one past that square */
  #cursorAfterTyping = null;
  #text = byId("text", HTMLTextAreaElement);
  #trustFlags = byId("trust-flags", HTMLInputElement);
  #rule = byId("editor-rule", HTMLSelectElement);
  /** The rule for a position that states none: the last that the reader chose, or else that of the command line. */
  #usualRule;
  #fields;

  /**
   * @param {import("./position.js").Limits} limits
   * @param {string} rule the first-click rule to begin with
   */
  constructor(limits, rule) {
    this.#rule.append(...[...byId("rule", HTMLSelectElement).options].map(({ text, value }) => new Option(text, value)));
    this.#rule.value = this.#usualRule = rule;
    this.#fields = new SizeFields("editor", limits);
    this.#fields.write("9x9x10");
    this.grid = new Grid(
      byId("editor-board", HTMLTableElement),
      (x, y) => this.#toggle(x, y, this.#brush),
      (x, y) => this.#toggle(x, y, "F"),
    );
    this.#addBrushes();
    this.#listen();
  }

  #listen() {
    this.#text.addEventListener("input", () => {
      this.#position = null;
      this.#start = "";
      this.#analyzeSoon({ pause: TYPING_PAUSE, follow: "frame" });
    });
    for (const choice of [this.#trustFlags, this.#rule]) choice.addEventListener("change", () => this.#analyzeSoon({ follow: "frame" }));
    this.#rule.addEventListener("change", () => (this.#usualRule = this.#rule.value));
    for (const field of this.#fields.all) field.addEventListener("change", () => this.#resize());
    byId("position").addEventListener("submit", (event) => event.preventDefault());
    byId("editor-undo").addEventListener("click", () => {
      const draft = this.#earlier.pop();
      if (draft) this.#restore(draft);
    });
    byId("clear").addEventListener("click", () => {
      const fault = this.#fields.fault(0);
      if (fault) fault.reportValidity();
      else this.#edit(fitPosition(this.#fields.read()), null);
    });
    byId("doubts-checked").addEventListener("click", () => {
      if (this.#position && this.#picture) this.#edit(this.#position, { ...this.#picture, doubtful: [] });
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

  /** @returns {Draft} */
  get draft() {
    const [text, mines] = [this.#text.value, this.#fields.mines.value];
    return { text, position: this.#position, picture: this.#picture, mines, readAs: this.#readAs, ...this.#assumptions };
  }

  /** @returns {import("./address.js").Assumptions} */
  get #assumptions() {
    return { ignoreFlags: !this.#trustFlags.checked, rule: this.#rule.value, start: this.#start };
  }

  /** Returns the position as a file that gives the same odds when it is loaded. */
  get file() {
    const { text, position, ignoreFlags } = this.draft;
    return (position ? positionText(position) : text) + (position && ignoreFlags ? `${IGNORE_FLAGS}\n` : "");
  }

  /** Puts the position in the page's address while the editor is shown, and returns that address. */
  share() {
    return sharePosition(byId("editor").hidden ? "" : this.#link, this.#assumptions);
  }

  /**
   * Starts on another position, and brings its best move into view.
   * @param {Draft} draft
   */
  open(draft) {
    this.#keepForUndo();
    this.#restore({ rule: this.#usualRule, ...statedAssumptions(draft.text), ...draft }, "page");
    if (draft.position && !hasTotal(draft.position)) this.#fields.mines.focus();
  }

  /**
   * Takes a paste into the text box. It replaces the position, unless it is one line that replaces selected text.
   * @param {string} text
   * @returns {boolean} whether the paste was taken
   */
  pasteInBox(text) {
    const { selectionStart, selectionEnd, value } = this.#text;
    const selected = selectionEnd - selectionStart;
    if (selected > 0 && selected < value.length && !text.trim().includes("\n")) return false;
    this.open({ text });
    return true;
  }

  /**
   * Changes the position, and leaves the cursor and the view where they are.
   * @param {Position} position
   * @param {Picture | null} picture
   */
  #edit({ board, rows }, picture) {
    this.#keepForUndo();
    const [x, y] = this.#start.split(",").map(Number);
    const start = /\d/.test(rows[y]?.[x] ?? "") ? this.#start : ""; // the first click must be an open cell
    this.#restore({ text: positionText({ board, rows }), position: { board, rows }, picture, start });
  }

  #keepForUndo() {
    if (this.#text.value) this.#earlier.push(this.draft);
  }

  /**
   * @param {Draft} draft
   * @param {import("./grid.js").Scrolling} [follow] how to bring the best move into view, if at all
   */
  #restore({ text, position = null, picture = null, mines, ignoreFlags, rule, start = "", readAs = "" }, follow) {
    this.#readAs = readAs;
    this.#start = start;
    this.#text.value = text;
    this.#picture = picture;
    this.#position = null;
    if (mines !== undefined) this.#fields.mines.value = mines;
    if (ignoreFlags !== undefined) this.#trustFlags.checked = !ignoreFlags;
    if (rule !== undefined) this.#rule.value = rule;
    if (position) this.#show(position, null);
    else showPicture(null, this.#pick);
    this.#analyzeSoon({ follow });
  }

  /**
   * Returns what a key does, if anything.
   * @param {string} key
   */
  binding(key) {
    const { x, y } = this.grid.cursor;
    if (key === " " || key === "Enter") return () => this.#toggle(x, y, this.#brush);
    if (key === "u") return () => byId("editor-undo").click();
    if (key === "Delete") return () => this.#put(x, y, "H");
    if (key === "Backspace") return () => this.#backspace();
    if (key.length === 1 && BRUSHES.includes(key.toUpperCase())) return () => this.#type(key.toUpperCase());
    return this.grid.steering(key);
  }

  /**
   * Draws a square and moves on, so that the rows can be typed straight in.
   * @param {string} square
   */
  #type(square) {
    this.#put(this.grid.cursor.x, this.grid.cursor.y, square);
    this.#cursorAfterTyping = this.grid.step(1) ? this.grid.cursor : null;
  }

  /** Removes the square that was typed last. On a cell that was chosen some other way, it clears that cell first. */
  #backspace() {
    const { cursor } = this.grid;
    if (cursor === this.#cursorAfterTyping || this.#position?.rows[cursor.y][cursor.x] === "H") this.grid.step(-1);
    this.#put(this.grid.cursor.x, this.grid.cursor.y, "H");
  }

  /** @type {import("./grid.js").CellHandler} */
  #pick = (x, y) => this.grid.focus(x, y);

  /** @type {(x: number, y: number, square: string) => void} */
  #toggle = (x, y, square) => {
    const confirms = this.#picture?.doubtful.includes(`${x},${y}`);
    this.#put(x, y, this.#position?.rows[y][x] === square && !confirms ? "H" : square);
  };

  /** @type {(x: number, y: number, square: string) => void} */
  #put = (x, y, square) => {
    if (!this.#position) return;
    const { board, rows } = this.#position;
    const picture = this.#picture && { ...this.#picture, doubtful: this.#picture.doubtful.filter((cell) => cell !== `${x},${y}`) };
    this.#edit({ board, rows: rows.with(y, rows[y].slice(0, x) + square + rows[y].slice(x + 1)) }, picture);
  };

  /** Follows the size fields. The reader may be on the way to the next one, so a fault must not take the keyboard. */
  #resize() {
    if (!this.#position) return this.#analyzeSoon({ follow: "frame" }); // the text may have lacked only its mine total
    const fault = this.#fields.fault(0);
    if (fault) {
      this.#withdraw();
      return this.#advise(panel("Analysis", `Check the ${fault.name} field`, "warn", fault.validationMessage));
    }
    // What the picture's reader assumed of the mine total no longer holds.
    const notes = this.#picture?.notes.filter((note) => !note.includes("assumed")) ?? [];
    this.#edit(fitPosition(this.#fields.read(), this.#position.rows), this.#picture && { ...this.#picture, notes });
  }

  /** Drops any analysis that is waiting or under way. */
  #withdraw() {
    this.#edits++;
    this.#analyst.cancel();
    this.#estimator.cancel();
  }

  /** @param {{pause?: number, follow?: import("./grid.js").Scrolling}} options */
  #analyzeSoon({ pause = 0, follow }) {
    this.#withdraw();
    this.#setLink("");
    byId("editor-undo", HTMLButtonElement).disabled = this.#earlier.length === 0;
    const edit = this.#edits;
    track(sleep(pause).then(() => (edit === this.#edits ? this.#analyze(follow) : undefined)));
  }

  /** @param {import("./grid.js").Scrolling} [follow] */
  async #analyze(follow) {
    if (this.#position && !hasTotal(this.#position)) {
      this.share();
      const question = "The odds depend on the board's mine total, flagged mines included. Type it in the Mines field";
      return this.#advise(panel("Analysis", "How many mines?", "warn", question));
    }
    const { text, mines, readAs } = this.draft;
    const { ignoreFlags, rule, start } = this.#assumptions;
    const options = {
      first_click: rule,
      ignore_flags: String(ignoreFlags),
      ...(start && { start }),
      ...(mines && { mines }),
      ...(readAs && { read_as: readAs }),
    };
    this.#advise(panel("Analysis", "Thinking…", "muted"));
    try {
      // The odds come at once; the search for the best move can take longer.
      let analysis = await this.#analyst.ask(text, { ...options, odds_only: "true" });
      if (!analysis) return;
      if (text.startsWith("?analysis=")) this.#text.value = positionText(analysis); // a link's code cannot be edited
      this.#show(analysis, analysis);
      this.#setLink(analysis.link);
      this.share();
      if (!analysis.impossible) analysis = await this.#analyst.ask(text, options);
      if (!analysis) return;
      this.#show(analysis, analysis);
      this.#showAdvice(analysis);
      if (analysis.best && follow) this.grid.scrollTo([analysis.best.x, analysis.best.y], follow);
      this.#estimator.refine({ position: text, options, analysis, show: (refined) => this.#showAdvice(refined) });
    } catch (error) {
      this.share();
      byId("editor-board").classList.toggle("unread", !this.#position);
      const choices = this.#readingButtons(error);
      if (choices.length > 0) this.#advise(panel("Analysis", "Which is meant?", "warn", explain(error), ...choices));
      else this.#advise(panel("Analysis", this.#position ? "No answer" : "Cannot read the text", "bad", explain(error)));
    }
  }

  /**
   * Returns a button for each way to read the text, if it was refused for having several.
   * @param {unknown} error
   */
  #readingButtons(error) {
    return (error instanceof Refusal ? error.readings : []).map(({ value, words }) => {
      const button = element("button", "", sentence(words));
      button.value = value;
      button.addEventListener("click", () => this.open({ ...this.draft, readAs: [this.#readAs, value].filter(Boolean).join(",") }));
      return button;
    });
  }

  /** @param {string} link */
  #setLink(link) {
    this.#link = link;
    byId("copy-link", HTMLButtonElement).disabled = !link;
  }

  /** @param {import("./api.js").Analysis} analysis */
  #showAdvice(analysis) {
    this.#advise(analysisPanel("Analysis", analysis, [...pictureWarnings(this.#picture), ...this.#startWarnings(analysis)]));
  }

  /**
   * Under the XP rule the odds depend on whether the first open cell in reading order was the first click.
   * @param {Position} position
   */
  #startWarnings({ rows }) {
    const open = [...rows.join("").matchAll(/\d/g)];
    if (this.#rule.value !== "xp" || this.#start || open.length < 2) return [];
    const [{ index }, width] = [open[0], rows[0].length];
    return [`Under the XP rule, these odds assume that the first click was not ${index % width},${Math.floor(index / width)}`];
  }

  /** @param {HTMLElement[]} parts */
  #advise(parts) {
    byId("editor-advice").replaceChildren(...parts);
  }

  /**
   * @param {Position} position
   * @param {import("./api.js").Analysis | null} analysis
   */
  #show({ board, rows }, analysis) {
    if (board !== this.#position?.board) this.#fields.write(board);
    this.#position = { board, rows };
    if (this.#picture?.rows !== rows.length || this.#picture.columns !== rows[0].length) this.#picture = null;
    showPicture(this.#picture, this.#pick);
    const marks = analysisMarks(analysis);
    for (const cell of this.#picture?.doubtful ?? []) marks.set(cell, "doubtful");
    const odds = shownOdds(analysis, this.#rule.value);
    showLegend(byId("editor-legend"), analysis);
    this.grid.draw(rows, (square, x, y) => ({ square, odds: odds?.[y][x], mark: marks.get(`${x},${y}`) }));
    byId("editor-board").classList.remove("unread");
  }
}
