// Keeps text in the browser, from one load of the page to the next.

/** One stored text. Where the browser forbids storage or has no room, the text lasts only as long as the page. */
export class Stored {
  #area;
  #key;
  #text = "";
  /** Whether the browser took the last text that was written. */
  lasting = true;

  /**
   * @param {"localStorage" | "sessionStorage"} area the first outlasts the tab, and is shared with other tabs
   * @param {string} key
   */
  constructor(area, key) {
    this.#area = area;
    this.#key = key;
  }

  read() {
    try {
      return (this.lasting && window[this.#area].getItem(this.#key)) || this.#text;
    } catch {
      return this.#text;
    }
  }

  /** @param {string} text */
  write(text) {
    this.#text = text;
    try {
      window[this.#area].setItem(this.#key, text);
      this.lasting = true;
    } catch {
      this.lasting = false;
    }
  }
}
