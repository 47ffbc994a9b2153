// Serves $SITE on loopback, and visits it in Chromium.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after } from 'node:test';
import { gunzipSync } from 'node:zlib';

import { chromium } from 'playwright-core';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm' };
export const GAME = 'some/path/';
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const TABLET = { viewport: { width: 1080, height: 810 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
  const file = await readFile(join(process.env.SITE, path)).catch(() => undefined);
  response.writeHead(file ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
  response.end(file);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

after(() => server.close());

function launch(device) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      // Emulation alone leaves a canvas with the wrong count of pixels.
      `--force-device-scale-factor=${device.deviceScaleFactor ?? 1}`,
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--autoplay-policy=document-user-activation-required',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** One visitor, with storage of their own. The test fails on any error in their console that it doesn't expect. */
export async function visit(test, path, { device = DESKTOP, prepare, expectedError } = {}) {
  const browser = await launch(device);
  const context = await browser.newContext(device);
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  // Bevy logs its errors as plain messages.
  page.on('console', (message) => /^%cERROR/.test(message.text()) && errors.push(message.text()));
  test.after(async () => {
    await browser.close();
    assert.deepEqual(
      errors.filter((it) => !expectedError?.test(it)),
      [],
    );
  });
  await prepare?.(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  return new Visitor(page, device);
}

class Visitor {
  constructor(page, device) {
    this.page = page;
    this.device = device;
  }

  async started() {
    await this.page.waitForSelector('#cover[hidden], #cover[data-failed]', { state: 'attached' });
    assert.ok(await this.page.isHidden('#cover'), await this.page.textContent('#message'));
    await this.frames(4);
  }

  async failure() {
    return this.page.textContent('#cover[data-failed] #message');
  }

  /** Software rendering has no fixed pace, so waits are counted in frames. */
  async frames(count) {
    await this.page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Clicks or taps each point of the game's own canvas, which is 1280 by 720 and centred. */
  async press(...points) {
    const { width, height } = this.page.viewportSize();
    const zoom = Math.min(width / 1280, height / 720);
    for (const [x, y] of points) {
      const at = [width / 2 + (x - 640) * zoom, height / 2 + (y - 360) * zoom];
      if (this.device.hasTouch) {
        await this.page.touchscreen.tap(...at);
      } else {
        await this.page.mouse.move(...at);
        await this.frames(2);
        await this.page.mouse.click(...at);
      }
      await this.frames(5);
    }
  }

  /** `bevy_egui` reads modifiers once a frame, so each key of a chord is held for a few. */
  async type(...chords) {
    for (const keys of chords.map((chord) => chord.split('+'))) {
      for (const key of keys) {
        await this.page.keyboard.down(key);
        await this.frames(3);
      }
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
      await this.frames(2);
    }
  }

  /** The text of one of the game's files, if it is stored. */
  async stored(path) {
    const value = await this.page.evaluate((key) => localStorage.getItem(key), `last-dance/${path}`);
    return value ? gunzipSync(Buffer.from(value.split(' ')[1], 'base64')).toString() : undefined;
  }

  /** Returns the path of the file that a press downloads. */
  async download(point) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(point)]);
    return download.path();
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), scale: 'css' });
  }
}
