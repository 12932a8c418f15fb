// The form that deals a new game, and the list of the unfinished games that were set aside.
import { byId } from "../../dom.js";
import { button } from "./controls.js";
import { SizeFields, parseSize } from "./position.js";

/** @typedef {import("./api.js").GameView} GameView */
/** @typedef {import("./sharedgame.js").Command} Command */

/**
 * Returns how much of a game is cleared, such as "34%".
 * @param {{board: string, open: number}} game
 */
export function clearedShare({ board, open }) {
  const { width, height, mines } = parseSize(board);
  return `${Math.floor((100 * open) / (width * height - mines))}%`;
}

export class DealingForm {
  #rule = byId("rule", HTMLSelectElement);
  #noGuess = byId("no-guess", HTMLInputElement);
  #level = byId("level", HTMLSelectElement);
  #presets = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(".presets button"));
  #fields;
  #send;
  #shownBoard = "";

  /**
   * @param {GameView} view
   * @param {import("./position.js").Limits} limits
   * @param {string} rule the first-click rule of the command line
   * @param {(command: Command) => void} send
   */
  constructor(view, limits, rule, send) {
    this.#fields = new SizeFields("game", limits);
    this.#send = send;
    this.#rule.value = view.first_click === "none" ? rule : view.first_click; // a board from a file has no rule to pass on
    this.#noGuess.checked = view.no_guess !== undefined && view.first_click !== "none";
    this.#level.value = view.no_guess_level ?? "";
    this.#offerRules();
    this.#noGuess.addEventListener("change", () => {
      if (this.#noGuess.checked) this.#rule.value = "opening";
      this.#offerRules();
    });
    byId("new-game").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#deal();
    });
    for (const preset of this.#presets) {
      preset.addEventListener("click", () => {
        this.#fields.write(preset.value);
        this.#deal();
      });
    }
  }

  /** A board that needs no guess is made around a safe first click, which rules out the other two choices. */
  #offerRules() {
    byId("level-field").hidden = !this.#noGuess.checked;
    for (const option of this.#rule.options) option.disabled = this.#noGuess.checked && ["xp", "none"].includes(option.value);
  }

  #deal() {
    const fault = this.#fields.fault(this.#rule.value === "opening" ? 4 : 1);
    if (fault) return void fault.reportValidity();
    const [board, first_click, no_guess] = [this.#fields.read(), this.#rule.value, this.#noGuess.checked];
    this.#send({ action: "new", board, first_click, no_guess, no_guess_level: this.#level.value });
  }

  /** @param {GameView} view */
  show({ board, state, open, set_aside = [] }) {
    if (board !== this.#shownBoard) this.#fields.write(board);
    this.#shownBoard = board;
    for (const preset of this.#presets) preset.ariaPressed = String(preset.value === board);

    const buttons = set_aside.map((game, index) =>
      button(`Back to ${game.board}, ${clearedShare(game)} cleared`, () => this.#send({ action: "resume", index })),
    );
    byId("resume").replaceChildren(...buttons);
    byId("set-aside").hidden = buttons.length === 0;
    byId("set-aside-full").hidden = buttons.length < this.#fields.limits.maxSetAside || state !== "playing" || open === 0;
  }
}
