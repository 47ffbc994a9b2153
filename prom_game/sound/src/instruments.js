// Pitched instruments. Each plays one note, which rings on a little after it is let go.

import { filter, RATE, render, ring, saw, TAU } from './synth.js';

/** @typedef {(hertz: number, held: number) => Float32Array} Instrument `held` is in seconds. */

/**
 * A frequency ratio that starts to waver once a note has settled.
 * @param {number} t
 */
const vibrato = (t) => 1 + 0.004 * Math.min(1, t / 0.5) * Math.sin(TAU * 5.2 * t);

/**
 * Two-operator FM that mellows as it decays, with the ping of a tine on top.
 * @type {Instrument}
 */
export const electricPiano = (hertz, held) =>
  render({ seconds: held + 0.25, attack: 0.004, release: 0.28 }, (t) => {
    const phase = TAU * hertz * t;
    const index = 0.45 + 1.2 * Math.exp(-t / 0.35);
    // The small offset turns the sidebands slowly, for a gentle shimmer.
    const body = Math.sin(phase + index * Math.sin(phase + 2 * t)) * Math.exp(-t / 1.3);
    return body + 0.08 * ring(7 * hertz, 0.05, t);
  });

/**
 * A nylon string, plucked a fifth of the way along. Its higher partials die sooner.
 * @type {Instrument}
 */
export function guitar(hertz, held) {
  const partials = [1, 2, 3, 4, 6, 7, 8, 9].map((n) => ({
    frequency: n * hertz,
    gain: Math.sin((Math.PI * n) / 5) / n ** 1.4,
    decay: 0.8 / n ** 0.8,
  }));
  return render({ seconds: held + 0.2, attack: 0.003, release: 0.2 }, (t) =>
    partials.reduce((sum, { frequency, gain, decay }) => sum + gain * ring(frequency, decay, t), 0),
  );
}

/** @type {Instrument} */
export const marimba = (hertz) =>
  render(
    { seconds: 1, release: 0.3 },
    (t) => ring(hertz, 0.27, t) + 0.25 * ring(4 * hertz, 0.05, t) + 0.04 * ring(9.8 * hertz, 0.015, t),
  );

/** @type {Instrument} */
export const celesta = (hertz, held) =>
  render(
    { seconds: held + 0.6, release: 0.6 },
    (t) => ring(hertz, 0.6, t) + 0.2 * ring(2 * hertz, 0.3, t) + 0.1 * ring(4.02 * hertz, 0.1, t),
  );

/** @type {Instrument} */
export function flute(hertz, held) {
  let phase = 0;
  return render({ seconds: held + 0.08, attack: 0.06, release: 0.14 }, (t) => {
    phase += (TAU * hertz * vibrato(t)) / RATE;
    return (Math.sin(phase) + 0.25 * Math.sin(2 * phase) + 0.1 * Math.sin(3 * phase)) * Math.exp(-t / 3);
  });
}

/**
 * Three detuned saws under a low-pass filter.
 * @param {{ attack: number, release: number, cutoff: (t: number) => number }} tone
 * @returns {Instrument}
 */
function ensemble({ attack, release, cutoff }) {
  return (hertz, held) => {
    const [flat, centre, sharp] = [saw(0.13), saw(0.5), saw(0.71)];
    const low = filter('low');
    return render({ seconds: held + release, attack, release }, (t) =>
      low(0.5 * flat(hertz * 0.9965) + centre(hertz * vibrato(t)) + 0.5 * sharp(hertz * 1.004), cutoff(t)),
    );
  };
}

export const pad = ensemble({ attack: 0.4, release: 0.45, cutoff: () => 950 });
export const strings = ensemble({ attack: 0.12, release: 0.25, cutoff: () => 2200 });
export const brass = ensemble({ attack: 0.012, release: 0.07, cutoff: (t) => 1700 + 2200 * Math.exp(-t / 0.15) });

/**
 * A round, fingered bass, with enough overtones to carry on small speakers.
 * @type {Instrument}
 */
export const softBass = (hertz, held) =>
  render(
    { seconds: held + 0.02, attack: 0.008, release: 0.08 },
    (t) => ring(hertz, 1.1, t) + 0.5 * ring(2 * hertz, 0.6, t) + 0.2 * ring(3 * hertz, 0.3, t),
  );

/** @type {Instrument} */
export function synthBass(hertz, held) {
  const wave = saw();
  const low = filter('low', 1.4);
  return render(
    { seconds: held * 0.85, attack: 0.004, release: 0.03 },
    (t) => low(wave(hertz), 320 + 1400 * Math.exp(-t / 0.07)) - 0.4 * ring(hertz, 0.5, t),
  );
}
