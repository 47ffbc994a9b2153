// The game, as a visitor meets it.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';

import { DESKTOP, GAME, TABLET, visit } from './visit.js';

const TUTORIAL = `${GAME}?story=first_steps`;
const AUTOSAVE = 'autosaves/story-first_steps.ron';

// Places on the game's canvas.
const CONTINUE_OR_STORIES = [640, 253];
const LOAD = [640, 449];
const FIRST_STORY = [180, 180];
const SKIP = [1140, 553];
const [KENJI, TOBIAS, WREN] = [500, 640, 780].map((x) => [x, 380]);
const FIRST_CARD = [130, 680];
const GO_FOR_IT = [1060, 640];
const AFTER_THE_VERDICT = [70, 690];
const [MENU, FINISH] = [60, 1210].map((x) => [x, 28]);
const SAVE_OR_LOAD = [640, 253];
const DOWNLOAD = [537, 237];
const OPEN_A_FILE = [416, 203];

const turnsIn = (save) => save.match(/Play\(\(initiator:/g).length;
const cheapTurn = (visitor) => visitor.press(SKIP, KENJI, WREN, FIRST_CARD);

/** Keeps the loudest sample that the page has been given to play, and its sound's context. */
function listen(page) {
  return page.addInitScript(() => {
    window.heard = { peak: 0 };
    const { copyToChannel } = AudioBuffer.prototype;
    AudioBuffer.prototype.copyToChannel = function (samples, channel) {
      window.heard.peak = Math.max(window.heard.peak, ...samples);
      copyToChannel.call(this, samples, channel);
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.context = this.context;
      start.call(this, when);
    };
  });
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, tablet: TABLET })) {
  test(`on a ${name}, a story is played with sound, reloaded, continued and finished`, async (t) => {
    const visitor = await visit(t, GAME, { device, prepare: listen });
    const { page } = visitor;
    await visitor.started();
    t.diagnostic(`the title screen took ${Math.round(await page.evaluate(() => performance.now()))} ms`);
    await visitor.screenshot(`${name}-title`);
    const pixels = await page.$eval('#game', (canvas) => canvas.width);
    assert.equal(pixels, device.viewport.width * (device.deviceScaleFactor ?? 1));

    await visitor.press(CONTINUE_OR_STORIES);
    await page.waitForFunction(() => window.heard.context?.state === 'running' && window.heard.peak > 0.02);
    await visitor.press(FIRST_STORY);
    await cheapTurn(visitor);
    assert.equal(turnsIn(await visitor.stored(AUTOSAVE)), 1);

    await page.reload();
    await visitor.started();
    await visitor.press(CONTINUE_OR_STORIES);
    await visitor.screenshot(`${name}-continued`);
    await visitor.press(TOBIAS, WREN, FIRST_CARD, GO_FOR_IT);
    await visitor.screenshot(`${name}-second-turn`);
    assert.equal(turnsIn(await visitor.stored(AUTOSAVE)), 2);

    // The matchmaking has a follow-up.
    await visitor.press(SKIP, AFTER_THE_VERDICT, SKIP, AFTER_THE_VERDICT, FINISH, SKIP);
    await visitor.screenshot(`${name}-end`);
    assert.match(await visitor.stored('records.ron'), /first_steps/);
  });
}

const BROKEN_STORAGE = {
  blocked: () =>
    Object.defineProperty(window, 'localStorage', {
      get: () => {
        throw new DOMException('no', 'SecurityError');
      },
    }),
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(`${key++}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [state, sabotage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, a save is downloaded, and opens in another browser`, async (t) => {
    const first = await visit(t, TUTORIAL, { prepare: (page) => page.addInitScript(sabotage) });
    await first.started();
    await cheapTurn(first);
    await first.screenshot(`storage-${state}`);
    await first.press(MENU, SAVE_OR_LOAD);
    const file = await first.download(DOWNLOAD);
    const save = await readFile(file, 'utf8');
    assert.equal(turnsIn(save), 1);
    await first.page.close();

    const second = await visit(t, GAME);
    await second.started();
    await second.press(LOAD);
    const [chooser] = await Promise.all([second.page.waitForEvent('filechooser'), second.press(OPEN_A_FILE)]);
    await chooser.setFiles({ name: 'mine.ron', mimeType: 'text/plain', buffer: Buffer.from(save) });
    await second.page.waitForFunction(() => localStorage.getItem('last-dance/saves/mine 1.ron'));
    assert.equal(await second.stored('saves/mine 1.ron'), save);
  });
}

test('a link names a quiz, which takes keys and a request for a hint', async (t) => {
  const visitor = await visit(t, `${GAME}?quiz=7&v=123`);
  await visitor.started();
  await visitor.page.waitForResponse(/poses\/felix/);
  await visitor.frames(5);
  await visitor.type('Escape', 'g', 'Tab', 'Tab', 'Tab', 'Enter');
  await visitor.frames(60);
  await visitor.screenshot('hint');
  await visitor.press(FINISH);
  assert.match(await visitor.stored('autosaves/story-pop_quiz.ron'), /Impress Kenji with Felix/);
});

test('the workbench takes an edit, and gives the world as a download', async (t) => {
  const visitor = await visit(t, `${GAME}?workbench`, { device: { ...DESKTOP, permissions: ['clipboard-write'] } });
  await visitor.started();
  const [firstReason, endOfItsWords, download, close] = [
    [1000, 65],
    [600, 277],
    [1190, 11],
    [1251, 11],
  ];
  await visitor.press(firstReason, endOfItsWords);
  await visitor.type('z', 'z');
  await visitor.page.evaluate(() => navigator.clipboard.writeText(' pasted'));
  await visitor.type('Control+v', 'Control+s');
  await visitor.screenshot('workbench');
  const packed = await readFile(await visitor.download(download));
  assert.ok(gunzipSync(packed.subarray(8)).includes('zz pasted"'));
  await visitor.press(close);
  await visitor.screenshot('workbench-closed');
});

const FAILURES = [
  ['?story=frist_steps', /frist_steps.*first_steps/],
  ['?quiz=seven', /this link is not right: invalid value 'seven'/],
  ['', /it needs WebGL 2/, (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))],
  ['', /it could not be downloaded/, (page) => page.route('**/game.bin', (route) => route.fulfill({ body: 'cut' }))],
];

for (const [query, message, prepare] of FAILURES) {
  test(`the page says ${message.source}`, async (t) => {
    const visitor = await visit(t, GAME + query, { prepare });
    assert.match(await visitor.failure(), message);
    await visitor.screenshot('failure');
  });
}
