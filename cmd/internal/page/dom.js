// Small helpers that every page's script uses.

/**
 * Returns the data that the page was built with.
 * @returns {any}
 */
export function pageData() {
  return JSON.parse(byId("page-data").textContent ?? "null");
}

/**
 * Returns the element with an id, which must exist and be of the given kind.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind] such as HTMLButtonElement
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id} of the right kind`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Writes a chance as a percentage. Only a certainty reads 0% or 100%.
 * @param {number} chance from 0 to 1
 * @param {number} decimals
 * @returns {string}
 */
export function percent(chance, decimals = 1) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  const step = 10 ** -decimals;
  // The hair makes a value that is halfway round up whatever its last bit, as it does in the text that comes from Go.
  const points = chance * 100 + 1e-11;
  if (points < step / 2) return `<${step.toFixed(decimals)}%`;
  if (points >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${points.toFixed(decimals)}%`;
}
