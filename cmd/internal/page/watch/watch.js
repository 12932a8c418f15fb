// Plays the replay, and ties it to the buttons, the keys and the address bar.
import { byId, pageData } from "../dom.js";
import { Fewest } from "./fewest.js";
import { Game } from "./game.js";
import { Pane } from "./pane.js";
import { Timeline } from "./timeline.js";

/** In moves a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 300];
const FIRST_SPEED = 3;
const MOST_DRAWINGS = 30;
/** A guess stays up as long as this many moves, but no longer than LONGEST_PAUSE milliseconds. */
const GUESS_DURATION = 16, LONGEST_PAUSE = 3000;
/** In pixels. */
const SMALL_CELL = 22;
/** Two boards of up to this many columns stand side by side even on a phone. */
const NARROW_BOARD = 12;
/** Browsers limit how often the address may change, the strictest to once in 300 milliseconds. */
const ADDRESS_DELAY = 350;

/** @type {import("./game.js").ShowData} */
const show = pageData();
const games = show.games.map((data) => new Game(data, show.width));
const lastStep = games[0].data.steps.length - 1;
const panes = games.map((game, side) => new Pane(game, show.height, side, linkTo));
const timeline = new Timeline(show, games, linkTo);
const speedMenu = byId("speed", HTMLSelectElement), oddsMenu = byId("odds", HTMLSelectElement);

/** @type {Fewest | null} while it is shown */
let fewest = null;
let current = 0;
/** The timer of the next step, or 0 while paused. */
let timer = 0;

/** @param {number} step */
function linkTo(step) {
  return step === lastStep ? "#end" : `#move=${step + 1}`;
}

/** Returns the step that an address names, or null. */
function linkedStep(hash = location.hash) {
  if (hash === "#end") return lastStep;
  const number = /^#(?:move[=-])?(\d+)$/.exec(hash)?.[1];
  return number ? Number(number) - 1 : null;
}

function draw() {
  const withOdds = oddsMenu.value === "always" || (oddsMenu.value === "guesses" && show.stops.includes(current));
  for (const pane of panes) {
    pane.draw(pane.game.data.steps[current], withOdds);
    pane.story.ariaLive = timer ? "off" : "polite";
  }
  fewest?.seek(games[0].data.steps[current]);
  timeline.draw(current);
  byId("link", HTMLAnchorElement).href = linkTo(current);
  byId("copied").textContent = "";
  byId("play").classList.toggle("playing", timer !== 0);
  byId("play").ariaLabel = timer ? "Pause" : "Play";
}

/**
 * Pauses at a step.
 * @param {number} step
 */
function seek(step) {
  clearTimeout(timer);
  timer = 0;
  current = Math.max(0, Math.min(step, lastStep));
  draw();
}

let addressTimer = 0;

function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  history.replaceState(null, "", linkTo(current));
}

function updateAddressSoon() {
  addressTimer ||= setTimeout(updateAddress, ADDRESS_DELAY);
}

/** Pauses, and copies the address of the present move. Of a file it leaves out the folder, which is private and of no use elsewhere. */
async function copyLink() {
  seek(current);
  updateAddress();
  try {
    const isFile = location.protocol === "file:";
    await navigator.clipboard.writeText(isFile ? location.pathname.split("/").pop() + location.hash : location.href);
    byId("copied").textContent = isFile ? "Copied: send it with the file" : "Copied";
  } catch { // the browser does not allow it
    byId("copied").textContent = `Add ${location.hash} to the page's address`;
  }
}

/**
 * Pauses at a step that the reader chose, and puts it in the address bar.
 * @param {number} step
 */
function goTo(step) {
  seek(step);
  updateAddressSoon();
}

const nextStop = () => show.stops.find((step) => step > current) ?? lastStep;
const previousStop = () => show.stops.findLast((step) => step < current) ?? 0;

/** Shows the current step for its time, then plays on, but never past a guess. */
function play() {
  const speed = SPEEDS[speedMenu.selectedIndex], stride = Math.max(1, Math.floor(speed / MOST_DRAWINGS));
  const delay = show.stops.includes(current) ? Math.min(GUESS_DURATION * 1000 / speed, LONGEST_PAUSE) : stride * 1000 / speed;
  timer = setTimeout(() => {
    current = Math.min(current + stride, nextStop());
    if (location.hash) updateAddressSoon(); // an address that names no move stands for the whole replay
    if (current < lastStep) play();
    else seek(lastStep);
  }, delay);
  draw();
}

function togglePlay() {
  if (timer || lastStep === 0) return goTo(current);
  if (current === lastStep) current = 0;
  play();
}

/**
 * @param {HTMLSelectElement} menu
 * @param {number} index
 */
