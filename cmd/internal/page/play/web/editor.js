// The position editor. The text is the position, with all that qualifies it: the session reads the text, and drawing
// on the board or changing a field rewrites it.
import { byId } from "../../dom.js";
import { sharePosition } from "./address.js";
import { analysisLook, analysisPanel, panel, showLegend } from "./advice.js";
import { Analyst, Refusal } from "./api.js";
import { button, keepingFocus } from "./controls.js";
import { Grid } from "./grid.js";
import { PictureCard, questionPanel, settle } from "./picture.js";
import { PositionForm, SQUARES, blankPosition, positionOf, positionText, squareName, withSquares } from "./position.js";
import { Estimator } from "./rollouts.js";
import { explain, sentence, sleep, track } from "./status.js";

/** @typedef {import("./api.js").Analysis} Analysis */
/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./picture.js").Picture} Picture */

/**
 * All that the editor holds. Undo and a reload each bring back one of these.
 * @typedef {object} Draft
 * @property {string} text a position in any format
 * @property {Position | null} [position] what the text says, if that is known
 * @property {Picture | null} [picture] the screenshot that it was read from
 * @property {{read_as?: string, mines?: string}} [help] what the user has said of a text that could not be read without it
 */

/** How long typing must rest before the text is analysed, in milliseconds. */
const TYPING_PAUSE = 250;

export class EditorScreen {
  /** @type {Draft} */
  draft = { text: "" };
  /** @type {Draft[]} the drafts that were replaced, oldest first */
  earlier = [];
  /** Whether the last change was typed in the text box, where the browser's own undo can take it back. */
  typing = false;
  /** The position as the parameters of a link, or "" until the session has read it. */
  #link = "";
  #analyst = new Analyst();
  #estimator = new Estimator(byId("editor-advice"));
  #edits = 0;
  #brush = "1";
  /** @type {object | null} the cursor as typing a square left it, one past that square */
  #cursorAfterTyping = null;
  #text = byId("text", HTMLTextAreaElement);
  #card = new PictureCard();
  #form;

  /** @param {import("./position.js").Limits} limits */
  constructor(limits) {
    this.#form = new PositionForm(limits);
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
      if (!this.typing) this.#keepForUndo();
      this.typing = true;
      this.draft = { text: this.#text.value, picture: this.draft.picture };
      this.#analyzeSoon("frame", TYPING_PAUSE);
    });
    byId("position").addEventListener("submit", (event) => event.preventDefault());
    byId("position").addEventListener("change", () => this.#followForm());
    // The other sizes wait until they are left, since the 1 on the way to 16 would cut the board down.
    this.#form.size.mines.addEventListener("input", () => this.#afterPause(TYPING_PAUSE, () => this.#followForm()));
    byId("editor-undo").addEventListener("click", () => this.undo());
    byId("clear").addEventListener("click", () => {
      const fault = this.#form.size.fault(0);
      if (fault) fault.reportValidity();
      else this.#edit(this.#form.applyTo(blankPosition), null);
    });
  }

  #addBrushes() {
    const buttons = [...SQUARES].map((square) => button(squareName(square), () => choose(square), square));
    /** @param {string} square */
    const choose = (square) => {
      this.#brush = square;
      for (const brush of buttons) brush.ariaPressed = String(brush.value === square);
    };
    choose(this.#brush);
    byId("brushes").append(...buttons);
  }

  /** Returns the position as a file that gives the same odds when it is loaded. */
  get file() {
    const { text, position, picture } = this.draft;
    if (picture?.questions.length) throw new Error("the picture's question must be answered first");
    return position ? positionText(position) : text;
  }

