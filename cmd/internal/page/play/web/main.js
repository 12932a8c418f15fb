// Starts the page, and handles what the game and the editor share: the tabs, the keyboard, files and links.
import { byId, element, pageData } from "../../dom.js";
import { isOwnAddress, recordAddress, sharedGame, sharedPosition } from "./address.js";
import { request, useWorkers } from "./api.js";
import { button, download } from "./controls.js";
import { EditorScreen } from "./editor.js";
import { GameScreen } from "./game.js";
import { asReadable, cutPicture } from "./picture.js";
import { positionOf, positionText } from "./position.js";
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

/** How many of the editor's earlier drafts outlast a reload. */
const KEPT_DRAFTS = 5;

class App {
  editing = false;
  /** The editor, as the last load of the page in this tab left it. The game is the session's to keep. */
  #kept = new Stored("sessionStorage", "sapper-drafts");

  /** @param {import("./api.js").GameView} view */
  constructor(view) {
    this.game = new GameScreen(view, settings, settings.rule);
    this.editor = new EditorScreen(settings);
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
      if (!this.editor.pasteReplacesAll(text)) return;
      event.preventDefault();
      this.edit({ text });
      this.offerUndo();
    } else if (text && !(target instanceof Element && target.matches("input[type=number]"))) {
      track(this.pasteText(text));
    }
  }

  /**
   * Takes text that was pasted outside the text box. It may be a stray paste, so it changes nothing unless it can be read.
   * @param {string} text
   */
  async pasteText(text) {
    try {
      await this.load(new File([text], "the pasted text"), this.editing);
    } catch (error) {
      notify(explain(error), "bad", button("Edit it as text", () => this.edit({ text })));
    }
  }

  /** Offers the way back from a position that has just replaced another. */
  offerUndo() {
    const { earlier } = this.editor;
    const depth = earlier.length;
    if (depth === 0) return notify("");
    const goBack = () => {
      while (earlier.length >= depth) this.editor.undo(); // with any edits since
    };
    notify("That replaced the last position.", "", button("Go back", goBack));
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
   * @param {import("./picture.js").Picture} [picture]
   */
  editPosition(position, picture) {
    this.edit({ text: positionText(position), position, picture });
  }

  /** Edits the game's position under the game's own first-click rule, so that both give the same odds. */
  copyGame() {
    const { view } = this.game;
    // A board from a file has no rule to pass on, once it has been clicked.
    const rule = view.first_click === "none" && view.open > 0 ? settings.rule : view.first_click;
    this.editPosition({ ...positionOf(view), first_click: rule });
  }

  remember() {
    const { draft, earlier } = this.editor;
    const record = { start: settings.position, ...recordAddress(), draft, editing: this.editing };
    // Pictures can fill the storage, and then the draft matters more than the way back.
    [earlier.slice(-KEPT_DRAFTS), []].some((kept) => this.#kept.write(JSON.stringify({ ...record, earlier: kept })));
  }

  /** Goes on where a reload left off. Failing that, it starts with the position of the address or the command line. */
  recall() {
    const kept = JSON.parse(this.#kept.read() || "null");
    const goesOn = kept?.start === settings.position;
    const isLink = sharedPosition() && !(goesOn && isOwnAddress(kept));
    this.showScreen(goesOn && kept.editing);
    if (goesOn) this.editor.earlier = kept.earlier;
    if (goesOn && kept.draft.text) this.editor.open(kept.draft);
    if (isLink || sharedGame()) this.followLink();
    else if (!goesOn && settings.position) this.edit({ text: settings.position });
  }

  followLink() {
    const [position, game] = [sharedPosition(), sharedGame()];
    if (position) this.edit({ text: position });
    if (!game) return;
    this.editor.share(); // takes the game out of the address, so that a reload does not start it again
    track(this.load(new File([game], "the game in the link")));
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
    if ((event.ctrlKey || event.metaKey) && key === "z" && this.editing && !this.editor.typing) {
      event.preventDefault();
      return this.editor.undo();
    }
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches(FIELDS) || (target.matches("button, summary") && (key === " " || key === "Enter"))) return;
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

  /**
   * @param {File} file
   * @param {boolean} onlyPosition sends even a game to the editor
   */
  async load(file, onlyPosition = false) {
    if (file.size > settings.maxBody) throw new Error(`cannot load ${file.name}: it is larger than ${settings.maxBody / 2 ** 20} MiB`);
    this.game.stop();
    notify(`Reading ${file.name}…`, "muted");
    await this.game.shared.inTurn(async () => {
      const content = await asReadable(file);
      const { game, position, picture, warnings = [] } = await request(`/api/load?edit=${onlyPosition}`, content).catch((error) => {
        throw new Error(`cannot load ${file.name}. ${explain(error)}`);
      });
      if (game) {
        this.switchTo(false);
        this.game.shared.changed(game);
        return notify(warnings.map(sentence).join(" "), "warn");
      }
      // The warnings stay with the position, beside its advice.
      if (!picture) this.edit({ text: position });
      else this.editPosition({ ...positionOf(picture), first_click: settings.rule, caveats: warnings }, await cutPicture(content, picture));
      this.offerUndo();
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
