// Checks that the game can run here, downloads it, and starts it.

import { showFailure } from './host.js';
import { spareBrowserKeys, unlockSound } from './input.js';

/** @returns {string | undefined} What this browser lacks. */
function missingFeature() {
  if (typeof WebAssembly !== 'object') return 'WebAssembly';
  if (typeof DecompressionStream !== 'function') return 'a browser from 2023 or later';
  const probe = document.createElement('canvas').getContext('webgl2');
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe ? undefined : 'WebGL 2. Turning on graphics acceleration in your browser may help';
}

/**
 * @param {HTMLProgressElement} bar
 * @returns {Promise<ArrayBuffer>} The game's WebAssembly.
 */
async function download(bar) {
  const response = await fetch('game.bin');
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** @returns {Promise<void>} */
async function start() {
  document.querySelector('#stalled')?.remove();
  const missing = missingFeature();
  if (missing) return showFailure(`it needs ${missing}`);

  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('#game'));
  canvas.addEventListener('webglcontextlost', () =>
    showFailure('the browser has taken its graphics away. Reload to go on'),
  );
  spareBrowserKeys();
  unlockSound();

  const bar = /** @type {HTMLProgressElement} */ (document.querySelector('#progress'));
  const loading = Promise.all([import('./game.js'), download(bar)]);
  const [game, bytes] = await loading.catch((error) => {
    throw new Error(`it could not be downloaded (${error.message}). Reload to try again`);
  });
  bar.removeAttribute('value');
  await game.default({ module_or_path: bytes });
}

addEventListener('error', ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure('it has crashed. Reload to go on from your last move');
});
start().catch((error) => showFailure(error.message));
