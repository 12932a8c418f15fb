// Keeps the editor's position in the page's address, so that an analysis can be shared as a link.
// It goes after the #, which a browser does not send to the host: #analysis=CODE, and then all that qualifies it.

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

/** Returns the game in an address that ends with #play=TEXT, as the text of a file, or null if there is none. */
export function sharedGame() {
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("play");
}

/**
 * Puts a position in the address, or with "" takes it out. Returns the whole address.
 * @param {string} link the link of an analysis
 */
export function sharePosition(link) {
  wantedHash = link && `#${link}`;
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
