// The timeline: a slider over the steps, the chance of having survived, and a link at every guess.
import { byId, element } from "../dom.js";
import { plotChances } from "./chances.js";

/** The marks on the timeline. A mark's shape tells its kind, as well as its colour. */
const MARKS = {
  guess: { sign: "◆", meaning: "needed guess" },
  blunder: { sign: "!", meaning: "blunder" },
  fatal: { sign: "✕", meaning: "hit a mine" },
  parting: { sign: "▲", meaning: "the games part" },
};

/** What the ticks under the marks stand for. They differ in height as well as in colour. */
export const REMARKS = {
  waste: ["wasted click", "wasted clicks"],
  unused: ["flag never used", "flags never used"],
  pause: ["long pause", "longest pauses"],
};

/** The size of a mark, and of the slider's thumb, in pixels. */
const MARK_WIDTH = 18, MARK_HEIGHT = 22, THUMB = 16;

/** @typedef {{step: number, kind: keyof MARKS, link: HTMLAnchorElement}} Mark */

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
    games.forEach((game, side) => plotChances(game, side, (step) => this.share(step)));
    this.marks = show.stops.flatMap((step) => this.marksAt(step, games, step === show.parting));
    for (const { step, link } of this.marks) byId("stops").appendChild(link).href = linkTo(step);
    for (const [kind, { sign, meaning }] of Object.entries(MARKS)) {
      if (this.marks.some((mark) => mark.kind === kind)) byId("marks").append(element("span", "", element("b", kind, sign), ` ${meaning}`));
    }
    games.forEach((game) => this.drawRemarks(game, linkTo));
    for (const [kind, [meaning]] of Object.entries(REMARKS)) {
      if (byId("ticks").querySelector(`.${kind}`)) byId("marks").append(element("span", "", element("i", kind), ` ${meaning}`));
    }
    const method = `A ring is an estimate from ${show.rollouts.toLocaleString("en")} rollouts, with its 95% interval; a dot is exact.`;
    byId("chances").firstElementChild?.append("The position's chance of winning, and ", element("b", "bad", "what each move cost"), `. ${method}`);
  }

  /**
   * Draws a tick at each of a game's remarks. The panel has larger links to them, so these are left out of the tab order.
   * @param {import("./game.js").Game} game
   * @param {(step: number) => string} linkTo
   */
  drawRemarks(game, linkTo) {
    for (const { frame, kind, text } of game.data.remarks) {
      const step = game.stepOf(frame);
      const tick = Object.assign(element("a", kind), { href: linkTo(step), title: `Move ${frame + 1}. ${text}`, tabIndex: -1 });
      byId("ticks").appendChild(tick).style.left = `${100 * this.share(step)}%`;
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
   * Returns the marks of a stop, one for each kind of thing that happens there.
   * @param {number} step
   * @param {import("./game.js").Game[]} games
   * @param {boolean} parting
   * @returns {Mark[]}
   */
  marksAt(step, games, parting) {
    /** @type {Map<keyof MARKS, Set<string>>} */
    const headlines = new Map(parting ? [["parting", new Set(["The games part here"])]] : []);
    for (const game of games) {
      const { steps, frames, guesses } = game.data, frame = steps[step];
      if (steps[step + 1] === frame || !guesses.some((guess) => guess.frame === frame)) continue;
      /** @type {(keyof MARKS)[]} */
      const kinds = [];
      if (frames[frame].kind === "blunder") kinds.push("blunder");
      if (frames[frame + 1].kind === "lost") kinds.push("fatal");
      if (kinds.length === 0) kinds.push("guess");
      for (const kind of kinds) headlines.set(kind, (headlines.get(kind) ?? new Set()).add(game.headline(frame)));
    }
    return Array.from(headlines, ([kind, lines]) => {
      const link = element("a", kind, MARKS[kind].sign);
      link.ariaLabel = link.title = [...lines].join("; ");
      return { step, kind, link };
    });
  }

  /**
   * Puts each mark as near to its step as it can be without touching another. If one row cannot hold them all, they
   * take turns in several.
   */
  placeMarks() {
    const strip = byId("stops"), room = this.scrubber.offsetWidth - THUMB;
    const rows = Math.ceil(this.marks.length / Math.max(1, Math.floor(room / MARK_WIDTH)));
    const lefts = this.marks.map(({ step }) => room * this.share(step));
    for (let i = rows; i < lefts.length; i++) lefts[i] = Math.max(lefts[i], lefts[i - rows] + MARK_WIDTH);
    for (let i = lefts.length - 1; i >= 0; i--) lefts[i] = Math.min(lefts[i], (lefts[i + rows] ?? room + THUMB) - MARK_WIDTH);
    strip.style.height = `${rows * MARK_HEIGHT}px`;
    this.marks.forEach(({ link }, i) => Object.assign(link.style, {
      left: `${lefts[i]}px`, top: `${(i % rows) * MARK_HEIGHT}px`, width: `${MARK_WIDTH}px`, lineHeight: `${MARK_HEIGHT}px`,
    }));
  }

  /** @param {number} step */
  draw(step) {
    const played = `${100 * this.share(step)}%`;
    this.scrubber.value = String(step);
    this.scrubber.style.setProperty("--played", played);
    for (const end of ["x1", "x2"]) byId("now", SVGLineElement).setAttribute(end, played);
    for (const mark of this.marks) mark.link.ariaCurrent = String(mark.step === step);
  }
}
