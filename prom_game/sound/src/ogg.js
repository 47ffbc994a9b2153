// Encodes Ogg Vorbis, and says where it goes.

import { Buffer } from 'node:buffer';
import { fileURLToPath } from 'node:url';
import { createOggEncoder } from 'wasm-media-encoders';
import { RATE } from './synth.js';

export const SOUND_FOLDER = fileURLToPath(new URL('../../../assets/sound', import.meta.url));

/**
 * @param {Float32Array[]} channels One or two.
 * @param {number} quality From -1 to 10.
 */
export async function encode(channels, quality) {
  const encoder = await createOggEncoder();
  // The serial number is random unless it is given, which would change every file at every bake.
  encoder.configure({ channels: channels.length === 1 ? 1 : 2, sampleRate: RATE, vbrQuality: quality, oggSerialNo: 1 });
  // The encoder reuses its output buffer, so each piece is copied.
  const pieces = [];
  for (let start = 0; start < channels[0].length; start += RATE) {
    pieces.push(Buffer.from(encoder.encode(channels.map((channel) => channel.subarray(start, start + RATE)))));
  }
  return Buffer.concat([...pieces, encoder.finalize()]);
}
