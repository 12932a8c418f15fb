// Helpers for the page's buttons.
import { element } from "../../dom.js";

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} value tells the button from its fellows
 */
export function button(label, action, value = "") {
  return Object.assign(element("button", "", label), { type: "button", value, onclick: action });
}

/**
 * Redraws part of the page without dropping the keyboard's focus. If the focused button is replaced, its successor
 * takes the focus. If it has none, or is now hidden or disabled, the board does.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const home = focused?.closest("[id]");
  const place = [...(home?.querySelectorAll("button") ?? [])].findIndex((other) => other === focused);
  draw();
  if (!(focused instanceof HTMLButtonElement) || isUsable(focused)) return;
  const heirs = [home?.querySelectorAll("button")[place], ...document.querySelectorAll("td[tabindex]")];
  heirs.find(isUsable)?.focus({ preventScroll: true });
}

/** @type {(target: Element | undefined) => target is HTMLElement} */
const isUsable = (target) => target instanceof HTMLElement && target.offsetParent !== null && !target.matches(":disabled");

/**
 * Has the browser save a file.
 * @param {string | Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
