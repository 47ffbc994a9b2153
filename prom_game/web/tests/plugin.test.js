// The plugin in another game's page, which `tests/web` stands for.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { visit } from './visit.js';

async function load(t, path, expectedError) {
  const { page } = await visit(t, 'host/', { expectedError });
  return page.evaluate(async (world) => {
    const wasm = await import('./web_host.js');
    await wasm.default();
    const host = new wasm.Host(world);
    let outcome;
    while (!(outcome = host.update())) await new Promise(requestAnimationFrame);
    return { outcome, pinned: wasm.pinnedHash() };
  }, path);
}

test('a packed world loads over HTTP, and tells the pinned story', async (t) => {
  const { outcome, pinned } = await load(t, 'world.cif');
  assert.equal(outcome, pinned);
});

test('a folder is refused, with advice', async (t) => {
  const { outcome } = await load(t, 'world/world.ron');
  assert.match(outcome, /can't list .* `cif pack WORLD/s);
});
