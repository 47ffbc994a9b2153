// What the game asks of its page. `platform/web.rs` is the other half.

const cover = /** @type {HTMLElement} */ (document.querySelector('#cover'));

/** @returns {string[]} The link's query, as a command line. Hosts add parameters of their own, which are left out. */
export function linkArguments() {
  const query = new URLSearchParams(location.search);
  const options = ['story', 'quiz', 'seed'].filter((name) => query.has(name));
  const words = options.map((name) => `--${name}=${query.get(name)}`);
  return query.has('workbench') ? [...words, '--workbench'] : words;
}

/** @returns {void} */
export function showGame() {
  if ('failed' in cover.dataset) return;
  cover.hidden = true;
  document.querySelector('canvas')?.focus();
}

/**
 * The first failure stays, since any others follow from it.
 * @param {string} cause
 * @returns {void}
 */
export function showFailure(cause) {
  if ('failed' in cover.dataset) return;
  cover.dataset.failed = '';
  cover.hidden = false;
  document.querySelector('#progress')?.remove();
  document.querySelector('#message')?.replaceChildren(`The game can't run: ${cause}${/[.?]$/.test(cause) ? '' : '.'}`);
}

/**
 * @param {number} mostBytes How much of the file to read.
 * @returns {Promise<{name: string, bytes?: Uint8Array} | undefined>} Nothing if the player backs out.
 */
export async function chooseFile(mostBytes) {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  await new Promise((resolve) => {
    input.addEventListener('change', resolve);
    input.addEventListener('cancel', resolve);
    input.click();
  });
  const file = input.files?.[0];
  if (!file) return undefined;
  const contents = file.slice(0, mostBytes).arrayBuffer();
  return { name: file.name, bytes: await contents.then((it) => new Uint8Array(it)).catch(() => undefined) };
}
