// The game: it sends the player's moves to the session and shows what comes back.
import { byId } from "../../dom.js";
import { analysisLook, analysisPanel, cheapestPanel, gamePanel, panel, showLegend } from "./advice.js";
import { Analyst, request } from "./api.js";
import { Clock } from "./clock.js";
import { keepingFocus } from "./controls.js";
import { DealingForm, clearedShare } from "./dealing.js";
import { Grid } from "./grid.js";
import { BoardMaking } from "./making.js";
import { parseSize, positionText } from "./position.js";
import { Estimator } from "./rollouts.js";
import { SharedGame } from "./sharedgame.js";
import { notify, sleep, track } from "./status.js";
import { Stored } from "./storage.js";

/** @typedef {import("./api.js").GameView} GameView */
/** @typedef {import("./sharedgame.js").Command} Command */

/** The pause after each of the solver's steps, in milliseconds. A guess gets time to be read. */
const SOLVER_PAUSE = { certain: 70, guess: 600 };

const STATE_LOOKS = { playing: ["Playing", ""], won: ["Won", "good"], lost: ["Lost", "bad"] };

/**
 * Reports whether the cells that an analysis calls safe are still so. They are not once a number is gone, or once the
 * first click, which the rule made safe anywhere, has been spent.
 * @param {import("./api.js").Analysis} analysis
 * @param {GameView} view
 */
function proofsHold(analysis, { board, rows, open }) {
  if (analysis.board !== board || (analysis.opening_probability && open > 0)) return false;
  return analysis.rows.every((row, y) => [...row].every((square, x) => !/\d/.test(square) || square === rows[y][x]));
}

/**
 * Returns all of a game that a hint depends on, as one text. Flags are no part of it.
 * @param {GameView} view
 */
function openNumbers(view) {
  return positionText(view).replaceAll("F", "H");
}

/** @type {(command: Command) => boolean} */
const isMove = ({ action, cell }) => cell !== undefined || action === "solve";

export class GameScreen {
  /** @type {import("./api.js").Analysis | null} */
  #analysis = null;
  #analyst = new Analyst();
  #estimator = new Estimator(byId("game-advice"));
  /** @type {Promise<unknown>} settles once the analysis that was last asked for is shown */
  #analyzed = Promise.resolve();
  #clock = new Clock(byId("clock"));
  /** @type {AbortController | null} stops the solver's run, while there is one */
  #run = null;
  /** @type {"best" | "cheapest" | null} the hint that is wanted */
  #hinting = null;
  /** @type {{numbers: string, hint: object} | null} the hint as it was last shown, which the verdict on a loss must use */
  #lastHint = null;
  /** @type {BoardMaking | null} */
  #making = null;
  /** @type {import("./advice.js").Figure[]} */
  #figures = [];
  #figuring = new AbortController();
  #oddsChoice = new Stored("sessionStorage", "sapper-odds");
  #showOdds = this.#oddsChoice.read() === "true";
  #flagMode = false;
  #dealing;

  /**
   * @param {GameView} view
   * @param {import("./position.js").Limits} limits
   * @param {string} rule the first-click rule of the command line
   */
  constructor(view, limits, rule) {
    this.shared = new SharedGame(view, (command) => this.#show(command));
    this.#dealing = new DealingForm(view, limits, rule, (command) => {
      this.#command(command);
      this.grid.focus(this.grid.cursor.x, this.grid.cursor.y);
    });
    this.grid = new Grid(
      byId("game-board", HTMLTableElement),
      (x, y) => (this.#flagMode && !this.#isOpen(x, y) ? this.#flag(x, y) : this.#open(x, y)),
      (x, y) => this.#flag(x, y),
    );
    this.#listen();
    this.#show();
  }

