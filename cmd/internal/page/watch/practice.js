// Hands a position of the replay to the play page. A replay is a file that may be opened anywhere, so it cannot know
// where a play page is: it offers the position as a file, and as a link to an address that the reader can change.
import { byId } from "../dom.js";

const USUAL_ADDRESS = "http://127.0.0.1:8080/";
const ADDRESS_KEY = "sapper.play-page";

/**
 * Opens the dialog.
 * @param {import("./game.js").Game} game
 * @param {number} frame
 */
export function offerPractice(game, frame) {
  const position = encodeURIComponent(game.withMines(frame));
  const dialog = byId("practice", HTMLDialogElement), field = byId("play-page", HTMLInputElement), link = byId("practice-link", HTMLAnchorElement);
  byId("practice-title").textContent = `Practise from move ${frame + 1}`;
  byId("practice-file", HTMLAnchorElement).href = `data:text/plain,${position}`;
  field.oninput = () => {
    const address = /^https?:\/\/[^#\s]+/i.exec(field.value.trim())?.[0];
    if (address) link.href = `${address}#play=${position}`;
    else link.removeAttribute("href");
  };
  field.value ||= rememberedAddress();
  field.dispatchEvent(new Event("input"));
  field.onchange = () => rememberedAddress(field.value);
  byId("close-practice").onclick = () => dialog.close();
  dialog.showModal();
}

/**
 * Returns the play page's address, after storing a new one if that is given.
 * @param {string} [address]
 */
function rememberedAddress(address) {
  try {
    if (address) localStorage.setItem(ADDRESS_KEY, address);
    return localStorage.getItem(ADDRESS_KEY) ?? USUAL_ADDRESS;
  } catch { // the browser allows no storage
    return USUAL_ADDRESS;
  }
}
