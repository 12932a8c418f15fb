// Puts an analysis, or the end of a game, into words and marks.
import { element, percent } from "../../dom.js";
import { sentence } from "./api.js";

/** @typedef {import("./api.js").Analysis} Analysis */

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
 * @param {number} safety
 * @param {boolean} exact
 */
function safetyText(safety, exact) {
  if (safety === 1) return "safe";
  return `${exact || safety === 0 ? "" : "an estimated "}${percent(safety)} safe`;
}

/** @type {{name: string, key: "safety" | "progress" | "win_probability", title: string}[]} */
const CANDIDATE_COLUMNS = [
  { name: "Safe", key: "safety", title: "The chance that the cell is safe" },
  { name: "Progress", key: "progress", title: "The chance that it is safe and its number proves another cell safe" },
  { name: "Wins", key: "win_probability", title: "The chance of winning with this move and then best play" },
];

/** @param {import("./api.js").Candidate[]} candidates */
function candidateTable(candidates) {
  const columns = CANDIDATE_COLUMNS.filter(({ key }) => candidates.some((c) => typeof c[key] === "number"));
  const heads = columns.map(({ name, title }) => Object.assign(element("th", "", name), { title }));
  /** @type {(chance: number | null | undefined) => HTMLElement} */
  const shown = (chance) => element("td", "", typeof chance === "number" ? percent(chance) : "–");
  const rows = candidates.map((c) => element("tr", "", element("td", "", `${c.x},${c.y}`), ...columns.map(({ key }) => shown(c[key]))));
  return element("table", "data", element("tr", "", element("th", "", "Cell"), ...heads), ...rows);
}

/** @param {Analysis} analysis */
function layoutsNote({ exact, layouts }) {
  const count = /^\d{1,12}$/.test(layouts) ? Number(layouts).toLocaleString("en") : roughly(layouts);
  const text = exact ? `Exact odds: ${count} layout${layouts === "1" ? "" : "s"}.` : "The odds are estimates: this position is too tangled to count. Proved cells are still proved.";
  return element("p", exact ? "muted" : "warn", text);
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
  return `about ${lead} × 10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}

/**
 * Returns the panel for an analysis.
 * @param {string} topic
 * @param {Analysis} analysis
 */
export function analysisPanel(topic, analysis) {
  const { best, impossible, exact, candidates = [], warnings = [] } = analysis;
  const doubts = warnings.slice(0, 3).map((warning) => element("p", "warn", sentence(warning)));
  if (warnings.length > 3) doubts.push(element("p", "warn", `And ${warnings.length - 3} more.`));
  if (impossible) return panel(topic, "No layout fits", "bad", impossible.reason, ...doubts);
  if (!best) return panel(topic, "Nothing left to open", "good", ...doubts);
  const certain = best.safety === 1;
  return panel(
    topic,
    `${certain ? "Open" : "Guess"} ${best.x},${best.y}: ${safetyText(best.safety, exact)}`,
    certain ? "good" : "warn",
    best.reason,
    best.win_probability === null ? "" : `Best play from here wins ${percent(best.win_probability)} of games`,
    candidates.length > 1 ? candidateTable(candidates) : "",
    layoutsNote(analysis),
    ...doubts,
  );
}

/**
 * Returns the marks that go with an analysis, by "X,Y".
 * @param {Analysis | null} analysis
 */
export function analysisMarks(analysis) {
  /** @type {Map<string, string>} */
  const marks = new Map();
  for (const { x, y } of analysis?.candidates ?? []) marks.set(`${x},${y}`, "rival");
  for (const cell of analysis?.impossible?.numbers ?? []) marks.set(String(cell), "conflict");
  for (const cell of analysis?.best?.numbers ?? []) marks.set(String(cell), "proof");
  if (analysis?.best) marks.set(`${analysis.best.x},${analysis.best.y}`, "move");
  return marks;
}

/**
 * Returns the panel for a game when no hint is shown.
 * @param {import("./api.js").GameView} game
 * @param {Analysis | null} odds
 */
export function gamePanel({ state, last, open, exploded, bbbv, first_click }, odds) {
  if (state === "won") return panel("Result", "Cleared!", "good", `Every safe cell is open. The board's 3BV is ${bbbv}`);
  if (state === "lost") {
    const judged = last ? `${last.by_solver ? "The solver's" : "Your"} move was ${safetyText(last.safety, last.exact)}` : "";
    return panel("Result", `A mine at ${exploded}`, "bad", judged, last?.reason ?? "");
  }
  const note = odds ? layoutsNote(odds) : "";
  if (last) return panel("Solver", `Opened ${last.cell}: ${safetyText(last.safety, last.exact)}`, "", last.reason, note);
  if (open > 0) return panel("Your move", "Find a safe cell", "", "A hint names the best move and says why. Odds shows every cell's chance of a mine", note);
  const promise = first_click === "none" ? "Even the first click may hit a mine" : `The first click is safe${odds ? ", whatever the odds" : ""}`;
  return panel("Your move", "Open any cell", "", promise, note);
}
