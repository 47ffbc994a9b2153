// Decodes what was baked with SoX, and prints its levels.

import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SOUND_FOLDER } from './ogg.js';
import { peak, RATE, rms, toDecibels } from './synth.js';

/**
 * @param {string} path
 * @returns {Float32Array} Interleaved samples.
 */
function decode(path) {
  const bytes = execFileSync('sox', [path, '-t', 'f32', '-'], { maxBuffer: Infinity });
  return new Float32Array(Uint8Array.from(bytes).buffer);
}

/**
 * @param {string} path
 * @param {number} channels
 */
function measure(path, channels) {
  const samples = decode(path);
  const steps = samples.map((x, i) => x - (samples.at(i - channels) ?? 0));
  /** @type {(x: number, digits: number) => number} */
  const round = (x, digits) => Number(x.toFixed(digits));
  return {
    bytes: statSync(path).size,
    seconds: round(samples.length / channels / RATE, 3),
    'peak dBFS': round(toDecibels(peak(samples)), 1),
    'RMS dBFS': round(toDecibels(rms(samples)), 1),
    DC: round(samples.reduce((sum, x) => sum + x) / samples.length, 5),
    // The jump from the last sample to the first, beside the RMS jump between any two neighbours.
    'seam step': round(peak(steps.subarray(0, channels)), 4),
    'usual step': round(rms(steps), 4),
  };
}

for (const [folder, channels] of Object.entries({ music: 2, voices: 1, effects: 1 })) {
  const files = readdirSync(join(SOUND_FOLDER, folder));
  console.table(Object.fromEntries(files.map((file) => [file, measure(join(SOUND_FOLDER, folder, file), channels)])));
}
