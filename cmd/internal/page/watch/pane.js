// Draws one game: its board, and the panel that explains the move.
import { Board, oddsLegend } from "../board.js";
import { element, percent } from "../dom.js";

/** @type {Record<string, [label: string, tone: string]>} */
const KIND_BADGES = {
  first: ["First click", "muted"],
  certain: ["Certain", "good"],
  guess: ["Guess", "warn"],
  blunder: ["Blunder", "bad"],
  won: ["Won", "good"],
  lost: ["Lost", "bad"],
  unfinished: ["Unfinished", "muted"],
};

/** A board with a longer side scrolls, and keeps its cells readable. */
const LARGE_SIDE = 40;

/** The columns of the table of rivals after the cell, each with its meaning. */
const RIVAL_COLUMNS = [
  ["Safe", "The chance that the cell is safe"],
  ["Progress", "The chance that it is safe and proves another cell safe"],
  ["Score", "The solver's own rating, by which the candidates are sorted"],
  ["Wins", "The chance of winning: exact under best play, or with ± an estimate and its 95% interval"],
];

/**
 * @param {string} label
 * @param {...(Node | string)} figure
 */
function statistic(label, ...figure) {
  return element("div", "", element("dt", "", label), element("dd", "", ...figure));
}

/** A board and its panel. */
export class Pane {
  /**
   * @param {import("./game.js").Game} game
   * @param {number} height
   * @param {number} side 0, or 1 for the second of two games
   * @param {(step: number) => string} linkTo
   */
  constructor(game, height, side, linkTo) {
    this.game = game;
    const table = element("table");
    table.ariaLabel = `The board of ${game.data.player}`;
    this.board = new Board(table, game.width, height);
    this.window = element("div", "board-frame", table);
    this.window.style.setProperty("--rows", String(height));
    this.table = element("section", `card table side${side}`, this.nameplate(), this.window, oddsLegend());
    this.table.classList.toggle("large", Math.max(game.width, height) > LARGE_SIDE);
    this.thoughts = element("div", "stack");
    this.panel = element("section", `card panel side${side}`, this.nameplate(), this.thoughts);
    this.story = element("div", `story side${side}`);
    /** @type {Map<number, HTMLElement>} the link to each guess, by its frame */
    this.links = new Map();
    this.listGuesses("blunder", "blunders", linkTo);
    this.listGuesses("guess", "guesses", linkTo);
  }

  nameplate() {
    return element("h2", "player", this.game.data.player);
  }

  /**
   * @param {number} frame
   * @param {boolean} withOdds
   */
  draw(frame, withOdds) {
    const { game } = this;
    const move = game.data.frames[frame];
    const odds = withOdds ? game.odds(frame) : null;
    /** @type {Map<number, string>} */
    const marks = new Map();
    for (const [cell] of move.rivals ?? []) marks.set(Number(cell), "rival");
    for (const cell of move.numbers ?? []) marks.set(cell, "proof");
    marks.set(move.cell, "move");
    this.board.draw((cell) => ({
      square: game.square(frame, cell),
      odds: this.riskOf(cell, move, odds, marks.has(cell)),
      mark: marks.get(cell),
    }));
    this.table.classList.toggle("with-odds", odds !== null);
    this.bringIntoSight(game.data.frames[Math.max(0, Math.min(frame, game.end - 1))].cell);
    this.story.replaceChildren(...this.tell(frame));
    this.thoughts.replaceChildren(this.figures(frame));
    if (move.rivals) this.thoughts.append(this.rivals(move.rivals, move.cell));
    if (odds) this.thoughts.append(this.oddsNote(odds.elsewhere, move.estimate));
    for (const [at, link] of this.links) link.ariaCurrent = String(at === frame);
  }

