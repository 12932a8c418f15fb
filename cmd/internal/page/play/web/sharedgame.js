// The session's game, as this tab knows it. Every tab of the page plays the same game, so each follows the others'
// moves, and none acts on a game that its player has not seen.
import { request, requestText } from "./api.js";
import { notify, track } from "./status.js";

/** @typedef {import("./api.js").GameView} GameView */
/** @typedef {{action: string, [key: string]: unknown}} Command */

export class SharedGame {
  #show;
  /** Requests go to the session one at a time, in the order of the clicks. */
  #queue = Promise.resolve();
  #otherTabs = new BroadcastChannel("sapper-game");
  /** How often the game was found to have changed elsewhere. */
  #overtakings = 0;

  /**
   * @param {GameView} view
   * @param {(command?: Command) => void} show is called when the view changes, with the command of this tab that changed it
   */
  constructor(view, show) {
    this.view = view;
    this.#show = show;
    const follow = () => document.hidden || track(this.inTurn(() => this.catchUp()));
    this.#otherTabs.addEventListener("message", follow);
    document.addEventListener("visibilitychange", follow);
  }

  /**
   * Does some work after the commands already given.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.then(() => {}, () => {});
    return done;
  }

  /**
   * Does some work in turn, unless the game then proves to have changed elsewhere since the player asked for it.
   * @template T
   * @param {() => Promise<T>} work
   */
  #asSeen(work) {
    const seen = this.#overtakings;
    return this.inTurn(() => {
      if (seen !== this.#overtakings) throw new Error("the game was changed elsewhere, so nothing was done");
      return work();
    });
  }

  /**
   * @param {() => Command | null} compose gives the command when its turn comes, or null to drop it
   * @param {AbortSignal} [signal] withdraws the command, unless it is already carried out
   */
  send(compose, signal) {
    return this.#asSeen(async () => {
      const command = compose();
      if (!command) return;
      try {
        this.changed(await request("/api/game", JSON.stringify({ ...command, revision: this.view.revision }), signal), command);
      } catch (error) {
        if (signal?.aborted) return this.changed(await request("/api/game"), command); // it may have been withdrawn too late
        await this.catchUp();
        throw error;
      }
    });
  }

  /** Returns the game that is shown as a saved game. */
  save() {
    return this.#asSeen(async () => {
      if (await this.catchUp()) throw new Error("the game was changed elsewhere, so nothing was saved. Press Save again for the game as it now stands");
      return requestText(`/api/save?revision=${this.view.revision}`, "");
    });
  }

  /**
   * Shows a change that this tab made, and tells the other tabs.
   * @param {GameView} view
   * @param {Command} [command]
   */
  changed(view, command) {
    this.view = view;
    this.#show(command);
    this.#otherTabs.postMessage(null);
  }

  /** Shows the session's game if it is not the one shown, and reports whether that was so. Call it in turn. */
  async catchUp() {
    /** @type {GameView} */
    const view = await request("/api/game");
    if (JSON.stringify(view) === JSON.stringify(this.view)) return false;
    const { board, open } = this.view;
    const setAside = view.set_aside?.some((game) => game.board === board && game.open === open);
    this.#overtakings++;
    this.view = view;
    this.#show();
    notify(`The game was changed elsewhere, and this tab has caught up.${setAside ? " Your game is under Unfinished games." : ""}`, "warn");
    return true;
  }
}
