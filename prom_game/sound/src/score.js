// The shape of a tune, and how its sections are laid end to end.

import { readChords, readPattern } from './notation.js';

/**
 * @typedef {object} Track
 * @property {import('./instruments.js').Instrument | Float32Array} sound An instrument, or a drum.
 * @property {number} level Its RMS over the bars that it plays in, in decibels relative to the other tracks.
 * @property {number} [pan] From -1 (left) to 1 (right).
 * @property {number} [reverb] How much of it goes to the reverb.
 * @property {number} [transpose] In semitones.
 *
 * @typedef {object} Section
 * @property {string} chords
 * @property {Record<string, string>} parts What each track plays, by name. The others rest.
 *
 * @typedef {object} Tune
 * @property {number} tempo Beats a minute. A bar has four beats.
 * @property {number} beatSteps Steps in a beat.
 * @property {number} [swing] How late every second step comes, as a fraction of a step.
 * @property {Record<string, Track>} tracks
 * @property {Section[]} form
 */

/**
 * Lays out a tune's chords and each track's pattern, timed in steps from the start of the tune.
 * @param {Tune} tune
 */
export function layOut({ beatSteps, tracks, form }) {
  const barSteps = 4 * beatSteps;
  const unknown = form.flatMap(({ parts }) => Object.keys(parts)).find((name) => !(name in tracks));
  if (unknown) throw new Error(`There is no track called "${unknown}"`);

  /** @param {Section[]} sections */
  const countBars = (sections) => sections.reduce((sum, { chords }) => sum + chords.split('|').length, 0);

  /**
   * @template {import('./notation.js').Span} T
   * @param {(section: Section) => T[]} read
   */
  const inSequence = (read) =>
    form.flatMap((section, index) => {
      const offset = countBars(form.slice(0, index)) * barSteps;
      return read(section).map((event) => ({ ...event, start: event.start + offset }));
    });

  return {
    barSteps,
    bars: countBars(form),
    chords: inSequence(({ chords }) => readChords(chords, barSteps)),
    lines: Object.entries(tracks).map(([name, track]) => ({
      name,
      track,
      bars: countBars(form.filter(({ parts }) => name in parts)),
      pattern: inSequence((section) =>
        name in section.parts ? readPattern(section.parts[name], barSteps, countBars([section])) : [],
      ),
    })),
  };
}
