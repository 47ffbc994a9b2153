// The interface's sounds. The pitched ones keep close to C major, which is near the key of most of the music.

import { brass, celesta, electricPiano, guitar, marimba, strings } from './instruments.js';
import { readPitch } from './notation.js';
import { reverb } from './reverb.js';
import { addInto, filter, noise, render, ring, toHertz, toSamples, withPeak } from './synth.js';

/**
 * @typedef {{ sound: Float32Array, at: number, gain: number }} Layer `at` is in seconds.
 * @typedef {{ seconds: number, peak: number, wet?: number, layers: Layer[] }} Effect `peak` is in dBFS.
 */

/**
 * Notes one after another, or together if `gap` is 0.
 * @param {import('./instruments.js').Instrument} instrument
 * @param {string} notes
 * @param {{ at?: number, gap?: number, held?: number, gain?: number }} timing
 * @returns {Layer[]}
 */
const play = (instrument, notes, { at = 0, gap = 0, held = gap, gain = 1 }) =>
  notes.split(' ').map((name, i) => ({ sound: instrument(toHertz(readPitch(name)), held), at: at + i * gap, gain }));

/**
 * Paper on the move: noise that sweeps from one frequency to another.
 * @param {{ at?: number, seconds: number, from: number, to: number, gain?: number }} sweep
 * @returns {Layer}
 */
function swish({ at = 0, seconds, from, to, gain = 1 }) {
  const source = noise(from);
  const band = filter('band', 1.3);
  const envelope = { seconds, attack: 0.6 * seconds, release: 0.4 * seconds };
  return { sound: render(envelope, (t) => band(source(), from * (to / from) ** (t / seconds))), at, gain };
}

/**
 * A knock on wood.
 * @param {number} hertz
 * @param {number} decay
 * @returns {Layer}
 */
function tap(hertz, decay, at = 0) {
  const envelope = { seconds: 8 * decay, attack: 0.001 };
  return { sound: render(envelope, (t) => ring(hertz, decay, t) + 0.4 * ring(2.3 * hertz, decay / 2, t)), at, gain: 1 };
}

/**
 * An electric bell: a clapper that strikes a gong 20 times a second, then lets it ring.
 * @returns {Layer[]}
 */
function schoolBell() {
  const gong = render(
    { seconds: 1.2, attack: 0.001, release: 0.3 },
    (t) => ring(880, 0.3, t) + 0.7 * ring(2040, 0.12, t) + 0.5 * ring(3340, 0.04, t) + 0.3 * ring(4730, 0.015, t),
  );
  const chance = noise(1);
  return Array.from({ length: 16 }, (_, i) => ({ sound: gong, at: i / 20 + 0.001 * (1 + chance()), gain: 1 }));
}

/** @type {Record<string, Effect>} */
export const effects = {
  click: { seconds: 0.04, peak: -16, layers: [tap(1050, 0.006)] },
  card: { seconds: 0.2, peak: -13, layers: [swish({ seconds: 0.09, from: 1800, to: 4500 }), tap(240, 0.014, 0.08)] },
  accept: {
    seconds: 0.8,
    peak: -11,
    wet: 0.4,
    layers: [
      ...play(electricPiano, 'C5 E5 G5', { gap: 0.075, held: 0.3 }),
      ...play(celesta, 'C6', { at: 0.225, held: 0.3 }),
    ],
  },
  reject: {
    seconds: 0.75,
    peak: -11,
    wet: 0.3,
    layers: [
      ...play(electricPiano, 'G4 Eb4', { gap: 0.13, held: 0.05 }),
      ...play(electricPiano, 'C4 F#3', { at: 0.26, held: 0.25 }),
    ],
  },
  neutral: { seconds: 0.5, peak: -13, wet: 0.3, layers: play(marimba, 'G4 G4', { gap: 0.13 }) },
  good: { seconds: 0.3, peak: -17, layers: play(marimba, 'G5 C6', { gap: 0.06 }) },
  bad: { seconds: 0.3, peak: -16, layers: play(guitar, 'F4 D4', { gap: 0.08, held: 0.02 }) },
  goal: {
    seconds: 1.5,
    peak: -11,
    wet: 0.5,
    layers: [
      ...play(brass, 'G4 C5 E5', { gap: 0.11, held: 0.07 }),
      ...play(brass, 'G5 E5', { at: 0.33, gap: 0.2, held: 0.09 }),
      ...play(brass, 'C4 G4 E5 C6', { at: 0.64, held: 0.45, gain: 0.55 }),
      ...play(celesta, 'C6 E6 G6', { at: 0.64, gap: 0.06, gain: 0.4 }),
    ],
  },
  goal_lost: {
    seconds: 1.4,
    peak: -12,
    wet: 0.5,
    layers: [
      ...play(electricPiano, 'G5 Eb5 D5', { gap: 0.18 }),
      ...play(electricPiano, 'F3 Ab3 C4 C5', { at: 0.54, held: 0.55, gain: 0.5 }),
    ],
  },
  storyline: {
    seconds: 1.5,
    peak: -12,
    wet: 0.5,
    layers: [
      swish({ seconds: 0.2, from: 900, to: 3800, gain: 1.6 }),
      swish({ at: 0.17, seconds: 0.12, from: 3200, to: 1400, gain: 1.2 }),
      ...play(celesta, 'G5 D6 G6', { at: 0.3, gap: 0.09, held: 0.4, gain: 0.6 }),
    ],
  },
  day: { seconds: 1.7, peak: -13, wet: 0.6, layers: schoolBell() },
  // The title's minor plagal cadence, so that it suits a happy ending or a rueful one.
  ending: {
    seconds: 2.9,
    peak: -11,
    wet: 0.7,
    layers: [
      ...play(electricPiano, 'F3 C4 F4 A4', { gap: 0.06, held: 0.3 }),
      ...play(electricPiano, 'F3 D4 F4 Ab4', { at: 0.55, gap: 0.06, held: 0.3 }),
      ...play(electricPiano, 'C3 G3 E4 G4', { at: 1.15, gap: 0.06, held: 1.2 }),
      ...play(strings, 'C4 G4 E5', { at: 1.15, held: 1, gain: 0.2 }),
      ...play(celesta, 'C5 E5 G5 C6', { at: 1.4, gap: 0.1, held: 0.6, gain: 0.6 }),
    ],
  },
};

/** @param {Effect} effect */
export function assemble({ seconds, peak, wet = 0, layers }) {
  const dry = new Float32Array(toSamples(seconds));
  for (const { sound, at, gain } of layers) {
    const start = toSamples(at);
    addInto(dry, sound.subarray(0, dry.length - start), start, gain);
  }
  const room = reverb(0);
  const rumble = filter('high');
  const faded = render({ seconds, attack: 0.0005, release: seconds / 3 }, (t) => {
    const x = rumble(dry[toSamples(t)], 60);
    return x + wet * room(x);
  });
  return withPeak(faded, peak);
}
