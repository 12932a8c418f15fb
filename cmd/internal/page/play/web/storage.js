// Keeps text in the browser, from one load of the page to the next.

/** One stored text. A browser may forbid storage, or have no room. */
export class Stored {
  #area;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} area the first outlasts the tab, and is shared with other tabs
   * @param {string} key
   */
  constructor(area, key) {
    this.#area = area;
    this.#key = key;
  }

  /** Returns the text, or "" if there is none. */
  read() {
    try {
      return window[this.#area].getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  /**
   * Reports whether the browser took the text.
   * @param {string} text
   */
  write(text) {
    try {
      window[this.#area].setItem(this.#key, text);
      return true;
    } catch {
      return false;
    }
  }
}
