// The game: it sends the player's moves to the server and shows what comes back.
import { oddsLegend } from "../../board.js";
import { byId } from "../../dom.js";
import { analysisMarks, analysisPanel, gamePanel, panel } from "./advice.js";
import { Analyst, notify, request, track } from "./api.js";
import { Grid } from "./grid.js";
import { SizeFields, parseSize, positionText } from "./position.js";

/** @typedef {import("./api.js").GameView} GameView */

/** The pause after each of the solver's steps, in milliseconds. A guess gets time to be read. */
const SOLVER_PAUSE = { certain: 70, guess: 600 };

const STATE_LOOKS = { playing: ["Playing", ""], won: ["Won", "good"], lost: ["Lost", "bad"] };

export class GameScreen {
  /** @type {import("./api.js").Analysis | null} */
  #analysis = null;
  #analyst = new Analyst();
  /** Commands go to the server one at a time, in the order of the clicks. */
  #queue = Promise.resolve();
  /** @type {object | null} identifies the solver's run, while there is one */
  #run = null;
  #hinting = false;
  #showOdds = sessionStorage.getItem("odds") === "true";
  #flagMode = false;
  #rule = byId("rule", HTMLSelectElement);
  #fields;

  /**
   * @param {GameView} view
   * @param {import("./position.js").Limits} limits
   * @param {string} rule the first-click rule of the command line
   */
  constructor(view, limits, rule) {
    this.view = view;
    this.#fields = new SizeFields("game", limits);
    this.grid = new Grid(
      byId("game-board", HTMLTableElement),
      (x, y) => (this.#flagMode && !this.#isOpen(x, y) ? this.#flag(x, y) : this.#open(x, y)),
      (x, y) => this.#flag(x, y),
    );
    byId("game-legend").append(oddsLegend());
    this.#listen();
    this.#fields.write(view.board);
    this.#rule.value = view.first_click === "none" ? rule : view.first_click; // a board from a file has no rule to pass on
    this.show(view);
  }

  #listen() {
    // A middle click chords, so it must not start the browser's scrolling.
    byId("game-board").addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
    byId("game-board").addEventListener("auxclick", (event) => {
      if (event.button === 1 && this.grid.pointAt(event)) this.#play("chord", this.grid.cursor.x, this.grid.cursor.y);
    });
    byId("undo").addEventListener("click", () => this.#command({ action: "undo" }));
    byId("resume").addEventListener("click", () => this.#command({ action: "resume" }));
    byId("solve").addEventListener("click", () => (this.#run ? this.stop() : track(this.#solve())));
    byId("hint").addEventListener("click", () => this.#hint());
    byId("odds").addEventListener("click", () => {
      this.#showOdds = !this.#showOdds;
      sessionStorage.setItem("odds", String(this.#showOdds));
      this.#refresh();
    });
    byId("flag-mode").addEventListener("click", () => {
      this.#flagMode = !this.#flagMode;
      this.#draw();
    });
    const form = byId("new-game", HTMLFormElement);
    form.noValidate = true; // the limits depend on the other fields, so they are checked when read
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#deal();
    });
    for (const preset of this.#presets()) {
      preset.addEventListener("click", () => {
        this.#fields.write(preset.value);
        this.#deal();
      });
    }
  }

  #presets() {
    return /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(".presets button"));
  }

  /**
   * Returns what a key does, if anything.
   * @param {string} key
   */
  binding(key) {
    const { x, y } = this.grid.cursor;
    const button = { u: "undo", o: "odds", h: "hint", s: "solve", n: "deal" }[key];
    if (button) return () => byId(button).click();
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

  #deal() {
    const board = this.#fields.read(this.#rule.value === "opening" ? 4 : 1);
    if (board) this.#command({ action: "new", board, first_click: this.#rule.value });
  }

  /**
   * Carries out a command of the player's, who thereby takes over from the solver.
   * @param {{action: string, [key: string]: unknown}} command
   */
  #command(command) {
    this.stop();
    track(this.#send(command));
  }

  /** @param {{action: string}} command */
  #send(command) {
    return this.inTurn(async () => {
      if (command.action === "undo" && !this.view.can_undo) return; // pressed faster than the answers came
      notify("");
      try {
        this.show(await (await request("/api/game", JSON.stringify({ ...command, revision: this.view.revision }))).json());
      } catch (error) {
        await this.catchUp(); // another tab may have moved
        throw error;
      }
    });
  }

  /**
   * Does some work after the commands already given.
   * @param {() => Promise<void>} work
   */
  inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Shows the server's game, if it is not the one shown. */
  async catchUp() {
    const view = await (await request("/api/game")).json();
    if (JSON.stringify(view) !== JSON.stringify(this.view)) this.show(view);
  }

  async #solve() {
    const run = (this.#run = {});
    this.#drawControls();
    try {
      while (this.#run === run) {
        await this.#send({ action: "solve" });
        if (this.view.state !== "playing") break;
        const pause = this.view.last?.kind === "guess" ? SOLVER_PAUSE.guess : SOLVER_PAUSE.certain;
        await new Promise((wake) => setTimeout(wake, pause));
      }
    } finally {
      if (this.#run === run) this.stop();
    }
  }

  /** Stops the solver after its current step. */
  stop() {
    if (!this.#run) return;
    this.#run = null;
    this.#draw();
  }

  #hint() {
    this.stop();
    track(this.inTurn(async () => {
      this.#hinting = this.view.state === "playing";
      this.#refresh();
    }));
  }

  /** @param {GameView} view */
  show(view) {
    if (view.board !== this.view.board) this.#fields.write(view.board);
    this.view = view;
    this.#hinting = false;
    this.#analyst.cancel();
    this.#refresh();
    if (view.last && view.last.kind !== "certain") this.grid.reveal(view.last.cell); // certain moves come too fast to follow
  }

  /** Draws the game, and again with whatever analysis is wanted. The old odds stay, faded, to spare a flicker. */
  #refresh() {
    const wanted = this.view.state === "playing" && (this.#showOdds || this.#hinting);
    const old = wanted && this.#analysis?.board === this.view.board ? this.#analysis : null;
    this.#analysis = old && { ...old, best: null, candidates: [] };
    byId("game-board").classList.toggle("stale", wanted);
    this.#draw();
    if (wanted) track(this.#analyze());
  }

  async #analyze() {
    const options = { first_click: this.view.first_click, ignore_flags: "true", odds_only: String(!this.#hinting) };
    try {
      const analysis = await this.#analyst.ask(positionText(this.view), options);
      if (!analysis) return;
      this.#analysis = analysis;
    } catch (error) {
      this.#analysis = null;
      this.#hinting = false;
      this.#draw();
      throw error;
    }
    byId("game-board").classList.remove("stale");
    this.#draw();
    const best = this.#analysis.best;
    if (best) this.grid.reveal([best.x, best.y]);
  }

  #draw() {
    this.#drawBoard();
    this.#drawControls();
    byId("game-advice").replaceChildren(...this.#advice());
  }

  #advice() {
    if (!this.#hinting) return gamePanel(this.view, this.#analysis);
    const best = this.#analysis?.best;
    if (!this.#analysis || !best) return panel("Hint", "Thinking…", "muted");
    const warnings = this.view.rows[best.y][best.x] === "F" ? ["take your flag off it first"] : [];
    return analysisPanel("Hint", { ...this.#analysis, warnings });
  }

  #drawBoard() {
    const { rows, state, mines, exploded, last } = this.view;
    const mined = new Set(mines?.map(String));
    const marks = analysisMarks(this.#analysis);
    if (last && state !== "won" && !this.#hinting) {
      for (const cell of last.numbers ?? []) marks.set(String(cell), "proof");
      marks.set(String(last.cell), "move");
    }
    const odds = this.#showOdds ? this.#analysis?.mine_probability : undefined;
    this.grid.draw(rows, (square, x, y) => {
      const cell = `${x},${y}`;
      if (cell === String(exploded)) square = "X";
      else if (square === "H" && mined.has(cell)) square = state === "won" ? "F" : "M";
      else if (square === "F" && mines && !mined.has(cell)) square = "W";
      return { square, odds: odds?.[y][x], mark: marks.get(cell) };
    });
    byId("game-board").classList.toggle("playing", state === "playing");
    byId("game-legend").hidden = !odds;
  }

  #drawControls() {
    const { board, state, open, flags, can_undo, can_resume } = this.view;
    const { width, height, mines } = parseSize(board);
    const [textContent, className] = STATE_LOOKS[state];
    Object.assign(byId("state"), { textContent, className });
    byId("mines-left").textContent = String(state === "won" ? 0 : mines - flags);
    byId("cleared").textContent = `${state === "won" ? 100 : Math.floor((100 * open) / (width * height - mines))}%`;
    byId("solve").textContent = this.#run ? "Stop" : "Solver, go on";
    byId("odds").ariaPressed = String(this.#showOdds);
    byId("flag-mode").ariaPressed = String(this.#flagMode);
    byId("resume").hidden = !can_resume;
    byId("undo", HTMLButtonElement).disabled = !can_undo;
    for (const id of ["hint", "solve"]) byId(id, HTMLButtonElement).disabled = state !== "playing";
    for (const preset of this.#presets()) preset.ariaPressed = String(preset.value === board);
  }
}
