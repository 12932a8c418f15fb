// Shows a screenshot beside the position that was read from it, and points out the cells that need checking.
import { byId, element } from "../../dom.js";

/**
 * @typedef {object} Picture
 * @property {string} image the part of the screenshot that holds the cells, as a data URL
 * @property {number} columns
 * @property {number} rows
 * @property {string[]} doubtful the cells, as "X,Y", that are still to be checked
 * @property {string[]} notes what the reader assumed or passed over
 */

/** @typedef {{grid: [left: number, top: number, width: number, height: number], doubtful?: import("./api.js").Cell[]}} Reading */

/** The most pixels that are kept of a cell, and of the board's longer side. The browser must have room to store them. */
const KEPT_PIXELS = { cell: 40, side: 2000 };

/** How many doubtful cells are shown enlarged at a time. */
const ENLARGED_CELLS = 12;

/**
 * Cuts the board out of a screenshot.
 * @param {Blob} file
 * @param {Reading} reading
 * @param {string[]} squares the rows that were read
 * @param {string[]} notes
 * @returns {Promise<Picture>}
 */
export async function cutPicture(file, { grid, doubtful = [] }, squares, notes) {
  const columns = squares[0].length;
  const rows = squares.length;
  const cell = Math.min(KEPT_PIXELS.cell, KEPT_PIXELS.side / Math.max(columns, rows));
  const canvas = Object.assign(element("canvas"), { width: columns * cell, height: rows * cell });
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(await createImageBitmap(file), ...grid, 0, 0, canvas.width, canvas.height);
  return { image: canvas.toDataURL("image/jpeg", 0.9), columns, rows, doubtful: doubtful.map(String), notes };
}

/**
 * Shows a picture, or with null hides it.
 * @param {Picture | null} picture
 * @param {import("./grid.js").CellHandler} pick is told of a click on a doubtful cell
 */
export function showPicture(picture, pick) {
  byId("picture").hidden = !picture;
  if (!picture) return;
  const { image, columns, rows, doubtful } = picture;
  const whole = byId("picture-image", HTMLImageElement);
  if (whole.src !== image) whole.src = image;
  byId("picture").style.setProperty("--columns", String(columns));
  byId("picture").style.setProperty("--rows", String(rows));

  const cells = doubtful.map((name) => name.split(",").map(Number));
  byId("picture-marks").replaceChildren(...cells.map(([x, y]) => placed(element("i"), x, y)));
  const buttons = cells.slice(0, ENLARGED_CELLS).map(([x, y]) => {
    const copy = placed(Object.assign(element("img"), { src: image, alt: "" }), x, y);
    const button = element("button", "", element("span", "", copy), `${x},${y}`);
    button.addEventListener("click", () => pick(x, y));
    return button;
  });
  byId("doubtful-cells").replaceChildren(...buttons);
  byId("doubts").hidden = doubtful.length === 0;
}

/**
 * Tells the styles which cell an element stands for.
 * @param {HTMLElement} target
 * @param {number} x
 * @param {number} y
 */
function placed(target, x, y) {
  target.style.setProperty("--x", String(x));
  target.style.setProperty("--y", String(y));
  return target;
}

/**
 * Returns the warnings that go with any advice on a picture's position.
 * @param {Picture | null} picture
 */
export function pictureWarnings(picture) {
  if (!picture) return [];
  const { doubtful, notes } = picture;
  if (doubtful.length === 0) return notes;
  const cells = doubtful.length === 1 ? `Cell ${doubtful[0]}` : `${doubtful.length} marked cells`;
  return [`${cells} may be misread, so this advice may be wrong`, ...notes];
}
