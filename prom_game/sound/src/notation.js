// Reads the text that tunes are written in, which the README describes. Times are in steps, pitches in MIDI numbers.

/**
 * @typedef {{ start: number, length: number }} Span
 * @typedef {Span & { pitch: number }} Note
 * @typedef {Span & { name: string, root: number, intervals: number[] }} Chord `root` is a pitch class.
 */

/** @type {Record<string, number[]>} */
const QUALITIES = {
  '': [0, 4, 7],
  m: [0, 3, 7],
  6: [0, 4, 7, 9],
  m6: [0, 3, 7, 9],
  7: [0, 4, 7, 10],
  m7: [0, 3, 7, 10],
  maj7: [0, 4, 7, 11],
  '7sus4': [0, 5, 7, 10],
};

// Bass roots and chord voicings each keep to the octave from these pitches up, so that they move by small steps.
const LOWEST_BASS = 36;
const LOWEST_VOICE = 55;

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

/**
 * Splits a name such as `Bbm6` or `F#5` into semitones above C and what follows.
 * @param {string} name
 */
function readLetter(name) {
  const match = /^([A-G])([#b]?)(.*)$/.exec(name);
  if (!match) throw new Error(`"${name}" does not start with a note`);
  const [, letter, accidental, suffix] = match;
  return { semitones: 'C D EF G A B'.indexOf(letter) + ['b', '', '#'].indexOf(accidental) - 1, suffix };
}

/** @param {string} name Such as `C4`, which is middle C. */
export function readPitch(name) {
  const { semitones, suffix } = readLetter(name);
  if (!/^\d$/.test(suffix)) throw new Error(`"${name}" has no octave`);
  return semitones + 12 * (Number(suffix) + 1);
}

/**
 * Reads bars of `symbol:length`, checks that each adds up, and drops the rests.
 * @param {string} text
 * @param {number} barSteps
 */
function readRhythm(text, barSteps) {
  return text.split('|').flatMap((bar, index) => {
    let used = 0;
    const events = words(bar).map((word) => {
      const [symbol, steps = '1'] = word.split(':');
      const event = { symbol, start: index * barSteps + used, length: Number(steps) };
      used += event.length;
      return event;
    });
    if (used !== barSteps) throw new Error(`"${bar.trim()}" has ${used} steps, not ${barSteps}`);
    return events.filter(({ symbol }) => symbol !== '-');
  });
}

/**
 * Reads a rhythm and repeats it to fill some bars.
 * @param {string} text
 * @param {number} barSteps
 * @param {number} bars
 */
export function readPattern(text, barSteps, bars) {
  const written = text.split('|');
  if (bars % written.length !== 0) throw new Error(`"${text}" does not fit into ${bars} bars`);
  return readRhythm(
    Array(bars / written.length)
      .fill(text)
      .join('|'),
    barSteps,
  );
}

/**
 * Reads bars of chord names. The chords in a bar share it equally.
 * @param {string} text
 * @param {number} barSteps
 * @returns {Chord[]}
 */
export function readChords(text, barSteps) {
  return text.split('|').flatMap((bar, index) =>
    words(bar).map((name, place, names) => {
      const { semitones, suffix } = readLetter(name);
      const intervals = QUALITIES[suffix];
      if (!intervals) throw new Error(`"${name}" is not a known chord`);
      const length = barSteps / names.length;
      return { name, root: (semitones + 12) % 12, intervals, start: index * barSteps + place * length, length };
    }),
  );
}

/**
 * The time that two spans share. Its length is not positive if they share none.
 * @param {Span} a
 * @param {Span} b
 * @returns {Span}
 */
export function overlap(a, b) {
  const start = Math.max(a.start, b.start);
  return { start, length: Math.min(a.start + a.length, b.start + b.length) - start };
}

/**
 * The pitches that a symbol such as `root` or `2` stands for under a chord.
 * @param {string} symbol
 * @param {Chord} chord
 */
function pitchesUnder(symbol, { root, intervals }) {
  const bass = LOWEST_BASS + root;
  const voicing = intervals
    .map((interval) => LOWEST_VOICE + ((root + interval + 120 - LOWEST_VOICE) % 12))
    .sort((a, b) => a - b);
  if (symbol === 'chord') return voicing;
  if (symbol === 'root') return [bass];
  if (symbol === 'fifth') return [bass + intervals[2]];
  if (symbol === 'octave') return [bass + 12];
  if (!/^[1-9]$/.test(symbol)) throw new Error(`"${symbol}" is neither a note nor a part of a chord`);
  const place = Number(symbol) - 1;
  return [voicing[place % voicing.length] + 12 * Math.floor(place / voicing.length)];
}

/**
 * Turns a pattern into notes. A symbol that follows the chords is struck again when the chord changes under it.
 * @param {(Span & { symbol: string })[]} pattern
 * @param {Chord[]} chords
 * @returns {Note[]}
 */
export function toNotes(pattern, chords) {
  return pattern.flatMap(({ symbol, ...span }) => {
    if (/^[A-G]/.test(symbol)) return [{ ...span, pitch: readPitch(symbol) }];
    return chords.flatMap((chord) => {
      const shared = overlap(span, chord);
      return shared.length > 0 ? pitchesUnder(symbol, chord).map((pitch) => ({ ...shared, pitch })) : [];
    });
  });
}
