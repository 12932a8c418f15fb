// The page of one analysis: the odds on the board, and the reason for whichever cell is chosen.
import { Board, oddsLegend } from "../page/board.js";
import { byId, element, pageData, percent } from "../page/dom.js";

/** @typedef {[x: number, y: number]} Pair */
/** @typedef {{x: number, y: number}} Place */
/**
 * @typedef {object} Report
 * @property {string[]} rows
 * @property {string[]} open_edges
 * @property {boolean} [trust_flags]
 * @property {boolean} [ignore_flags]
 * @property {{wrong: Pair[], unproved: Pair[]}} flags
 * @property {boolean} exact
 * @property {(number | null)[][]} mine_probability
 * @property {number[][]} [opening_probability]
 * @property {string} first_click
 * @property {boolean} protected whether the next move is a first click that the rule makes safe
 * @property {Pair[]} safe
 * @property {Pair[]} mines
 * @property {Pair[]} dead
 * @property {Pair[][]} fifty_fifties
 * @property {(Place & {kind: string, optimal: boolean, reason: string}) | null} best
 * @property {Place[]} candidates
 * @property {(Place & {numbers: Pair[], reason: string})[]} proofs
 * @property {{x: number | null, y: number | null, message: string}[]} warnings
 * @property {[label: string, value: string][]} figures
 * @property {string[][]} table
 * @property {string} table_note
 * @property {Record<string, string>} wins a sentence for each cell, by its name, whose chance of winning is known
 * @property {string} notice
 */

/** @type {Report} */
const report = pageData();
const boardTable = byId("board", HTMLTableElement);
const board = new Board(boardTable, report.rows[0].length, report.rows.length);

/** @type {(pair: Pair) => number} */
const pairIndex = ([x, y]) => y * board.width + x;
/** @type {(place: Place) => number} */
const placeIndex = ({ x, y }) => pairIndex([x, y]);

const proofs = new Map(report.proofs.map((proof) => [placeIndex(proof), proof]));
/** The warnings on single flags. The notice has the others. */
const warnings = new Map(report.warnings.flatMap(({ x, y, message }) => (x === null || y === null ? [] : [[pairIndex([x, y]), message]])));
const wrongFlags = new Set(report.flags.wrong.map(pairIndex));
const bestIndex = report.best ? placeIndex(report.best) : -1;

/** The cells of each mark, and what the key calls it. */
const marks = {
  move: { label: "best move", cells: new Set(report.best ? [bestIndex] : []) },
  rival: { label: "candidate", cells: new Set(report.candidates.map(placeIndex).filter((index) => index !== bestIndex)) },
  proof: { label: "proves the chosen cell", cells: new Set(report.proofs[0]?.numbers.map(pairIndex)) },
  even: { label: "forced 50/50", cells: new Set(report.fifty_fifties.flat().map(pairIndex)) },
  dead: { label: "dead", cells: new Set(report.dead.map(pairIndex)) },
  doubt: { label: "unproved flag", cells: new Set(report.flags.unproved.map(pairIndex)) },
};
let chosen = -1;

/** @type {(cell: Pair) => string} */
function squareAt([x, y]) {
  if (wrongFlags.has(pairIndex([x, y]))) return "W";
  return report.ignore_flags && report.rows[y][x] === "F" ? "H" : report.rows[y][x];
}

function drawBoard() {
  const all = Object.entries(marks);
  board.draw((index, x, y) => {
    const classes = all.filter(([, mark]) => mark.cells.has(index)).map(([name]) => name);
    if (index === chosen) classes.push("chosen");
    return { square: squareAt([x, y]), odds: report.protected ? 0 : report.mine_probability[y][x], mark: classes.join(" ") };
  });
}

/**
 * @param {Pair} cell
 * @returns {string}
 */
function verdict([x, y]) {
  const risk = report.mine_probability[y][x];
  if (report.protected) return "is safe as the first click.";
  if (risk === null) return "HF".includes(report.rows[y][x]) ? "has no reliable odds." : "is open.";
  if (report.trust_flags && report.rows[y][x] === "F") return "is flagged, and trusted as a mine.";
  if (risk === 0 || risk === 1) return risk ? "is a mine." : "is safe.";
  const decimals = Math.min(9, Math.max(2, Math.ceil(-Math.log10(Math.min(risk, 1 - risk))) - 1));
  if (!report.exact) return `holds a mine an estimated ${percent(risk, decimals - 1)} of the time.`;
  if (report.first_click === "xp") return `holds a mine ${percent(risk, decimals)} of the time.`;
  return `holds a mine in ${percent(risk, decimals)} of the layouts.`;
}

