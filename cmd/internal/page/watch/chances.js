// Plots the chance of winning through the game, over the timeline, if rollouts estimated it.
import { byId } from "../dom.js";

/**
 * Adds a shape to the plot. Its coordinates are shares of the plot's width and height, so that it keeps its shape in a
 * window of any size.
 * @param {"line" | "circle"} tag
 * @param {string} className
 * @param {Record<string, number>} coordinates
 */
function plot(tag, className, coordinates) {
  const canvas = byId("wins", SVGSVGElement);
  const shape = canvas.appendChild(document.createElementNS(canvas.namespaceURI, tag));
  shape.setAttribute("class", className);
  for (const [name, share] of Object.entries(coordinates)) shape.setAttribute(name, `${100 * share}%`);
  return shape;
}

/**
 * @param {Element} shape
 * @param {string} text
 */
function describe(shape, text) {
  shape.appendChild(document.createElementNS(shape.namespaceURI, "title")).textContent = text;
}

/**
 * Draws a point for each position whose chance of winning is known, with a bar for its interval, and one for the result.
 * What a move cost hangs from its point.
 * @param {import("./game.js").Game} game
 * @param {number} side
 * @param {(step: number) => number} share how far along the timeline a step is
 */
export function plotChances(game, side, share) {
  /** @type {{x: number, y: number} | undefined} */
  let last;
  game.data.frames.forEach(({ win, cost }, frame) => {
    if (!win) return;
    const x = share(game.stepOf(frame)), y = 1 - win.value;
    if (last) plot("line", `link side${side}`, { x1: last.x, y1: last.y, x2: x, y2: y });
    if (cost) {
      const drop = plot("line", cost.low > 0 ? "cost" : "cost doubtful", { x1: x, x2: x, y1: y, y2: Math.min(1, y + cost.value) });
      describe(drop, `Move ${frame + 1} cost ${cost.text}`);
    }
    plot("line", `interval side${side}`, { x1: x, x2: x, y1: 1 - win.low, y2: 1 - win.high });
    const point = plot("circle", `point side${side}${win.low === win.high ? "" : " estimate"}`, { cx: x, cy: y });
    point.setAttribute("r", "3");
    describe(point, `${frame === game.end ? game.headline(frame) : `Before move ${frame + 1}`}: ${win.text}`);
    last = { x, y };
    byId("chances").hidden = false;
  });
}
