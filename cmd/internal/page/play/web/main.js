// Starts the page, and handles what the game and the editor share: the tabs, the keyboard and files.
import { byId, element, pageData } from "../../dom.js";
import { explain, notify, request, sentence, track } from "./api.js";
import { EditorScreen } from "./editor.js";
import { GameScreen } from "./game.js";

/**
 * @typedef {object} Settings
 * @property {string} position what the editor starts with, or "" to start with the game
 * @property {string} rule
 * @property {number} maxSide
 * @property {number} maxCells
 * @property {number} maxBody
 */

/** @type {Settings} */
const settings = pageData();

/** The elements that keep keys and pastes to themselves. */
const FIELDS = "input, select, textarea";

class App {
  editing = false;

  /** @param {import("./api.js").GameView} view */
  constructor(view) {
    this.game = new GameScreen(view, settings, settings.rule);
    this.editor = new EditorScreen(settings, settings.rule);
    byId("show-game").addEventListener("click", () => this.switchTo(false));
    byId("show-editor").addEventListener("click", () => this.switchTo(true));
    byId("from-game").addEventListener("click", () => this.editor.setPosition(this.game.view));
    byId("save").addEventListener("click", () => track(this.save()));
    byId("notice").addEventListener("click", () => notify(""));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("pagehide", () => this.remember());
    this.acceptInput();
    this.recall();
  }

  /** Takes a file that is chosen or dropped on the page, and a position that is pasted outside the fields. */
  acceptInput() {
    const chooser = byId("file", HTMLInputElement);
    byId("load").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) track(this.load(file).finally(() => (chooser.value = "")));
    });
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      track(this.load(file));
    });
    addEventListener("paste", ({ clipboardData, target }) => {
      const text = clipboardData?.getData("text");
      if (this.editing && text && !(target instanceof Element && target.matches(FIELDS))) this.editor.setText(text);
    });
  }

  /** @param {boolean} editing */
  switchTo(editing) {
    this.editing = editing;
    this.game.stop();
    notify("");
    byId("game").hidden = editing;
    byId("editor").hidden = !editing;
    byId("show-game").ariaPressed = String(!editing);
    byId("show-editor").ariaPressed = String(editing);
    if (editing && !this.editor.text) this.editor.setPosition(this.game.view);
  }

  /** Keeps the editor across a reload. The game needs no keeping: it is on the server. */
  remember() {
    sessionStorage.setItem("editor", JSON.stringify({ start: settings.position, text: this.editor.text, editing: this.editing }));
  }

  recall() {
    const kept = JSON.parse(sessionStorage.getItem("editor") ?? "null");
    const { text, editing } = kept?.start === settings.position ? kept : { text: settings.position, editing: settings.position !== "" };
    if (text) this.editor.setText(text);
    this.switchTo(editing);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches(FIELDS) || (target.matches("button") && (key === " " || key === "Enter"))) return;
    const action = (this.editing ? this.editor : this.game).binding(key.length === 1 ? key.toLowerCase() : key);
    if (!action) return;
    event.preventDefault();
    action();
  }

  async save() {
    if (this.editing) return download(new Blob([this.editor.text]), "position.mine");
    this.game.stop();
    await this.game.inTurn(async () => download(await (await request("/api/save", "")).blob(), `sapper-${this.game.view.board}.json`));
  }

  /** @param {File} file */
  async load(file) {
    if (file.size > settings.maxBody) throw new Error(`cannot load ${file.name}: it is larger than ${settings.maxBody / 2 ** 20} MiB`);
    this.game.stop();
    await this.game.inTurn(async () => {
      const response = await request("/api/load", file).catch((error) => {
        throw new Error(`cannot load ${file.name}. ${explain(error)}`);
      });
      const { game, position, warnings = [] } = await response.json();
      if (game) this.game.show(game);
      else this.editor.setText(position);
      this.switchTo(!game);
      notify(warnings.slice(0, 3).map(sentence).join(" "), "warn");
    });
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

track(request("/api/game").then(async (response) => new App(await response.json())));
