// Starts the page, and handles what the game and the editor share: the tabs, the keyboard, files and links.
import { byId, element, pageData } from "../../dom.js";
import { isOwnAddress, recordAddress, sharedPosition, statedAssumptions } from "./address.js";
import { request, useWorkers } from "./api.js";
import { download } from "./controls.js";
import { EditorScreen } from "./editor.js";
import { GameScreen } from "./game.js";
import { cutPicture } from "./picture.js";
import { positionText } from "./position.js";
import { explain, notify, sentence, track } from "./status.js";
import { Stored } from "./storage.js";

/**
 * @typedef {object} Settings
 * @property {string} position what the editor starts with, or "" to start with the game
 * @property {string} rule
 * @property {import("./workers.js").SiteFiles | null} site null when a server answers the page
 * @property {number} maxSide
 * @property {number} maxCells
 * @property {number} maxBody
 * @property {number} maxSetAside
 */

/** @type {Settings} */
const settings = pageData();

/** The elements that keep keys to themselves. */
const FIELDS = "input, select, textarea";

class App {
  editing = false;
  /** The editor, as the last load of the page in this tab left it. The game is the session's to keep. */
  #kept = new Stored("sessionStorage", "sapper-editor");

  /** @param {import("./api.js").GameView} view */
  constructor(view) {
    this.game = new GameScreen(view, settings, settings.rule);
    this.editor = new EditorScreen(settings, settings.rule);
    byId("show-game").addEventListener("click", () => this.switchTo(false));
    byId("show-editor").addEventListener("click", () => this.switchTo(true));
    byId("from-game").addEventListener("click", () => this.copyGame());
    byId("save").addEventListener("click", () => track(this.save()));
    byId("copy-link").addEventListener("click", () => track(this.copyLink()));
    byId("notice").addEventListener("click", () => notify(""));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("paste", (event) => this.paste(event));
    addEventListener("hashchange", () => this.followLink());
    // A phone may drop a page that is out of sight, and then sends no later event.
    document.addEventListener("visibilitychange", () => this.remember());
    addEventListener("pagehide", () => this.remember());
    this.acceptFiles();
    this.recall();
  }

  /** Takes a file that is chosen, or dropped on the page. */
  acceptFiles() {
    const chooser = byId("file", HTMLInputElement);
    for (const id of ["load", "load-picture"]) byId(id).addEventListener("click", () => chooser.click());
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
  }

  /**
   * Takes a pasted picture anywhere, and pasted text anywhere but in a number's field.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    const { clipboardData, target } = event;
    const text = clipboardData?.getData("text") ?? "";
    const file = clipboardData?.files[0];
    // A spreadsheet copies its cells both as rows of text and as a picture, and the text is the one to read.
    if (file && !text.trim().includes("\n")) {
      event.preventDefault();
      track(this.load(file));
    } else if (text && target === byId("text")) {
      if (this.editor.pasteInBox(text)) event.preventDefault();
    } else if (text && !(target instanceof Element && target.matches("input[type=number]"))) {
      this.edit({ text });
    }
  }

  /** @param {boolean} editing */
  switchTo(editing) {
    this.showScreen(editing);
    if (editing && !this.editor.draft.text) this.copyGame();
    this.editor.share();
  }

  /** @param {boolean} editing */
  showScreen(editing) {
    if (editing !== this.editing) notify("");
    this.editing = editing;
    this.game.stop();
    byId("game").hidden = editing;
    byId("editor").hidden = !editing;
    byId("copy-link").hidden = !editing;
    byId("show-game").ariaPressed = String(!editing);
    byId("show-editor").ariaPressed = String(editing);
  }

  /** @param {import("./editor.js").Draft} draft */
  edit(draft) {
    this.showScreen(true);
    this.editor.open(draft);
  }

  /**
   * @param {import("./position.js").Position} position
   * @param {Partial<import("./editor.js").Draft>} known what else is known of it
   */
  editPosition({ board, rows }, known) {
    this.edit({ text: positionText({ board, rows }), position: { board, rows }, ...known });
  }

  /** Edits the game's position under the game's own first-click rule, so that both give the same odds. */
  copyGame() {
    const { view } = this.game;
    // A board from a file has no rule to pass on, once it has been clicked.
    const rule = view.first_click === "none" && view.open > 0 ? settings.rule : view.first_click;
    this.editPosition(view, { rule, start: view.start?.join() });
  }

  remember() {
    this.#kept.write(JSON.stringify({ start: settings.position, ...recordAddress(), draft: this.editor.draft, editing: this.editing }));
  }

  /** Goes on where a reload left off. Failing that, it starts with the position of the address or the command line. */
  recall() {
    const kept = JSON.parse(this.#kept.read() || "null");
    if (kept?.start === settings.position && (isOwnAddress(kept) || !sharedPosition())) {
      this.showScreen(kept.editing);
      if (kept.draft.text) this.editor.open(kept.draft);
    } else if (sharedPosition()) {
      this.followLink();
    } else if (settings.position) {
      this.edit({ text: settings.position });
    } else {
      this.showScreen(false);
    }
  }

  followLink() {
    const text = sharedPosition();
    if (text) this.edit({ text });
  }

  async copyLink() {
    const address = this.editor.share();
    try {
      await navigator.clipboard.writeText(address);
      notify("The link is copied.");
    } catch {
      notify("The browser does not let this page copy. The link is in the address bar.", "warn");
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches(FIELDS) || (target.matches("button") && (key === " " || key === "Enter"))) return;
    const screen = this.editing ? this.editor : this.game;
    const action = screen.binding(key.length === 1 ? key.toLowerCase() : key);
    if (!action) return;
    event.preventDefault();
    screen.grid.takeKeyboard();
    action();
  }

  async save() {
    if (this.editing) return download(this.editor.file, "position.mine");
    this.game.stop();
    download(await this.game.shared.save(), `sapper-${this.game.view.board}.json`);
  }

  /** @param {File} file */
  async load(file) {
    if (file.size > settings.maxBody) throw new Error(`cannot load ${file.name}: it is larger than ${settings.maxBody / 2 ** 20} MiB`);
    this.game.stop();
    notify(`Reading ${file.name}…`);
    await this.game.shared.inTurn(async () => {
      const { game, position, picture, warnings = [] } = await request("/api/load", file).catch((error) => {
        throw new Error(`cannot load ${file.name}. ${explain(error)}`);
      });
      if (picture) {
        this.editPosition(picture, { picture: await cutPicture(file, picture, picture.rows, warnings) });
        return notify(""); // its warnings stay beside the advice
      }
      if (game) {
        this.switchTo(false);
        this.game.shared.changed(game);
      } else {
        this.edit({ text: position, ignoreFlags: false, ...statedAssumptions(position) });
      }
      notify(warnings.slice(0, 3).map(sentence).join(" "), "warn");
    });
  }
}

async function startPage() {
  try {
    if (settings.site) await useWorkers(settings.site, (share) => (byId("loading-progress", HTMLProgressElement).value = share));
    const view = await request("/api/game");
    byId("loading").hidden = true;
    byId("modes").hidden = false;
    new App(view);
  } catch (error) {
    byId("loading").replaceChildren(element("p", "bad", `The solver could not be loaded. ${explain(error)}`));
    byId("loading").hidden = false;
  }
}

track(startPage());
