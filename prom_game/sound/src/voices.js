// One sung syllable for each student, which the game repeats while they talk.

import { filter, noise, RATE, render, TAU, withPeak } from './synth.js';

const PEAK_DECIBELS = -14;
const HIGHEST_PARTIAL_HERTZ = 5000;
const FORMANT_WIDTH_HERTZ = 180;

/** The first two formants of each vowel, in hertz. */
const VOWELS = { ah: [780, 1250], eh: [560, 1850], ee: [320, 2400], oh: [480, 850], oo: [330, 750], uh: [600, 1150] };

/**
 * @typedef {object} Voice
 * @property {number} hertz
 * @property {number} seconds
 * @property {keyof typeof VOWELS} vowel
 * @property {number} glide Semitones that it rises while it lasts.
 * @property {number} rolloff How fast its partials weaken: 1 is brassy, 3 nearly a sine.
 * @property {number} [breath] How much air is in it.
 * @property {boolean} [hollow] Whether it has only odd partials, like a clarinet or a square wave.
 */

/** @type {Record<string, Voice>} */
export const voices = {
  // Quick, and rising with worry.
  wren: { hertz: 466, seconds: 0.054, vowel: 'ee', glide: 2.5, rolloff: 2 },
  // Declaimed to the back row.
  dario: { hertz: 196, seconds: 0.088, vowel: 'ah', glide: 3, rolloff: 1.2 },
  // Level and exact.
  noor: { hertz: 294, seconds: 0.06, vowel: 'eh', glide: -0.5, rolloff: 1.7 },
  // Big and soft.
  tobias: { hertz: 110, seconds: 0.088, vowel: 'oh', glide: -1, rolloff: 1.5 },
  // Flat and funereal.
  juniper: { hertz: 175, seconds: 0.084, vowel: 'oo', glide: 0, rolloff: 1.6, hollow: true },
  // Trails off.
  kenji: { hertz: 233, seconds: 0.066, vowel: 'oo', glide: -2, rolloff: 2.6, breath: 0.5 },
  // Looks down on you.
  blair: { hertz: 392, seconds: 0.074, vowel: 'eh', glide: -3, rolloff: 1.6 },
  // Hut, hut.
  chase: { hertz: 131, seconds: 0.072, vowel: 'uh', glide: 2, rolloff: 1.1 },
  // Talks like her robot.
  priya: { hertz: 349, seconds: 0.056, vowel: 'ee', glide: 0, rolloff: 1.3, hollow: true },
  // A slide whistle.
  milo: { hertz: 277, seconds: 0.07, vowel: 'oh', glide: 7, rolloff: 1.5 },
  // Hoarse from shouting.
  odessa: { hertz: 247, seconds: 0.062, vowel: 'ah', glide: -2.5, rolloff: 0.9, breath: 0.9 },
  // Nasal patter.
  felix: { hertz: 220, seconds: 0.052, vowel: 'eh', glide: 1.5, rolloff: 1 },
  // Carries across a pitch.
  marisol: { hertz: 320, seconds: 0.07, vowel: 'ah', glide: 1, rolloff: 1.4 },
  // Clipped and reedy.
  ezra: { hertz: 208, seconds: 0.058, vowel: 'ee', glide: -1, rolloff: 1, hollow: true },
  // A cheer.
  sunny: { hertz: 554, seconds: 0.066, vowel: 'ah', glide: 4, rolloff: 2 },
  // A shrug.
  ash: { hertz: 160, seconds: 0.086, vowel: 'uh', glide: -2.5, rolloff: 2, breath: 0.35 },
  // A stage whisper: ooh.
  lucinda: { hertz: 425, seconds: 0.078, vowel: 'oo', glide: 3.5, rolloff: 1.8, breath: 0.6 },
  // Low and smooth.
  amadou: { hertz: 145, seconds: 0.08, vowel: 'oo', glide: 1, rolloff: 1.7, breath: 0.1 },
};

/** @param {Voice} voice */
export function speak({ hertz, seconds, vowel, glide, rolloff, breath = 0, hollow = false }) {
  const formants = VOWELS[vowel];
  const partials = Array.from({ length: Math.floor(HIGHEST_PARTIAL_HERTZ / hertz) }, (_, i) => i + 1)
    .filter((n) => !hollow || n % 2 === 1)
    .map((n) => {
      const boost = formants.reduce(
        (sum, formant) => sum + 4 / (1 + ((n * hertz - formant) / FORMANT_WIDTH_HERTZ) ** 2),
        1,
      );
      return { n, gain: boost / n ** rolloff };
    });
  const air = noise(hertz);
  const mouth = filter('band', 2);
  let phase = 0;
  const syllable = render({ seconds, attack: 0.012, release: seconds / 2 }, (t) => {
    phase += (TAU * hertz * 2 ** ((glide * (t / seconds - 0.5)) / 12)) / RATE;
    // Staggered phases spread each cycle's energy, so that bright voices are not quieter at the same peak.
    const tone = partials.reduce((sum, { n, gain }) => sum + gain * Math.sin(n * phase + n * n), 0);
    return tone + 6 * breath * mouth(air(), formants[1]);
  });
  return withPeak(syllable, PEAK_DECIBELS);
}
