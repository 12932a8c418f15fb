// Puts an analysis, or the end of a game, into words and marks.
import { oddsLegend } from "../../board.js";
import { element, percent } from "../../dom.js";
import { rolloutsPlayed } from "./rollouts.js";
import { sentence } from "./status.js";

/** @typedef {import("./api.js").Analysis} Analysis */
/** @typedef {{name: string, value: string}} Figure */

/**
 * Returns the parts of a side panel.
 * @param {string} topic
 * @param {string} headline
 * @param {string} tone a colour class of the theme
 * @param {...(string | HTMLElement)} details
 */
export function panel(topic, headline, tone, ...details) {
  const paragraphs = details.filter(Boolean).map((detail) => (typeof detail === "string" ? element("p", "", sentence(detail)) : detail));
  return [element("h2", "", topic), element("h3", tone, headline), ...paragraphs];
}

/**
 * @param {number | null} safety null for an estimate that is not fit to show
 * @param {boolean} exact
 */
function safetyText(safety, exact) {
  if (safety === null) return "a guess with no reliable odds";
  if (safety === 1) return "safe";
  return `${exact || safety === 0 ? "" : "an estimated "}${percent(safety)} safe`;
}

/** @typedef {import("./api.js").Candidate} Candidate */
/** @typedef {{name: string, title: string, text: (candidate: Candidate) => string | undefined}} Column */

/** @type {(chance: number | null) => string | undefined} */
const percentIfKnown = (chance) => (chance === null ? undefined : percent(chance));

/** @type {Column[]} */
const CHANCE_COLUMNS = [
  { name: "Safe", title: "The chance that the cell is safe", text: (c) => percentIfKnown(c.safety) },
  { name: "Progress", title: "The chance that it is safe and its number proves another cell safe", text: (c) => percentIfKnown(c.progress) },
];

/** @type {Column[]} what the guesses can be compared by; the table shows the first that is known */
const RANK_COLUMNS = [
  { name: "Wins (est.)", title: "An estimate of the chance of winning, with its 95% interval", text: (c) => c.win_text },
  { name: "Wins", title: "The exact chance of winning with this move and then best play", text: (c) => percentIfKnown(c.win_probability) },
  { name: "Score", title: "The solver's rating, by which these guesses are sorted", text: (c) => c.score?.toFixed(3) },
];

/**
 * @param {Candidate[]} candidates
 * @param {boolean} exact whether the odds are
 */
function candidateTable(candidates, exact) {
  /** @param {Column} column */
  const isKnown = (column) => candidates.some(column.text);
  const chances = CHANCE_COLUMNS.filter(isKnown).map((column) => (exact ? column : { ...column, name: `${column.name} (est.)` }));
  const columns = [...chances, ...RANK_COLUMNS.filter(isKnown).slice(0, 1)];
  const heads = columns.map(({ name, title }) => Object.assign(element("th", "", name), { title }));
  const rows = candidates.map((c) => {
    const figures = columns.map(({ text }) => element("td", "", text(c) ?? "–"));
    return element("tr", "", element("td", "", `${c.x},${c.y}`), ...figures);
  });
  return element("table", "data", element("tr", "", element("th", "", "Cell"), ...heads), ...rows);
}

/**
 * Says where the estimates come from, or why there are none.
 * @param {Analysis} analysis
 */
function rolloutNote(analysis) {
  const games = rolloutsPlayed(analysis).toLocaleString("en");
  const method = games === "0" ? "" : `Wins are estimates, with 95% intervals, from ${games} games played on from each cell.`;
  const note = analysis.why_no_rollouts ?? method;
  return note && element("p", "muted", note);
}

/** @param {Analysis} analysis */
function layoutsNote({ exact, layouts }) {
  if (layouts === null) return "";
  const count = /^\d{1,12}$/.test(layouts) ? Number(layouts).toLocaleString("en") : `about ${roughly(layouts)}`;
  return element("p", "muted", `${exact ? "Exact" : "Estimated"} odds: ${count} layout${layouts === "1" ? "" : "s"}.`);
}

