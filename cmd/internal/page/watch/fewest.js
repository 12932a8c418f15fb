// Shows the fewest clicks that clear the board, beside the player's.
import { element } from "../dom.js";
import { Table } from "./table.js";

/** A board that keeps pace with the player's, click for click. Its own slider moves it alone. */
export class Fewest {
  /**
   * @param {import("./game.js").Game} game
   * @param {number} height
   */
  constructor(game, height) {
    this.game = game;
    this.slider = Object.assign(element("input"), { type: "range", min: "0", max: String(game.end), ariaLabel: "Click of the shortest sequence" });
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.caption = element("output", "muted");
    this.table = new Table(game, height, 1, element("div", "row", this.slider, this.caption));
    this.table.card.classList.add("fewest");
  }

  /** @param {number} clicks how many have been made */
  seek(clicks) {
    const { game, table } = this;
    const frame = Math.min(clicks, game.end), marks = game.clickMarks(frame);
    table.board.draw((cell) => ({ square: game.square(frame, cell), mark: marks.get(cell) }));
    table.follow(frame);
    this.slider.value = String(frame);
    this.caption.value = frame < game.end ? `${frame + 1} of ${game.end}: ${game.headline(frame)}` : `Cleared in ${game.end}`;
  }
}
