// Tells the reader what the page is doing, and what went wrong.
import { byId } from "../../dom.js";
import { keepingFocus } from "./controls.js";

/** How long a message that is no warning stays, in milliseconds. */
const NOTICE_TIME = 8000;

let unfinished = 0;
let noticeTimer = 0;

/**
 * Marks the page as busy until some work is done, and shows its failure.
 * @param {Promise<unknown>} work
 */
export async function track(work) {
  unfinished++;
  document.body.ariaBusy = "true";
  try {
    await work;
  } catch (error) {
    notify(explain(error), "bad");
  } finally {
    document.body.ariaBusy = String(--unfinished > 0);
  }
}

/**
 * Shows a message, or with "" hides it.
 * @param {string} message
 * @param {string} tone a colour class of the theme; a message with none goes away by itself
 * @param {...HTMLElement} offers buttons that follow the message
 */
export function notify(message, tone = "", ...offers) {
  const notice = byId("notice");
  keepingFocus(() => Object.assign(notice, { hidden: !message, className: `card ${tone}` }).replaceChildren(message, ...offers));
  clearTimeout(noticeTimer);
  if (message && !tone) noticeTimer = setTimeout(notify, NOTICE_TIME, "");
}

/**
 * Makes a sentence of one of the session's messages.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}