  /**
   * Adds to the panel a count of the game's blunders, or of its other guesses, and a link to each.
   * @param {"blunder" | "guess"} kind
   * @param {string} plural
   * @param {(step: number) => string} linkTo
   */
  listGuesses(kind, plural, linkTo) {
    const { guesses, frames, steps } = this.game.data;
    const listed = guesses.filter(({ frame }) => (frames[frame].kind === "blunder") === (kind === "blunder"));
    if (listed.length === 0) return;
    const links = listed.map(({ frame, safety }) => {
      const link = element("a", frames[frame + 1].kind === "lost" ? "fatal" : "",
        element("small", "", `move ${frame + 1}`), " ", safety);
      this.links.set(frame, link);
      return Object.assign(link, { href: linkTo(steps.lastIndexOf(frame)), title: this.game.headline(frame) });
    });
    const heading = listed.length === 1 ? `1 ${kind}, and how safe it was` : `${listed.length} ${plural}, and how safe each was`;
    this.panel.append(element("nav", `guesses of-${kind}`, element("p", kind === "blunder" ? "bad" : "muted", heading), element("div", "", ...links)));
  }

  /**
   * Returns the risk to show on a cell. A marked cell gets its own even if it touches no number.
   * @param {number} cell
   * @param {import("./game.js").Frame} move
   * @param {ReturnType<import("./game.js").Game["odds"]>} odds
   * @param {boolean} marked
   */
  riskOf(cell, move, odds, marked) {
    if (cell === move.cell && move.kind === "certain") return 0;
    return odds && (odds.at(cell) ?? (marked ? odds.elsewhere : null));
  }

  /**
   * Scrolls a large board, and never the page.
   * @param {number} cell
   */
  bringIntoSight(cell) {
    const frame = this.window;
    if (cell < 0 || (frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight)) return;
    const outer = frame.getBoundingClientRect(), inner = this.board.cells[cell].getBoundingClientRect();
    const margin = 2 * inner.width; // the numbers around a move matter too
    if (inner.left < outer.left + margin || inner.right > outer.right - margin) frame.scrollLeft += inner.left - outer.left - outer.width / 2;
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) frame.scrollTop += inner.top - outer.top - outer.height / 2;
  }

  /** @param {number} frame */
  figures(frame) {
    const { game } = this;
    const move = statistic("Move", String(Math.min(frame + 1, game.end)), element("small", "", ` / ${game.end}`));
    const survival = statistic("Survival so far", percent(game.survival[frame]));
    survival.title = "The chance of having survived the guesses before this move";
    return element("dl", "stats", move, statistic("Cleared", percent(game.cleared(frame), 0)), survival);
  }

  /** @param {number} frame */
  tell(frame) {
    const { kind, reason, stakes = "" } = this.game.data.frames[frame];
    const [label, tone] = KIND_BADGES[kind];
    return [
      element("div", "row", this.nameplate(), element("span", `badge ${tone}`, label)),
      element("p", "headline", this.game.headline(frame)),
      element("p", "stakes", stakes),
      element("p", "reason", reason),
    ];
  }

  /**
   * @param {string[][]} rivals
   * @param {number} played
   */
  rivals(rivals, played) {
    const known = [1, 2, 3, 4].filter((column) => rivals.some((rival) => rival[column]));
    const headings = known.map((column) => {
      const [label, title] = RIVAL_COLUMNS[column - 1];
      return Object.assign(element("th", "", label), { title });
    });
    const rows = rivals.map((rival) => {
      const cell = Number(rival[0]);
      const row = element("tr", cell === played ? "played" : "",
        element("td", "", this.game.name(cell)), ...known.map((column) => element("td", "", rival[column])));
      row.onpointerenter = () => this.board.cells[cell].classList.add("pointed");
      row.onpointerleave = () => this.board.cells[cell].classList.remove("pointed");
      return row;
    });
    return element("table", "data rivals", element("caption", "muted", "Candidates"),
      element("thead", "", element("tr", "", element("th", "", "Cell"), ...headings)), element("tbody", "", ...rows));
  }

  /**
   * @param {number | null} elsewhere
   * @param {boolean | undefined} estimate
   */
  oddsNote(elsewhere, estimate) {
    const note = element("p", "note muted", `Shaded cells show their ${estimate ? "estimated" : "exact"} chance of a mine, in percent.`);
    if (elsewhere !== null) note.append(` A cell that touches no number has ${percent(elsewhere)}.`);
    return note;
  }
}
