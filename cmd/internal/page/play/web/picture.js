// Shows a screenshot beside the position that was read from it: first with its doubts, and then with the answer on it.
import { byId, element } from "../../dom.js";
import { panel } from "./advice.js";
import { request } from "./api.js";
import { button, download } from "./controls.js";
import { SQUARES, parseSize, squareName } from "./position.js";
import { notify, track } from "./status.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Box in pixels */

/**
 * A group of cells that look alike, and that the reader could not name.
 * @typedef {object} Question
 * @property {string[]} cells as "X,Y"
 * @property {string} sample a picture of one of them, as a data URL
 * @property {string[]} answers the squares that they may be, likeliest first
 */

/**
 * @typedef {object} Picture
 * @property {string} image the board and what lies just around it, as a data URL
 * @property {[width: number, height: number]} size of that image
 * @property {Box} grid where its cells are
 * @property {string} board WxH
 * @property {Question[]} questions those that are still open
 */

/** @typedef {{board: string, grid: Box, questions: {cells: import("./api.js").Cell[], sample: Box, answers: string[]}[]}} Reading */

/** The most pixels that are kept of a cell, and of the longer side. The browser must have room to store them. */
const KEPT_PIXELS = { cell: 56, side: 1600 };

/** How much is kept around the board, in cells. That takes in a game's counters, and leaves out the rest of a desktop. */
const MARGIN = 3;

/**
 * Returns a file as it is, unless it is a picture that the browser can decode and the session cannot. That becomes a PNG.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
export async function asReadable(file) {
  if (!/^image\/(?!png|jpeg)/.test(file.type)) return file;
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  return new Promise((done) => cut(bitmap, [0, 0, bitmap.width, bitmap.height], 1).toBlob((png) => done(png ?? file)));
}

/** @type {(bitmap: ImageBitmap, part: Box, scale: number) => HTMLCanvasElement} */
function cut(bitmap, part, scale) {
  const canvas = Object.assign(element("canvas"), { width: Math.round(part[2] * scale), height: Math.round(part[3] * scale) });
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(bitmap, ...part, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * Cuts the board, and a sample for each question, out of a screenshot.
 * @param {Blob} file
 * @param {Reading} reading
 * @returns {Promise<Picture>}
 */
export async function cutPicture(file, { board, grid: [x, y, width, height], questions }) {
  const bitmap = await createImageBitmap(file);
  const size = parseSize(board);
  const cell = width / size.width;
  const margin = Math.round(MARGIN * cell);
  const [left, top] = [Math.max(0, x - margin), Math.max(0, y - margin)];
  const [right, bottom] = [Math.min(bitmap.width, x + width + margin), Math.min(bitmap.height, y + height + margin)];
  const scale = Math.min(1, KEPT_PIXELS.cell / cell, KEPT_PIXELS.side / Math.max(right - left, bottom - top));
  const canvas = cut(bitmap, [left, top, right - left, bottom - top], scale);
  const [image] = [canvas.toDataURL(), canvas.toDataURL("image/jpeg", 0.95)].sort((a, b) => a.length - b.length);
  return {
    image,
    size: [canvas.width, canvas.height],
    grid: /** @type {Box} */ ([x - left, y - top, width, height].map((pixels) => Math.round(pixels * scale))),
    board: `${size.width}x${size.height}`,
    questions: questions.map(({ cells, sample, answers }) => ({ cells: cells.map(String), sample: cut(bitmap, sample, 1).toDataURL(), answers })),
  };
}

/**
 * Returns a picture without the doubt on some cells.
 * @param {Picture} picture
 * @param {string[]} settled as "X,Y"
 * @returns {Picture}
 */
export function settle(picture, settled) {
  const known = new Set(settled);
  const questions = picture.questions.map((question) => ({ ...question, cells: question.cells.filter((cell) => !known.has(cell)) }));
  return { ...picture, questions: questions.filter(({ cells }) => cells.length > 0) };
}

/**
 * Returns the panel that asks the first of some questions.
 * @param {Question[]} questions
 * @param {(cells: string[], square: string) => void} answer
 */
export function questionPanel([{ cells, sample, answers }, ...later], answer) {
  const offers = [...new Set([...answers, ...SQUARES])].map((square) => button(squareName(square), () => answer(cells, square), square));
  return panel(
    later.length > 0 ? `Question, and ${later.length} more to come` : "Question",
    cells.length > 1 ? `What are the ${cells.length} marked cells?` : `What is cell ${cells[0]}?`,
    "warn",
    element("div", "row question", Object.assign(element("img"), { src: sample, alt: "One of the cells in question" }), ...offers),
    "The likeliest answer comes first. There is no advice until the picture is settled",
  );
}

/** The card that holds the screenshot. */
export class PictureCard {
  #image = byId("picture-image", HTMLImageElement);
  #drawing = new AbortController();
  /** @type {Blob | null} the picture with the answer on it, once that is drawn */
  #answered = null;

  constructor() {
    byId("save-picture").addEventListener("click", () => this.#answered && download(this.#answered, "answer.png"));
    byId("copy-picture").addEventListener("click", () => track(this.#copy()));
  }

  /**
   * Shows a picture with no answer on it, or with null hides the card.
   * @param {Picture | null} picture
   */
  show(picture) {
    this.#drawing.abort();
    this.#offer(null);
    byId("picture").hidden = !picture;
    if (!picture) return;
    const { image, size, grid, board, questions } = picture;
    const { width, height } = parseSize(board);
    if (this.#image.src !== image) this.#image.src = image;
    byId("picture").style.setProperty("--shape", String(size[0] / size[1]));
    const [across, down] = [grid[2] / width, grid[3] / height];
    const marks = (questions[0]?.cells ?? []).map((cell) => {
      const [x, y] = cell.split(",").map(Number);
      const shares = [grid[0] + x * across, grid[1] + y * down, across, down].map((pixels, i) => `${(100 * pixels) / size[i % 2]}%`);
      const mark = element("i");
      Object.assign(mark.style, { left: shares[0], top: shares[1], width: shares[2], height: shares[3] });
      return mark;
    });
    byId("picture-marks").replaceChildren(...marks);
  }

  /**
   * Has the session draw an analysis on the picture that is shown.
   * @param {Picture} picture
   * @param {import("./api.js").Analysis} analysis
   */
  async showAnswer({ image, grid }, { board, rows, safe, mines, flags, best, exact, trust_flags }) {
    const { signal } = (this.#drawing = new AbortController());
    const order = { picture: image.split(",")[1], grid, analysis: { board, rows, safe, mines, flags, best, exact, trust_flags } };
    const drawn = await request("/api/draw", JSON.stringify(order), signal).catch((error) => signal.aborted || Promise.reject(error));
    if (signal.aborted) return;
    this.#image.src = `data:image/png;base64,${drawn.png}`;
    this.#offer(new Blob([Uint8Array.from(atob(drawn.png), (letter) => letter.charCodeAt(0))], { type: "image/png" }));
  }

  /** @param {Blob | null} answered */
  #offer(answered) {
    this.#answered = answered;
    for (const id of ["save-picture", "copy-picture"]) byId(id, HTMLButtonElement).disabled = !answered;
  }

  async #copy() {
    if (!this.#answered) return;
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": this.#answered })]);
      notify("The picture is copied.");
    } catch {
      notify("The browser does not let this page copy. Save the picture instead.", "warn");
    }
  }
}
