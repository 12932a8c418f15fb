// Keeps the editor's position in the page's address, so that an analysis can be shared as a link.
// It goes after the #, which a browser does not send to the host: #analysis=CODE, and then any assumptions.

/**
 * What the odds depend on, besides the position.
 * @typedef {object} Assumptions
 * @property {boolean} ignoreFlags
 * @property {string} rule the first-click rule, which matters on an untouched board, and always if it is xp
 * @property {string} start the first click as "X,Y", or "" if it is not known; it matters only under xp
 */

/** The comment by which a saved position says that its flags are not trusted. */
export const IGNORE_FLAGS = "# ignore flags";

/** The least time between two changes of the address, in milliseconds. Safari refuses more than 100 in 30 seconds. */
const CHANGE_INTERVAL = 350;

/** How many of the page's earlier addresses are remembered. */
const MOST_EARLIER = 8;

let wantedHash = "";
let resting = false;
/** @type {string[]} */
let earlierHashes = [];

/** @typedef {{hash: string, earlierHashes: string[]}} AddressRecord */

/**
 * Returns what the next load of the page needs for isOwnAddress.
 * @returns {AddressRecord}
 */
export function recordAddress() {
  return { hash: location.hash, earlierHashes };
}

/**
 * Tells whether the address is one that the last load of the page left, and so is not a link to follow.
 * The address lags behind an edit, so a reload may set out with an earlier one than the page ended with.
 * @param {AddressRecord} record
 */
export function isOwnAddress({ hash, earlierHashes: earlier = [] }) {
  const [navigation] = performance.getEntriesByType("navigation");
  const reloaded = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
  return hash === location.hash || (reloaded && earlier.includes(location.hash));
}

/** Returns the position in the address, as text that the session reads, or null if there is none. */
export function sharedPosition() {
  return location.hash.startsWith("#analysis=") ? `?${location.hash.slice(1)}` : null;
}

/**
 * Returns what a link or a saved position says of how it is to be analysed.
 * @param {string} text
 * @returns {Partial<Assumptions>}
 */
export function statedAssumptions(text) {
  if (!text.includes("analysis=")) return text.includes(IGNORE_FLAGS) ? { ignoreFlags: true } : {};
  return {
    ignoreFlags: text.includes("&ignore_flags=true"),
    rule: /&first_click=(opening|xp|none)\b/.exec(text)?.[1] ?? "safe",
    start: /&start=(\d+,\d+)/.exec(text.replace(/%2C/i, ","))?.[1] ?? "",
  };
}

/**
 * Puts a position in the address, or with "" takes it out. Returns the whole address.
 * @param {string} link the link of an analysis
 * @param {Assumptions} assumptions
 */
export function sharePosition(link, { ignoreFlags, rule, start }) {
  const parameters = [link, ignoreFlags && "ignore_flags=true", rule !== "safe" && `first_click=${rule}`, start && `start=${start}`];
  wantedHash = link && `#${parameters.filter(Boolean).join("&")}`;
  if (!resting) changeAddress();
  return addressWith(wantedHash);
}

function changeAddress() {
  resting = location.hash !== wantedHash;
  if (!resting) return;
  earlierHashes = [...earlierHashes, location.hash].slice(-MOST_EARLIER);
  history.replaceState(null, "", addressWith(wantedHash));
  setTimeout(changeAddress, CHANGE_INTERVAL);
}

/** @param {string} hash */
function addressWith(hash) {
  return location.href.split("#")[0] + hash;
}
