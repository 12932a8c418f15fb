// Keeps the static site's games in the browser's local storage, which all its tabs share.
// A tab writes there only over the very text that its games came from, so it never erases what it has not seen.
import { byId } from "../../dom.js";
import { button, download } from "./controls.js";
import { Stored } from "./storage.js";

/** @typedef {import("./workers.js").Outcome} Outcome */

/**
 * The games of a tab that cannot write to the shared storage. They last only as long as the tab.
 * @typedef {object} OwnGames
 * @property {string} snapshot
 * @property {string} replaces the shared text that they may be written over, once the browser allows it
 * @property {string} [unreadable] why the shared games cannot be read, if that is the obstacle
 */

export class GameStore {
  #shared = new Stored("localStorage", "sapper-games");
  #tab = new Stored("sessionStorage", "sapper-own-games");
  /** @type {OwnGames | null} */
  #own = JSON.parse(this.#tab.read() || "null");

  /**
   * Runs a job on the latest snapshot of the games, and keeps the snapshot that it leaves.
   * @param {(snapshot: string) => Promise<Outcome>} job
   */
  async update(job) {
    for (;;) {
      const shared = this.#shared.read();
      const outcome = await job(this.#own?.snapshot ?? shared);
      const { snapshot, unreadable } = outcome;
      if (!this.#own && this.#shared.read() !== shared) continue; // another tab moved while the job ran
      if (!unreadable) {
        this.#keep({ replaces: shared, ...this.#own, snapshot });
        return outcome;
      }
      if (this.#own) throw new Error(`this tab's games cannot be read: ${unreadable}`);
      this.#own = { snapshot: "", replaces: "", unreadable };
    }
  }

  /** @param {OwnGames} games */
  #keep(games) {
    const shared = this.#shared.read();
    const kept = shared === games.snapshot || (shared === games.replaces && this.#shared.write(games.snapshot));
    this.#own = kept ? null : games;
    this.#tab.write(JSON.stringify(this.#own));
    this.#warn();
  }

  /** Shows a banner for as long as the games are not being kept. */
  #warn() {
    const banner = byId("not-kept");
    const wasHidden = banner.hidden;
    banner.hidden = !this.#own;
    if (!this.#own || !wasHidden) return;
    const { unreadable } = this.#own;
    const cause = unreadable
      ? `The games that this browser holds cannot be read, so they are left as they are: ${unreadable}.`
      : "This browser refuses to store games.";
    banner.replaceChildren(`${cause} Your game is not being kept: save it before you leave this page.`);
    if (unreadable) banner.append(button("Move the old games to a file", () => this.#moveOut()));
    banner.scrollIntoView({ block: "nearest" });
  }

  /** Downloads the games that cannot be read, and puts this tab's in their place. */
  #moveOut() {
    if (!this.#own) return;
    const unread = this.#shared.read();
    download(unread, "sapper-games.json");
    this.#keep({ ...this.#own, replaces: unread });
  }
}
