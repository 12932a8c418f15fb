// Keeps the editor's position in the page's address, so that an analysis can be shared as a link.
// It goes after the #, which a browser does not send to the host: #analysis=CODE, and perhaps &ignore_flags=true.

/** The least time between two changes of the address, in milliseconds. Safari refuses more than 100 in 30 seconds. */
const CHANGE_INTERVAL = 350;

let wantedHash = "";
let resting = false;

/** Returns the position in the address, as text that the session reads, or null if there is none. */
export function sharedPosition() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if (!parameters.has("analysis")) return null;
  return { text: `?analysis=${parameters.get("analysis")}`, ignoreFlags: parameters.get("ignore_flags") === "true" };
}

/**
 * Puts a position in the address, or with "" takes it out. Returns the whole address.
 * @param {string} link the link of an analysis
 * @param {boolean} ignoreFlags
 */
export function sharePosition(link, ignoreFlags = false) {
  wantedHash = link && `#${link}${ignoreFlags ? "&ignore_flags=true" : ""}`;
  if (!resting) changeAddress();
  return addressWith(wantedHash);
}

function changeAddress() {
  resting = location.hash !== wantedHash;
  if (!resting) return;
  history.replaceState(null, "", addressWith(wantedHash));
  setTimeout(changeAddress, CHANGE_INTERVAL);
}

/** @param {string} hash */
function addressWith(hash) {
  return location.href.split("#")[0] + hash;
}