/** @param {Pair} cell */
function choose(cell) {
  chosen = pairIndex(cell);
  const proof = proofs.get(chosen);
  marks.proof.cells = new Set(proof?.numbers.map(pairIndex));
  byId("chosen").className = "";
  byId("chosen").replaceChildren(element("b", "", cell.join()), " ", verdict(cell));
  byId("why").textContent = [
    proof?.reason,
    report.opening_probability && `Its chance of an opening is ${percent(report.opening_probability[cell[1]][cell[0]], 2)}.`,
    warnings.get(chosen),
    marks.even.cells.has(chosen) && "It is part of a forced 50/50, which no move elsewhere can settle.",
    marks.dead.cells.has(chosen) && "It is dead: it can show only one number.",
    report.wins[cell.join()],
  ].filter(Boolean).join(" ");
  byId("why-best").textContent = chosen === bestIndex && !proof ? `This is the best move. ${report.best?.reason}` : "";
  drawBoard();
}

/** @param {Pair} cell */
function goTo(cell) {
  choose(cell);
  board.cells[chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Pair} cell */
function cellButton(cell) {
  const button = element("button", "cell", cell.join());
  button.addEventListener("click", () => goTo(cell));
  return button;
}

function showSummary() {
  byId("figures").append(...report.figures.map(([label, value]) => element("div", "", element("dt", "", label), element("dd", "", value))));
  byId("exactness").append(report.exact ? "exact odds" : "estimate");
  byId("exactness").classList.add(report.exact ? "good" : "warn");
  Object.assign(byId("notice"), { textContent: report.notice, hidden: !report.notice });
  const used = Object.entries(marks).filter(([, mark]) => mark.cells.size > 0);
  const key = used.map(([name, mark]) => element("span", "", element("i", `marks ${name}`), mark.label));
  if (report.open_edges.length > 0) key.push(element("span", "", element("i", "marks beyond"), "open edge: the board may go on"));
  boardTable.classList.add(...report.open_edges.map((side) => `beyond-${side}`));
  byId("legends").append(oddsLegend(), element("div", "legend", ...key));
  byId("warnings").append(...[...warnings.values()].map((message) => element("p", "", message)));
  byId("warnings").hidden = warnings.size === 0;
}

function showAdvice() {
  if (!report.best) return;
  const { x, y, kind, optimal, reason } = report.best;
  byId("advice").hidden = false;
  byId("best").append(element("b", "", `${x},${y} `), element("span", kind === "guess" ? "badge warn" : "badge good", kind));
  if (optimal) byId("best").append(" ", element("span", "badge good", "optimal"));
  byId("reason").textContent = reason;
}

function showCandidates() {
  const [headings, ...rows] = report.table;
  if (rows.length < 2) return;
  byId("candidates").hidden = false;
  byId("table-note").textContent = report.table_note;
  byId("table").append(
    element("tr", "", ...headings.map((heading) => element("th", "", heading))),
    ...report.candidates.map(({ x, y }, i) =>
      element("tr", "", element("td", "", cellButton([x, y])), ...rows[i].slice(1).map((entry) => element("td", "", entry)))),
  );
}

function showLists() {
  const lists = {
    "Safe": report.safe,
    "Mines": report.mines.filter((cell) => squareAt(cell) !== "F"),
    "Wrong flags": report.flags.wrong,
    "Unproved flags": report.flags.unproved,
    "Forced 50/50s": report.fifty_fifties.flat(),
    "Dead": report.dead,
  };
  for (const [title, cells] of Object.entries(lists)) {
    if (cells.length === 0) continue;
    const row = element("div", "row");
    for (const cell of cells) row.append(cellButton(cell));
    byId("lists").append(element("h2", "", title), row);
    byId("lists").hidden = false;
  }
}

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(index: number) => Pair} */
const pairAt = (index) => [index % board.width, Math.floor(index / board.width)];

boardTable.addEventListener("click", (event) => {
  const index = board.indexOf(event);
  if (index >= 0) choose(pairAt(index));
});
boardTable.addEventListener("keydown", (event) => {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const [x, y] = pairAt(Math.max(chosen, 0));
  goTo([Math.min(Math.max(x + step[0], 0), board.width - 1), Math.min(Math.max(y + step[1], 0), board.height - 1)]);
});

showSummary();
showAdvice();
showCandidates();
showLists();
const opening = report.best ?? report.proofs.at(0);
if (opening) {
  choose([opening.x, opening.y]);
  board.cells[chosen].scrollIntoView({ block: "center", inline: "center" });
  scrollTo(0, 0); // only the board's frame should have moved
} else {
  drawBoard();
}
