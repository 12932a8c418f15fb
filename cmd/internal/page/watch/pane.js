// Draws one game: its board, and the panel that explains the move.
import { oddsLegend } from "../board.js";
import { element, percent } from "../dom.js";
import { offerPractice } from "./practice.js";
import { Table } from "./table.js";
import { REMARKS } from "./timeline.js";

/** @type {Record<string, [label: string, tone: string]>} */
const KIND_BADGES = {
  first: ["First click", "muted"],
  certain: ["Certain", "good"],
  guess: ["Guess", "warn"],
  blunder: ["Blunder", "bad"],
  known: ["Mines in view", "muted"],
  flag: ["Flag", "muted"],
  wasted: ["Wasted", "warn"],
  won: ["Won", "good"],
  lost: ["Lost", "bad"],
  unfinished: ["Unfinished", "muted"],
};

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
    this.table = new Table(game, height, side, oddsLegend());
    this.thoughts = element("div", "stack");
    this.frame = 0;
    const practise = Object.assign(element("button", "practise", "Practise from here"), { type: "button", hidden: game.end === 0 });
    practise.onclick = () => offerPractice(game, Math.min(this.frame, game.end - 1));
    this.panel = element("section", `card panel side${side}`, this.nameplate(), this.thoughts, practise);
    this.story = element("div", `story side${side}`);
    /** @type {[frame: number, link: HTMLElement][]} */
    this.links = [];
    this.linkTo = linkTo;
    this.listGuesses("blunder", "blunders");
    this.listGuesses("guess", "guesses");
    this.listRemarks();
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
    this.frame = frame;
    const move = game.data.frames[frame];
    const odds = withOdds ? game.odds(frame) : null;
    /** @type {Map<number, string>} */
    const marks = new Map();
    for (const [cell] of move.rivals ?? []) marks.set(Number(cell), "rival");
    for (const cell of move.numbers ?? []) marks.set(cell, "proof");
    for (const [cell, mark] of game.clickMarks(frame)) marks.set(cell, mark);
    for (const { frame: at, kind } of frame === game.end ? game.data.remarks : []) {
      if (kind !== "pause") marks.set(game.data.frames[at].cell, kind);
    }
    this.table.board.draw((cell) => ({
      square: game.square(frame, cell),
      odds: this.riskOf(cell, move, odds, marks.has(cell)),
      mark: marks.get(cell),
    }));
    this.table.card.classList.toggle("with-odds", odds !== null);
    this.table.follow(frame);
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
   */
  listGuesses(kind, plural) {
    const { guesses, frames } = this.game.data;
    const listed = guesses.filter(({ frame }) => (frames[frame].kind === "blunder") === (kind === "blunder"));
    const heading = listed.length === 1 ? `1 ${kind}, and how safe it was` : `${listed.length} ${plural}, and how safe each was`;
    this.addList(kind, heading, listed.map(({ frame, safety }) => ({ frame, label: safety })));
  }

  /** Adds to the panel the wasted clicks, the flags never used and the longest pauses, and then the game's figures. */
  listRemarks() {
    const { remarks, figures } = this.game.data;
    for (const [kind, [one, several]] of Object.entries(REMARKS)) {
      const listed = remarks.filter((remark) => remark.kind === kind);
      this.addList(kind, `${listed.length} ${listed.length === 1 ? one : several}`, listed);
    }
    const rows = figures.map(({ name, value }) => element("tr", "", element("td", "", name), element("td", "", value)));
    this.panel.append(element("details", "figures", element("summary", "", "The game's figures"), element("table", "data", ...rows)));
  }

  /**
   * Adds to the panel a link to each of some moves, if there are any.
   * @param {string} kind
   * @param {string} heading
   * @param {{frame: number, label: string}[]} moves
   */
  addList(kind, heading, moves) {
    const { game } = this;
    if (moves.length === 0) return;
    const links = moves.map(({ frame, label }) => {
      const link = element("a", game.data.frames[frame + 1].kind === "lost" ? "fatal" : "", element("small", "", `move ${frame + 1}`), " ", label);
      this.links.push([frame, link]);
      return Object.assign(link, { href: this.linkTo(game.stepOf(frame)), title: game.headline(frame) });
    });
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

  /** @param {number} frame */
  figures(frame) {
    const { game } = this;
    const move = statistic("Move", String(Math.min(frame + 1, game.end)), element("small", "", ` / ${game.end}`));
    const { seconds } = game.data.frames[Math.max(0, Math.min(frame, game.end - 1))];
    const time = seconds === undefined ? "" : statistic("Time", seconds.toFixed(1), element("small", "", " s"));
    const survival = statistic("Survival", percent(game.survival[frame]));
    survival.title = "The chance of having survived the guesses before this move";
    return element("dl", "stats", move, time, statistic("Cleared", percent(game.cleared(frame), 0)), survival);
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
      ...this.game.data.remarks.filter((remark) => remark.frame === frame).map(({ text }) => element("p", "remark warn", text)),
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
      row.onpointerenter = () => this.table.board.cells[cell].classList.add("pointed");
      row.onpointerleave = () => this.table.board.cells[cell].classList.remove("pointed");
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