  get #awaitsBoard() {
    return this.view.no_guess !== undefined && this.view.open === 0;
  }

  get view() {
    return this.shared.view;
  }

  #listen() {
    // A middle click chords, so it must not start the browser's scrolling.
    byId("game-board").addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
    byId("game-board").addEventListener("auxclick", (event) => {
      if (event.button === 1 && this.grid.pointAt(event)) this.#play("chord", this.grid.cursor.x, this.grid.cursor.y);
    });
    byId("undo").addEventListener("click", () => this.#command({ action: "undo" }));
    byId("solve").addEventListener("click", () => (this.#run || this.#making ? this.stop() : track(this.#solve())));
    byId("hint").addEventListener("click", () => this.#hint("best"));
    byId("cheapest").addEventListener("click", () => this.#hint("cheapest"));
    byId("odds").addEventListener("click", () => {
      this.#showOdds = !this.#showOdds;
      this.#oddsChoice.write(String(this.#showOdds));
      this.#refresh();
    });
    byId("flag-mode").addEventListener("click", () => {
      this.#flagMode = !this.#flagMode;
      this.#draw();
    });
  }

  /**
   * Returns what a key does, if anything.
   * @param {string} key
   */
  binding(key) {
    const { x, y } = this.grid.cursor;
    const id = { u: "undo", o: "odds", h: "hint", c: "cheapest", s: "solve", n: "deal" }[key];
    if (id) return () => byId(id).click();
    if (key === "Escape") return () => this.stop();
    const act = { " ": this.#open, Enter: this.#open, f: this.#flag }[key];
    if (!act) return this.grid.steering(key);
    return () => {
      this.grid.focus(x, y);
      act(x, y);
    };
  }

  /** @type {(x: number, y: number) => boolean} */
  #isOpen = (x, y) => /\d/.test(this.view.rows[y][x]);

  /** @type {import("./grid.js").CellHandler} */
  #open = (x, y) => this.#play(this.#isOpen(x, y) ? "chord" : "open", x, y);

  /** @type {import("./grid.js").CellHandler} */
  #flag = (x, y) => this.#play("flag", x, y);

  /** @type {(action: string, x: number, y: number) => void} */
  #play = (action, x, y) => {
    if (this.view.state === "playing") this.#command({ action, cell: [x, y] });
  };

  /**
   * Carries out a command of the player's, who thereby takes over from the solver.
   * @param {Command} command
   */
  #command(command) {
    // A click that follows hard on the first one waits for the board. Any other command gives that board up.
    if (command.cell) this.#stopSolver();
    else this.stop();
    const makesBoard = command.action === "open" && this.#awaitsBoard && !this.#making;
    track(makesBoard ? this.#makeBoard(command) : this.#send(command));
  }

  /**
   * Sends a command that may have to make a board that needs no guess.
   * @param {Command} firstClick
   * @param {AbortController} stopper
   */
  async #makeBoard(firstClick, stopper = new AbortController()) {
    const dealRepaired = this.view.no_guess === "uniform" ? () => track(this.#dealRepaired(firstClick)) : null;
    const making = (this.#making = new BoardMaking(stopper, () => this.#draw(), dealRepaired));
    this.#draw();
    try {
      await this.#send(firstClick, stopper.signal);
    } finally {
      making.end();
      this.#making = null;
      this.#draw();
    }
  }

  /** @param {Command} firstClick */
  async #dealRepaired(firstClick) {
    this.stop();
    await this.#send({ action: "new", no_guess_kind: "repaired" });
    if (firstClick.cell) this.#command(firstClick);
  }

  /**
   * @param {Command} command
   * @param {AbortSignal} [signal] withdraws the command, unless it is already carried out
   */
  #send(command, signal) {
    const time = isMove(command) ? this.#clock.seconds : undefined;
    return this.shared.send(() => {
      if (command.action === "undo" && !this.view.can_undo) return null; // pressed faster than the answers came
      notify("");
      this.#estimator.cancel();
      const hint = command.cell && this.#lastHint?.numbers === openNumbers(this.view) ? this.#lastHint.hint : undefined;
      return { ...command, hint, time };
    }, signal);
  }

  async #solve() {
    const run = new AbortController();
    this.#run = run;
    this.#drawControls();
    try {
      for (let steps = 0; !run.signal.aborted; steps++) {
        const step = { action: "solve", new_run: steps === 0 };
        await (this.#awaitsBoard ? this.#makeBoard(step, run) : this.#send(step, run.signal));
        if (run.signal.aborted || this.view.state !== "playing") break;
        await this.#analyzed;
        await sleep(this.view.last?.kind === "guess" ? SOLVER_PAUSE.guess : SOLVER_PAUSE.certain);
      }
    } finally {
      if (this.#run === run) this.#stopSolver();
    }
  }

  /** Stops the solver, even in the middle of a step, and the making of a board. */
  stop() {
    this.#making?.stopper.abort();
    this.#stopSolver();
  }

  #stopSolver() {
    this.#run?.abort();
    this.#run = null;
    this.#drawControls();
  }

  /** @param {"best" | "cheapest"} kind */
  #hint(kind) {
    this.#stopSolver();
    track(this.shared.inTurn(async () => {
      await this.shared.catchUp();
      this.#hinting = this.view.state === "playing" ? kind : null;
      this.#refresh();
    }));
  }

  /** @param {Command} [command] what changed the game, if this tab did */
  #show(command) {
    const { view } = this;
    const underWay = view.state === "playing" && view.clicks > 0 && view.open > 0;
    this.#clock.set(underWay && command && isMove(command) ? this.#clock.seconds : view.seconds, underWay);
    keepingFocus(() => this.#dealing.show(view));
    this.#hinting = null;
    this.#analyst.cancel();
    this.#figuring.abort();
    this.#figures = [];
    if (view.state !== "playing") track(this.#workOutFigures());
    this.#refresh();
    if (view.last && view.last.kind !== "certain") this.#point(view.last.cell, "frame"); // certain moves come too fast to follow
  }

  /** Adds the player's figures to a game's result. They come apart, since finding the fewest clicks takes a search. */
  async #workOutFigures() {
    const { signal } = (this.#figuring = new AbortController());
    try {
      const { rows } = await request("/api/figures", await this.shared.save(), signal);
      if (signal.aborted) return;
      this.#figures = rows;
      this.#draw();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /**
   * Puts the cursor on a cell, and brings it into view.
   * @param {import("./api.js").Cell} cell
   * @param {import("./grid.js").Scrolling} scrolling
   */
  #point(cell, scrolling) {
    this.grid.moveTo(...cell);
    this.grid.scrollTo(cell, scrolling);
  }

  /** Draws the game, and again with whatever analysis is wanted. Until then the old odds stay, to spare a flicker. */
  #refresh() {
    this.#estimator.cancel();
    const wanted = this.view.state === "playing" && (this.#showOdds || this.#hinting);
    const old = wanted && this.#analysis && proofsHold(this.#analysis, this.view) ? this.#analysis : null;
    this.#analysis = old && { ...old, best: null, cheapest: undefined, candidates: [] };
    this.#draw();
    if (wanted) this.#analyzed = track(this.#analyze());
  }

  async #analyze() {
    const options = { odds_only: String(!this.#hinting), cheapest: String(this.#hinting === "cheapest") };
    try {
      const analysis = await this.#analyst.ask(positionText(this.view), options);
      if (!analysis) return;
      this.#analysis = analysis;
    } catch (error) {
      this.#analysis = null;
      this.#hinting = null;
      this.#draw();
      throw error;
    }
    const analysis = this.#analysis;
    this.#showAnalysis(analysis);
    const move = analysis.cheapest ?? analysis.best;
    if (!move) return;
    this.#point([move.x, move.y], "page");
    this.#estimator.refine({ position: positionText(this.view), options, analysis, show: (refined) => this.#showAnalysis(refined) });
  }

  /** @param {import("./api.js").Analysis} analysis */
  #showAnalysis(analysis) {
    const { best } = analysis;
    if (best && !analysis.cheapest) this.#lastHint = { numbers: openNumbers(this.view), hint: { cell: [best.x, best.y], reason: best.reason } };
    this.#analysis = analysis;
    this.#draw();
  }

  #draw() {
    this.#drawBoard();
    keepingFocus(() => {
      this.#drawControls();
      byId("game-advice").replaceChildren(...this.#advice());
    });
    const hasNews = this.#hinting || this.view.last || this.view.state !== "playing" || this.#making?.slow;
    byId("game-advice").classList.toggle("pinned", Boolean(hasNews));
  }

  #advice() {
    if (this.#making) return this.#making.panel;
    if (!this.#hinting) return gamePanel(this.view, this.#analysis, this.#figures);
    if (this.#analysis?.cheapest) return cheapestPanel(this.#analysis.cheapest);
    return this.#analysis?.best ? analysisPanel("Hint", this.#analysis) : panel("Hint", "Thinking…", "muted");
  }

  #drawBoard() {
    const { rows, state, mines, exploded, last } = this.view;
    const mined = new Set(mines?.map(String));
    /** @type {Map<string, string>} */
    const marks = new Map();
    if (last && state !== "won" && !this.#hinting) {
      for (const cell of last.numbers ?? []) marks.set(String(cell), "proof");
      for (const cell of last.wrong_flags ?? []) marks.set(String(cell), "conflict");
      marks.set(String(last.cell), "move");
    }
    const lookAt = analysisLook(this.#analysis, this.#showOdds);
    this.grid.draw(rows, (square, x, y) => {
      const cell = `${x},${y}`;
      if (cell === String(exploded)) square = "X";
      else if (square === "H" && mined.has(cell)) square = state === "won" ? "F" : "M";
      else if (square === "F" && mines && !mined.has(cell)) square = "W";
      const look = lookAt(square, x, y);
      return { ...look, mark: marks.get(cell) ?? look.mark };
    });
    byId("game-board").classList.toggle("playing", state === "playing");
    byId("game-legend").hidden = !this.#showOdds || !this.#analysis;
    showLegend(byId("game-legend"), this.#analysis);
  }

  #drawControls() {
    const { board, state, flags, can_undo, no_guess } = this.view;
    const { mines } = parseSize(board);
    const [textContent, className] = STATE_LOOKS[state];
    Object.assign(byId("state"), { textContent, className });
    byId("mines-left").textContent = String(state === "won" ? 0 : mines - flags);
    byId("cleared").textContent = state === "won" ? "100%" : clearedShare(this.view);
    byId("clicks").textContent = String(this.view.clicks);
    byId("no-guess-stat").hidden = !no_guess;
    byId("no-guess-kind").textContent = no_guess ?? "";
    byId("solve").textContent = this.#run || this.#making ? "Stop" : "Solver";
    byId("odds").ariaPressed = String(this.#showOdds);
    byId("flag-mode").ariaPressed = String(this.#flagMode);
    byId("undo", HTMLButtonElement).disabled = !can_undo;
    for (const id of ["hint", "cheapest", "solve"]) byId(id, HTMLButtonElement).disabled = state !== "playing";
  }
}
