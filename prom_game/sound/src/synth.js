// Oscillators, envelopes, filters and levels. A sound is a Float32Array of mono samples.

export const RATE = 44100;
export const TAU = 2 * Math.PI;

/** @param {number} seconds */
export const toSamples = (seconds) => Math.round(seconds * RATE);
/** @param {number} decibels */
export const toGain = (decibels) => 10 ** (decibels / 20);
/** @param {number} gain */
export const toDecibels = (gain) => 20 * Math.log10(gain);
/** @param {number} pitch A MIDI note number. */
export const toHertz = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

/** @param {Float32Array} sound */
export const peak = (sound) => sound.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
/** @param {Float32Array} sound */
export const rms = (sound) => Math.sqrt(sound.reduce((sum, x) => sum + x * x, 0) / sound.length);

/**
 * Samples a function of time, and fades it in and out so that it cannot click.
 * @param {{ seconds: number, attack?: number, release?: number }} envelope The fades lie within `seconds`.
 * @param {(t: number) => number} wave Called once for each sample, in order, so it may keep state.
 */
export function render({ seconds, attack = 0.002, release = 0.02 }, wave) {
  /** @param {number} x */
  const ease = (x) => (x >= 1 ? 1 : x * x * (3 - 2 * x));
  return new Float32Array(toSamples(seconds)).map((_, i) => {
    const t = i / RATE;
    return wave(t) * ease(t / attack) * ease((seconds - t) / release);
  });
}

/**
 * A sine wave that dies away.
 * @param {number} hertz
 * @param {number} decay Seconds to fall to 1/e.
 * @param {number} t
 */
export const ring = (hertz, decay, t) => Math.sin(TAU * hertz * t) * Math.exp(-t / decay);

/**
 * Repeatable white noise between -1 and 1, from a linear congruential generator.
 * @param {number} seed
 */
export function noise(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state / 2 ** 31;
  };
}

/**
 * A sawtooth oscillator, with its corner rounded (PolyBLEP) against aliasing.
 * @param {number} phase Where it starts, from 0 to 1.
 * @returns {(hertz: number) => number}
 */
export function saw(phase = 0) {
  return (hertz) => {
    const step = hertz / RATE;
    phase = (phase + step) % 1;
    const ramp = 2 * phase - 1;
    if (phase < step) return ramp + (1 - phase / step) ** 2;
    if (phase > 1 - step) return ramp - (1 - (1 - phase) / step) ** 2;
    return ramp;
  };
}

/**
 * A two-pole state-variable filter, whose cutoff may move from sample to sample.
 * @param {'low' | 'band' | 'high'} pass
 * @returns {(input: number, cutoff: number) => number}
 */
export function filter(pass, resonance = Math.SQRT1_2) {
  let bandState = 0;
  let lowState = 0;
  return (input, cutoff) => {
    const g = Math.tan((Math.PI * cutoff) / RATE);
    const band = (bandState + g * (input - lowState)) / (1 + g * (g + 1 / resonance));
    const low = lowState + g * band;
    bandState = 2 * band - bandState;
    lowState = 2 * low - lowState;
    if (pass === 'low') return low;
    return pass === 'band' ? band / resonance : input - band / resonance - low;
  };
}

/**
 * Adds a sound into another. What runs past the end wraps round to the start, which closes a loop.
 * @param {Float32Array} target
 * @param {Float32Array} sound
 * @param {number} start In samples.
 */
export function addInto(target, sound, start, gain = 1) {
  for (let i = 0; i < sound.length; i++) target[(start + i) % target.length] += gain * sound[i];
}

/**
 * @param {Float32Array} sound
 * @param {number} decibels
 */
export function withPeak(sound, decibels) {
  const gain = toGain(decibels) / peak(sound);
  return sound.map((x) => x * gain);
}
