// Files in localStorage, each as the time that it was written, a space, and its bytes in base 64.
// `platform/web/disk.rs` is the other half.

/** @type {Map<string, string>} What could not be stored. It lasts as long as the page. */
const unstored = new Map();

/** @returns {Storage | undefined} Nothing if the browser blocks it. */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function entry(key) {
  return unstored.get(key) ?? storage()?.getItem(key) ?? undefined;
}

/**
 * A write that fails leaves what was stored before as it was.
 * @param {string} key
 * @param {string} value
 * @returns {'full' | 'blocked' | undefined}
 */
function put(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
    return undefined;
  } catch (error) {
    unstored.set(key, value);
    return error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
  }
}

/**
 * @param {string} key
 * @returns {Uint8Array | undefined} No bytes if it is damaged.
 */
export function read(key) {
  const value = entry(key);
  if (value === undefined) return undefined;
  try {
    return Uint8Array.from(atob(value.slice(value.indexOf(' ') + 1)), (letter) => letter.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 * @returns {'full' | 'blocked' | undefined} Why it could be kept only in memory.
 */
export function write(key, bytes) {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return put(key, `${Date.now()} ${btoa(letters)}`);
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {void}
 */
export function rename(from, to) {
  const value = entry(from);
  if (value === undefined) return;
  unstored.delete(from);
  storage()?.removeItem(from);
  put(to, value);
}

/**
 * @param {string} key
 * @returns {number | undefined} Milliseconds since 1970, if there is such a file.
 */
export function writtenAt(key) {
  const value = entry(key);
  return value === undefined ? undefined : parseInt(value, 10) || 0;
}

/** @returns {string[]} */
export function keys() {
  return [...new Set([...Object.keys(storage() ?? {}), ...unstored.keys()])];
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