/** How many warnings are shown before the rest are folded away. Those on single flags come last. */
const UNFOLDED_WARNINGS = 4;

/** @param {Analysis} analysis */
function warningNotes({ warnings = [] }) {
  const notes = warnings.map((warning) => element("p", "warn", sentence(warning)));
  if (notes.length <= UNFOLDED_WARNINGS + 1) return notes;
  const folded = notes.splice(UNFOLDED_WARNINGS);
  return [...notes, element("details", "", element("summary", "warn", `${folded.length} more warnings`), ...folded)];
}

/**
 * Shortens a count that may be too large for a number.
 * @param {string} decimal digits, perhaps with an exponent
 */
function roughly(decimal) {
  const [digits, exponent = "0"] = decimal.split("e");
  const [whole, fraction = ""] = digits.split(".");
  const [lead, carry] = Number(`${whole[0]}.${whole.slice(1)}${fraction}`).toExponential(1).split("e");
  const power = String(whole.length - 1 + Number(exponent) + Number(carry));
  return `${lead} × 10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}

/**
 * Returns the panel for an analysis.
 * @param {string} topic
 * @param {Analysis} analysis
 */
export function analysisPanel(topic, analysis) {
  const { best, impossible, exact, trust_flags, flags, candidates = [] } = analysis;
  if (impossible) return panel(topic, "No layout fits", "bad", impossible.reason, ...warningNotes(analysis));
  if (!best) return panel(topic, "Nothing left to open", "good", ...warningNotes(analysis));
  const certain = best.safety === 1;
  const restsOnFlags = trust_flags && flags.wrong.length + flags.unproved.length > 0;
  return panel(
    topic,
    `${certain ? "Open" : "Guess"} ${best.x},${best.y}: ${safetyText(best.safety, exact)}${restsOnFlags ? " if the flags are right" : ""}`,
    certain && !restsOnFlags ? "good" : "warn",
    best.reason,
    ...warningNotes(analysis),
    best.win_probability === null ? "" : `Best play from here wins ${percent(best.win_probability)} of games`,
    candidates.length > 1 ? candidateTable(candidates, exact) : "",
    rolloutNote(analysis),
    layoutsNote(analysis),
  );
}

/** @type {Record<string, [verb: string, why: string]>} */
const CHEAPEST_CLICKS = {
  open: ["Open", "It is proved safe, and opening it by hand costs the fewest clicks that the solver can foresee"],
  chord: ["Chord on", "Its flags are proved mines, so one click opens the rest of its neighbours"],
  flag: ["Flag", "It is a proved mine, and its flag allows a chord that saves clicks"],
  unflag: ["Unflag", "That flag is in the way of a click that is proved safe"],
};

/**
 * Returns the panel for the click that saves most clicks.
 * @param {NonNullable<Analysis["cheapest"]>} click
 */
export function cheapestPanel({ kind, x, y }) {
  const [verb, why] = CHEAPEST_CLICKS[kind];
  return panel("Cheapest click", `${verb} ${x},${y}`, "good", why);
}

/**
 * Returns each cell's chance of being a mine if it is opened next, which for a first click depends on the rule.
 * @param {Analysis | null} analysis
 */
function shownOdds(analysis) {
  const odds = analysis?.mine_probability;
  if (!analysis?.opening_probability || analysis.first_click === "none") return odds;
  return odds?.map((row) => row.map((chance) => (chance === 1 ? 1 : 0))); // no rule helps on a board that is all mines
}

/**
 * Shows the key to the odds, which says whether they are estimates.
 * @param {HTMLElement} place
 * @param {Analysis | null} analysis
 */
export function showLegend(place, analysis) {
  place.replaceChildren(oddsLegend(analysis?.exact === false ? "Estimated chance of a mine:" : undefined));
}

/**
 * Says how likely a first click is to make an opening.
 * @param {number[][]} chances by row
 */
function openingText(chances) {
  const sorted = chances.flat().toSorted((a, b) => a - b);
  const [lowest, highest] = [sorted[0], sorted[sorted.length - 1]];
  if (lowest === highest) return `Its chance of an opening is ${percent(highest, 2)}`;
  const y = chances.findIndex((row) => row.includes(highest));
  return `Its chance of an opening is ${percent(highest, 2)} at ${chances[y].indexOf(highest)},${y}, and ${percent(lowest, 2)} at worst`;
}

/**
 * Returns how each cell looks under an analysis.
 * @param {Analysis | null} analysis
 * @param {boolean} withOdds
 * @returns {(square: string, x: number, y: number) => import("../../board.js").Look}
 */
export function analysisLook(analysis, withOdds) {
  /** @type {Map<string, string>} */
  const marks = new Map();
  for (const { x, y } of analysis?.candidates ?? []) marks.set(`${x},${y}`, "rival");
  for (const cell of analysis?.impossible?.numbers ?? []) marks.set(String(cell), "conflict");
  if (!analysis?.cheapest) for (const cell of analysis?.best?.numbers ?? []) marks.set(String(cell), "proof");
  const move = analysis?.cheapest ?? analysis?.best;
  if (move) marks.set(`${move.x},${move.y}`, "move");
  const [wrong, unproved] = [analysis?.flags.wrong, analysis?.flags.unproved].map((cells) => new Set(cells?.map(String)));
  const odds = withOdds ? shownOdds(analysis) : undefined;
  return (square, x, y) => {
    const cell = `${x},${y}`;
    const mark = marks.get(cell);
    if (square === "F" && wrong.has(cell)) return { square: "W", mark };
    if (square === "F" && unproved.has(cell)) return { square, mark: `unproved ${mark ?? ""}` };
    return { square, odds: odds?.[y][x], mark };
  };
}

/**
 * Returns the panel for a game when no hint is shown.
 * @param {import("./api.js").GameView} game
 * @param {Analysis | null} odds
 * @param {Figure[]} figures the player's, once the game is over and they are worked out
 */
export function gamePanel({ state, last, open, exploded, solver_played, first_click, no_guess, odds_note = "" }, odds, figures) {
  const rows = figures.map(({ name, value }) => element("tr", "", element("th", "", name), element("td", "", value)));
  const result = rows.length > 0 ? [element("table", "figures", ...rows), solver_played ? "These include the solver's clicks" : ""] : [];
  if (state === "won") return panel("Result", "Cleared!", "good", ...result);
  const evenDeal = odds_note && element("p", "warn", odds_note);
  if (state === "lost") {
    const judged = last ? `${last.by_solver ? "The solver's" : "Your"} move was ${safetyText(last.safety, last.exact)}` : "";
    return panel("Result", `A mine at ${exploded}`, "bad", judged, last?.reason ?? "", evenDeal, ...result);
  }
  const notes = odds ? [...warningNotes(odds), layoutsNote(odds)] : [last?.kind === "guess" ? evenDeal : ""];
  if (last) return panel("Solver", `Opened ${last.cell}: ${safetyText(last.safety, last.exact)}`, "", last.reason, ...notes);
  if (open > 0) {
    return panel("Your move", "Find a safe cell", "", "A hint names the best move and says why. Odds shows every cell's chance of a mine", ...notes);
  }
  // Boards that need no guess are not dealt evenly, so the chance of an opening does not hold for them.
  const openings = !no_guess && first_click !== "opening" && odds?.opening_probability;
  const promise = FIRST_CLICKS[first_click] ?? "The first click is safe";
  return panel("Your move", "Open any cell", "", promise, openings ? openingText(openings) : "", NO_GUESS_KINDS[no_guess ?? ""]);
}

/** @type {Record<string, string>} */
const FIRST_CLICKS = { none: "Even the first click may hit a mine", opening: "The first click is safe, and makes an opening" };

/** @type {Record<string, string>} */
const NO_GUESS_KINDS = {
  uniform: "The board will be made for that click, and will need no guess. It is uniform: every such board is equally likely",
  repaired: "The board will be made for that click, and will need no guess. It is repaired: mines are moved until logic can clear it",
};
