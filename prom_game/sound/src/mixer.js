// Performs a tune and mixes it down to a stereo loop.

import { toNotes } from './notation.js';
import { reverb } from './reverb.js';
import { layOut } from './score.js';
import { addInto, filter, noise, rms, toGain, toHertz, toSamples } from './synth.js';

const LOUDNESS = toGain(-22);
// Peaks are rounded off between these levels. The ceiling leaves room for the encoder to overshoot.
const KNEE = toGain(-10);
const CEILING = toGain(-7);
// The loop starts just before the downbeat, so that its seam does not cut into an attack.
const LEAD_IN_SECONDS = 0.03;
const STRUM_SECONDS = 0.006;
const WARM_UP_SECONDS = 5;

/**
 * Plays each track into a mono loop of its own, at its level.
 * @param {import('./score.js').Tune} tune
 */
function perform(tune) {
  const { tempo, beatSteps, swing = 0 } = tune;
  const { barSteps, bars, chords, lines } = layOut(tune);
  const chance = noise(tempo);
  /** @param {number} step */
  const timeOf = (step) => ((step + (step % 2) * swing) * 60) / tempo / beatSteps;

  return lines.map((line) => {
    const { sound, level, transpose = 0 } = line.track;
    const stem = new Float32Array(toSamples(timeOf(bars * barSteps)));
    /** @type {(played: Float32Array, step: number, late: number, force: number) => void} */
    const strike = (played, step, late, force) =>
      addInto(stem, played, toSamples(LEAD_IN_SECONDS + timeOf(step) + late), force * (1 + 0.1 * chance()));

    if (sound instanceof Float32Array) {
      for (const { symbol, start } of line.pattern) strike(sound, start, 0, symbol === 'X' ? 1 : 0.5);
    } else {
      const notes = toNotes(line.pattern, chords);
      notes.forEach(({ pitch, start, length }, index) => {
        const placeInChord = index - notes.findIndex((note) => note.start === start);
        const played = sound(toHertz(pitch + transpose), timeOf(start + length) - timeOf(start));
        strike(played, start, placeInChord * STRUM_SECONDS, start % beatSteps === 0 ? 1 : 0.85);
      });
    }
    const gain = (toGain(level) / rms(stem)) * Math.sqrt(line.bars / bars);
    return { ...line.track, stem: stem.map((x) => x * gain) };
  });
}

/**
 * Runs a loop through a processor that has just heard the loop's end, so that its tail wraps round.
 * @param {Float32Array} loop
 * @param {import('./reverb.js').Processor} processor
 */
function processLoop(loop, processor) {
  loop.subarray(-toSamples(WARM_UP_SECONDS)).forEach(processor);
  return loop.map(processor);
}

/** @param {number} x */
function limit(x) {
  const over = Math.abs(x) - KNEE;
  const room = CEILING - KNEE;
  return over <= 0 ? x : Math.sign(x) * (KNEE + room * Math.tanh(over / room));
}

/**
 * @param {import('./score.js').Tune} tune
 * @returns {Float32Array[]} The left and right channels.
 */
export function mix(tune) {
  const tracks = perform(tune);
  const channels = [-1, 1].map((side) => {
    const bus = new Float32Array(tracks[0].stem.length);
    const send = new Float32Array(bus.length);
    for (const { stem, pan = 0, reverb: wet = 0 } of tracks) {
      addInto(bus, stem, 0, Math.sqrt(1 + side * pan));
      addInto(send, stem, 0, wet);
    }
    addInto(bus, processLoop(send, reverb(side * 19)), 0);
    const rumble = filter('high');
    return processLoop(bus, (x) => rumble(x, 30));
  });
  const gain = (LOUDNESS * Math.SQRT2) / Math.hypot(...channels.map(rms));
  return channels.map((channel) => channel.map((x) => limit(x * gain)));
}
