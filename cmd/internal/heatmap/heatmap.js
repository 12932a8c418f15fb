// The page of one analysis: the odds on the board, and the reason for whichever cell is chosen.
import { Board, oddsLegend } from "../page/board.js";
import { byId, element, pageData, percent } from "../page/dom.js";

/** @typedef {[x: number, y: number]} Pair */
/** @typedef {{x: number, y: number}} Place */
/**
 * @typedef {object} Report
 * @property {string[]} rows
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
 * @property {(Place & {message: string})[]} warnings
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
const warnings = new Map(report.warnings.map((warning) => [placeIndex(warning), warning.message]));
const bestIndex = report.best ? placeIndex(report.best) : -1;

/** The cells of each mark, and what the key calls it. */
const marks = {
  move: { label: "best move", cells: new Set(report.best ? [bestIndex] : []) },
  rival: { label: "candidate", cells: new Set(report.candidates.map(placeIndex).filter((index) => index !== bestIndex)) },
  proof: { label: "proves the chosen cell", cells: new Set(report.proofs[0]?.numbers.map(pairIndex)) },
  toss: { label: "forced 50/50", cells: new Set(report.fifty_fifties.flat().map(pairIndex)) },
  dead: { label: "dead", cells: new Set(report.dead.map(pairIndex)) },
  doubt: { label: "unproved flag", cells: new Set(warnings.keys()) },
};
let chosen = -1;

function drawBoard() {
  const all = Object.entries(marks);
  board.draw((index, x, y) => {
    const classes = all.filter(([, mark]) => mark.cells.has(index)).map(([name]) => name);
    if (index === chosen) classes.push("chosen");
    return { square: report.rows[y][x], odds: report.protected ? 0 : report.mine_probability[y][x], mark: classes.join(" ") };
  });
}

/**
 * @param {Pair} cell
 * @returns {string}
 */
function verdict([x, y]) {
  const risk = report.mine_probability[y][x];
  if (report.protected) return "is safe as the first click.";
  if (risk === null) return report.rows[y][x] === "H" ? "has no reliable odds." : "is open.";
  if (report.rows[y][x] === "F") return "is flagged, and trusted as a mine.";
  if (risk === 0 || risk === 1) return risk ? "is a mine." : "is safe.";
  const decimals = Math.min(9, Math.max(2, Math.ceil(-Math.log10(Math.min(risk, 1 - risk))) - 1));
  if (report.exact && report.first_click === "xp") return `holds a mine ${percent(risk, decimals)} of the time.`;
  return `holds a mine in ${report.exact ? "" : "an estimated "}${percent(risk, decimals)} of the layouts.`;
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
    marks.toss.cells.has(chosen) && "It is part of a forced 50/50, which no move elsewhere can settle.",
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
  byId("legends").append(oddsLegend(), element("div", "legend", ...key));
  byId("warnings").append(...report.warnings.map((warning) => element("p", "", warning.message)));
  byId("warnings").hidden = report.warnings.length === 0;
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
  const lists = { Safe: report.safe, Mines: report.mines, "Forced 50/50s": report.fifty_fifties.flat(), Dead: report.dead };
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