  /** Puts the position in the page's address while the editor is shown, and returns that address. */
  share() {
    return sharePosition(byId("editor").hidden ? "" : this.#link);
  }

  /**
   * Starts on another position, which inherits nothing from the last, and brings its best move into view.
   * @param {Draft} draft
   */
  open(draft) {
    this.#keepForUndo();
    this.#restore(draft, "page");
  }

  undo() {
    const draft = this.earlier.pop();
    if (draft) this.#restore(draft);
  }

  /**
   * Reports whether a paste into the text box replaces the position. One line that replaces selected text does not.
   * @param {string} text
   */
  pasteReplacesAll(text) {
    const { selectionStart, selectionEnd, value } = this.#text;
    const selected = selectionEnd - selectionStart;
    return selected === 0 || selected === value.length || text.trim().includes("\n");
  }

  /**
   * Changes the position, and leaves the cursor and the view where they are.
   * @param {Position} position
   * @param {Picture | null} [picture]
   */
  #edit(position, picture = this.draft.picture) {
    const draft = { text: positionText(position), position, picture };
    if (draft.text !== this.draft.text || picture !== this.draft.picture) this.#keepForUndo();
    this.#restore(draft);
  }

  #keepForUndo() {
    if (this.draft.text) this.earlier.push(this.draft);
  }

  /**
   * @param {Draft} draft
   * @param {import("./grid.js").Scrolling} [follow] how to bring the best move into view, if at all
   */
  #restore(draft, follow) {
    this.draft = { ...draft, position: null };
    this.typing = false;
    this.#text.value = draft.text;
    if (draft.position) this.#show(draft.position, null);
    else this.#form.size.mines.value = draft.help?.mines ?? "";
    this.#analyzeSoon(follow);
  }

  /**
   * Returns what a key does, if anything.
   * @param {string} key
   */
  binding(key) {
    const { x, y } = this.grid.cursor;
    if (key === " " || key === "Enter") return () => this.#toggle(x, y, this.#brush);
    if (key === "u") return () => this.undo();
    if (key === "Delete") return () => this.#put([`${x},${y}`], "H");
    if (key === "Backspace") return () => this.#backspace();
    if (key.length === 1 && SQUARES.includes(key.toUpperCase())) return () => this.#type(key.toUpperCase());
    return this.grid.steering(key);
  }

  /**
   * Draws a square and moves on, so that the rows can be typed straight in.
   * @param {string} square
   */
  #type(square) {
    this.#put([`${this.grid.cursor.x},${this.grid.cursor.y}`], square);
    this.#cursorAfterTyping = this.grid.step(1) ? this.grid.cursor : null;
  }

  /** Removes the square that was typed last. On a cell that was chosen some other way, it clears that cell first. */
  #backspace() {
    const { cursor } = this.grid;
    if (cursor === this.#cursorAfterTyping || this.draft.position?.rows[cursor.y][cursor.x] === "H") this.grid.step(-1);
    this.#put([`${this.grid.cursor.x},${this.grid.cursor.y}`], "H");
  }

  /** @type {(x: number, y: number, square: string) => void} */
  #toggle = (x, y, square) => {
    const { position, picture } = this.draft;
    const confirms = picture?.questions.some(({ cells }) => cells.includes(`${x},${y}`));
    this.#put([`${x},${y}`], position?.rows[y][x] === square && !confirms ? "H" : square);
  };

  /** @type {(cells: string[], square: string) => void} */
  #put = (cells, square) => {
    const { position, picture } = this.draft;
    if (position) this.#edit(withSquares(position, cells, square), picture && settle(picture, cells));
  };

  /** Follows the form's fields. The reader may be on the way to the next one, so a fault must not take the keyboard. */
  #followForm() {
    const { position, help } = this.draft;
    if (!position) return this.#restore({ ...this.draft, help: { ...help, mines: this.#form.size.mines.value } }, "frame");
    const fault = this.#form.size.fault(0);
    if (!fault) return this.#edit(this.#form.applyTo(position));
    this.#withdraw();
    this.#advise(panel("Analysis", `Check the ${fault.name} field`, "warn", fault.validationMessage));
  }

  /** Drops any analysis that is waiting or under way. */
  #withdraw() {
    this.#edits++;
    this.#analyst.cancel();
    this.#estimator.cancel();
    this.#setLink("");
  }

  /**
   * Does some work after a pause, unless another change comes first.
   * @param {number} pause
   * @param {() => unknown} work
   */
  #afterPause(pause, work) {
    this.#withdraw();
    const edit = this.#edits;
    track(sleep(pause).then(() => edit === this.#edits && work()));
  }

  /** @param {import("./grid.js").Scrolling} [follow] */
  #analyzeSoon(follow, pause = 0) {
    keepingFocus(() => {
      this.#card.show(this.draft.picture ?? null);
      byId("editor-undo", HTMLButtonElement).disabled = this.earlier.length === 0;
    });
    this.#afterPause(pause, () => this.#analyze(follow).catch((error) => this.#showRefusal(error)));
  }

  /** @param {import("./grid.js").Scrolling} [follow] */
  async #analyze(follow) {
    if (this.#askQuestion()) return;
    const { text, help } = this.draft;
    const options = Object.fromEntries(Object.entries(help ?? {}).filter(([, value]) => value));
    this.#advise(panel("Analysis", "Thinking…", "muted"));
    // The odds come at once; the search for the best move can take longer.
    let analysis = await this.#analyst.ask(text, { ...options, odds_only: "true" });
    if (!analysis) return;
    if (text.startsWith("?analysis=")) this.draft.text = this.#text.value = positionText(analysis); // a link's code cannot be edited
    this.#show(positionOf(analysis), analysis);
    if (this.#askQuestion()) return;
    this.#setLink(analysis.link);
    this.share();
    if (!analysis.impossible) analysis = await this.#analyst.ask(text, options);
    if (!analysis) return;
    this.#show(positionOf(analysis), analysis);
    this.#showAdvice(analysis);
    if (analysis.impossible) return;
    if (analysis.best && follow) this.grid.scrollTo([analysis.best.x, analysis.best.y], follow);
    if (this.draft.picture) track(this.#card.showAnswer(this.draft.picture, analysis));
    this.#estimator.refine({ position: text, options, analysis, show: (refined) => this.#showAdvice(refined) });
  }

  /** Asks the picture's next question in place of any advice, and reports whether there was one. */
  #askQuestion() {
    const { position, picture } = this.draft;
    if (!position || !picture?.questions.length) return false;
    this.#advise(questionPanel(picture.questions, this.#put));
    this.share();
    return true;
  }

  /**
   * Says why there is no analysis. If the text can be read in several ways, it offers a button for each.
   * @param {unknown} error
   */
  #showRefusal(error) {
    const { text, position, help } = this.draft;
    this.share();
    byId("editor-board").classList.toggle("unread", !position);
    const choices = (error instanceof Refusal ? error.readings : []).map(({ value, words }) => {
      const read_as = [help?.read_as, value].filter(Boolean).join(",");
      return button(sentence(words), () => this.open({ text, help: { ...help, read_as } }), value);
    });
    if (choices.length > 0) this.#advise(panel("Analysis", "Which is meant?", "warn", explain(error), ...choices));
    else this.#advise(panel("Analysis", position ? "No answer" : "Cannot read the text", "bad", explain(error)));
  }

  /** @param {string} link */
  #setLink(link) {
    this.#link = link;
    byId("copy-link", HTMLButtonElement).disabled = !link;
  }

  /** @param {Analysis} analysis */
  #showAdvice(analysis) {
    this.#advise(analysisPanel("Analysis", analysis));
  }

  /** @param {HTMLElement[]} parts */
  #advise(parts) {
    keepingFocus(() => byId("editor-advice").replaceChildren(...parts));
  }

  /**
   * @param {Position} position
   * @param {Analysis | null} analysis
   */
  #show(position, analysis) {
    const { rows, open_edges = [] } = position;
    if (!this.draft.position) this.#form.show(position); // later answers must not overwrite what is being typed there
    this.draft.position = position;
    if (this.draft.picture && this.draft.picture.board !== `${rows[0].length}x${rows.length}`) this.#card.show((this.draft.picture = null));
    const doubtful = new Set(this.draft.picture?.questions[0]?.cells);
    const look = analysisLook(doubtful.size > 0 ? null : analysis, true);
    showLegend(byId("editor-legend"), analysis);
    this.grid.draw(rows, (square, x, y) => (doubtful.has(`${x},${y}`) ? { square, mark: "doubtful" } : look(square, x, y)));
    byId("editor-board").classList.remove("unread");
    byId("editor-board").dataset.open = open_edges.join(" ");
  }
}
