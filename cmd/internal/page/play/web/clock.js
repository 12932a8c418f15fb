// The game's clock. It counts only while the game is under way and can be seen.

/** How often the clock is redrawn, in milliseconds. */
const TICK = 200;

export class Clock {
  #face;
  /** The seconds that were counted up to the moment #since. */
  #counted = 0;
  /** @type {number | null} null while the clock stands */
  #since = null;
  #underWay = false;

  /** @param {HTMLElement} face */
  constructor(face) {
    this.#face = face;
    document.addEventListener("visibilitychange", () => this.#tick());
    setInterval(() => this.#tick(), TICK);
  }

  /** The time of play, to a millisecond. */
  get seconds() {
    return Math.round(1000 * this.#counted + (this.#since === null ? 0 : performance.now() - this.#since)) / 1000;
  }

  /**
   * @param {number} seconds
   * @param {boolean} underWay
   */
  set(seconds, underWay) {
    [this.#counted, this.#since, this.#underWay] = [seconds, null, underWay];
    this.#tick();
  }

  #tick() {
    const runs = this.#underWay && !document.hidden && this.#face.offsetParent !== null;
    if (runs !== (this.#since !== null)) [this.#counted, this.#since] = [this.seconds, runs ? performance.now() : null];
    const whole = Math.floor(this.seconds);
    const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    if (this.#face.textContent !== text) this.#face.textContent = text;
  }
}