function choose(menu, index) {
  menu.selectedIndex = Math.max(0, Math.min(index, menu.length - 1));
  draw();
}

function toggleZoom() {
  byId("zoom").ariaPressed = String(byId("stage").classList.toggle("zoomed"));
  offerZoom();
  draw();
}

function toggleFewest() {
  if (!show.fewest) return;
  fewest?.table.card.remove();
  fewest = fewest ? null : new Fewest(new Game(show.fewest, show.width), show.height);
  if (fewest) byId("boards").append(fewest.table.card);
  byId("fewest").ariaPressed = String(byId("stage").classList.toggle("pair", fewest !== null));
  fitWindow();
  draw();
}

/** Shows the button only where cells are small. */
function offerZoom() {
  byId("zoom").hidden = byId("zoom").ariaPressed !== "true" && panes[0].table.board.cells[0].offsetWidth >= SMALL_CELL;
}

/** @type {[button: string, keys: string[], act: () => void][]} */
const ACTIONS = [
  ["play", [" ", "k"], togglePlay],
  ["forward", ["arrowright", "."], () => goTo(current + 1)],
  ["back", ["arrowleft", ","], () => goTo(current - 1)],
  ["next-guess", ["n", "]"], () => goTo(nextStop())],
  ["previous-guess", ["p", "["], () => goTo(previousStop())],
  ["to-start", ["home", "s"], () => goTo(0)],
  ["to-end", ["end", "e"], () => goTo(lastStep)],
  ["to-parting", ["d"], () => show.parting >= 0 && goTo(show.parting)],
  ["zoom", ["z"], toggleZoom],
  ["fewest", ["f"], toggleFewest],
  ["", ["+", "="], () => choose(speedMenu, speedMenu.selectedIndex + 1)],
  ["", ["-", "_"], () => choose(speedMenu, speedMenu.selectedIndex - 1)],
  ["", ["o"], () => choose(oddsMenu, (oddsMenu.selectedIndex + 1) % oddsMenu.length)],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const pressesControl = event.key === " " && event.target instanceof Element && event.target.matches("select, summary, button:focus-visible");
  const isElsewhere = event.target instanceof Element && event.target.closest("dialog, .fewest");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesControl || isElsewhere) return;
  const action = ACTIONS.find(([, keys]) => keys.includes(event.key.toLowerCase()));
  if (!action) return;
  event.preventDefault();
  action[2]();
}

function layOut() {
  byId("stage").classList.toggle("two", games.length > 1);
  byId("stage").classList.toggle("pair", games.length > 1);
  byId("fewest").hidden = !show.fewest;
  byId("stage").classList.toggle("with-chances", !byId("chances").hidden);
  byId("boards").classList.toggle("wide", show.width > NARROW_BOARD);
  byId("boards").append(...panes.map((pane) => pane.table.card));
  byId("stories").append(...panes.map((pane) => pane.story));
  byId("panels").append(...panes.map((pane) => pane.panel));
  Object.assign(byId("warnings"), { textContent: show.warnings.join(" "), hidden: show.warnings.length === 0 });
  byId("difference").hidden = !show.difference;
  byId("difference").firstElementChild?.append(show.difference);
  byId("to-parting").hidden = show.parting < 0;
  speedMenu.append(...SPEEDS.map((speed) => new Option(`${speed} move${speed > 1 ? "s" : ""}/s`)));
  speedMenu.selectedIndex = FIRST_SPEED;
  fitWindow();
}

function fitWindow() {
  offerZoom();
  timeline.placeMarks();
}

function listen() {
  for (const [button, , act] of ACTIONS) {
    if (!button) continue;
    byId(button).addEventListener("click", (event) => {
      if (event.detail > 0) byId(button).blur(); // after a mouse click, space still plays
      act();
    });
  }
  timeline.scrubber.addEventListener("input", () => goTo(timeline.scrubber.valueAsNumber));
  for (const link of document.querySelectorAll("a")) { // the address may name that move already, and not change
    if (link.id !== "link" && link.hash) link.addEventListener("click", () => goTo(linkedStep(link.hash) ?? current));
  }
  for (const button of document.querySelectorAll(".practise")) button.addEventListener("click", () => goTo(current));
  byId("link").addEventListener("click", (event) => {
    event.preventDefault();
    copyLink();
  });
  addEventListener("blur", () => addressTimer && updateAddress()); // the reader may be about to copy it
  oddsMenu.addEventListener("change", draw);
  addEventListener("resize", fitWindow);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => seek(linkedStep() ?? current));
}

layOut();
listen();
seek(linkedStep() ?? show.parting);
if (linkedStep() === null && show.parting < 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlay();
