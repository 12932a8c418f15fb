// Draws a board with every kind of square, odds and mark.
import { Board, oddsLegend } from "../board.js";
import { byId, pageData } from "../dom.js";

const squares = "012345678HFMXW" + "H".repeat(14);
const odds = [0, 0.001, 0.05, 0.15, 0.25, 0.4, 0.5, 0.8, 0.999, 1];
/** @type {Record<number, string>} */
const marks = { 1: "proof", 2: "fresh", 14: "move", 17: "rival" };
new Board(byId("board", HTMLTableElement), 14, 2).draw((i) => ({ square: squares[i], odds: odds[i - 14], mark: marks[i] }));
byId("note").append(pageData().note, oddsLegend());
