// The timeline: a slider over the steps, the chance of having survived, and a link at every guess.
import { byId, element } from "../dom.js";

/**
 * @param {string} className
 * @param {string} outline
 */
function svgPath(className, outline) {
  const canvas = byId("survival", SVGSVGElement);
  const path = canvas.appendChild(document.createElementNS(canvas.namespaceURI, "path"));
  path.setAttribute("class", className);
  path.setAttribute("d", outline);
}

/** The line of steps under the board. */
export class Timeline {
  /**
   * @param {import("./game.js").ShowData} show
   * @param {import("./game.js").Game[]} games
   * @param {(step: number) => string} linkTo
   */
  constructor(show, games, linkTo) {
    this.last = games[0].data.steps.length - 1;
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.scrubber.max = String(this.last);
    games.forEach((game, side) => this.drawSurvival(game, side));
    this.marks = new Map(show.stops.map((step) => [step, this.mark(step, games, step === show.parting)]));
    for (const [step, mark] of this.marks) {
      mark.href = linkTo(step);
      mark.style.left = `${100 * this.share(step)}%`;
      byId("stops").append(mark);
    }
  }

  /** @param {number} step */
  share(step) {
    return step / Math.max(1, this.last);
  }

  /**
   * Draws a curve that steps down at each guess, and ends with its game.
   * @param {import("./game.js").Game} game
   * @param {number} side
   */
  drawSurvival(game, side) {
    const { steps } = game.data;
    let outline = "M0 0";
    steps.forEach((frame, step) => {
      if (step > 0 && game.survival[frame] !== game.survival[steps[step - 1]]) {
        outline += `H${this.share(step - 1)}V${1 - game.survival[frame]}`;
      }
    });
    outline += `H${this.share(steps.indexOf(game.end))}`;
    svgPath(`under side${side}`, `${outline}V1H0z`);
    svgPath(`curve side${side}`, outline);
  }

  /**
   * Returns the mark of a stop. Its shape tells its kind, as well as its colour.
   * @param {number} step
   * @param {import("./game.js").Game[]} games
   * @param {boolean} parting
   */
  mark(step, games, parting) {
    const moving = games.filter(({ data }) => data.steps[step + 1] > data.steps[step]);
    const kinds = moving.map(({ data }) => [data.frames[data.steps[step]].kind, data.frames[data.steps[step] + 1].kind]).flat();
    let mark = element("a", "", "◆");
    if (kinds.includes("blunder")) mark = element("a", "bad", "!");
    if (kinds.includes("lost")) mark = element("a", "bad", "✕");
    if (parting) mark = element("a", "parting", "▲");
    const headlines = moving.map((game) => game.headline(game.data.steps[step]));
    mark.ariaLabel = mark.title = [...new Set(headlines)].join("; ");
    return mark;
  }

  /** @param {number} step */
  draw(step) {
    this.scrubber.value = String(step);
    this.scrubber.style.setProperty("--played", `${100 * this.share(step)}%`);
    for (const [at, mark] of this.marks) mark.ariaCurrent = String(at === step);
  }
}
