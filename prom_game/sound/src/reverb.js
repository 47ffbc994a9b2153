// A Schroeder reverb: damped comb filters side by side, then all-pass filters in a row.

import { filter, RATE } from './synth.js';

const COMB_LENGTHS = [1117, 1277, 1423, 1559, 1693, 1867, 2011, 2179];
const ALL_PASS_LENGTHS = [557, 443, 337, 227];
const DECAY_SECONDS = 1.7;
const DAMPING = 0.35;
const LOW_CUT_HERTZ = 220;

/** @typedef {(input: number) => number} Processor */

/**
 * @param {number} length
 * @returns {Processor}
 */
function comb(length) {
  const line = new Float32Array(length);
  const feedback = 0.001 ** (length / RATE / DECAY_SECONDS);
  let at = 0;
  let damped = 0;
  return (input) => {
    const output = line[at];
    damped = output + DAMPING * (damped - output);
    line[at] = input + feedback * damped;
    at = (at + 1) % length;
    return output;
  };
}

/**
 * @param {number} length
 * @returns {Processor}
 */
function allPass(length) {
  const line = new Float32Array(length);
  let at = 0;
  return (input) => {
    const output = line[at] - 0.5 * input;
    line[at] = input + 0.5 * output;
    at = (at + 1) % length;
    return output;
  };
}

/**
 * One channel of reverb, without the dry sound.
 * @param {number} spread Samples added to every delay. Give each channel its own, for width.
 * @returns {Processor}
 */
export function reverb(spread) {
  const combs = COMB_LENGTHS.map((length) => comb(length + spread));
  const allPasses = ALL_PASS_LENGTHS.map((length) => allPass(length + spread));
  const lowCut = filter('high');
  return (input) => {
    const sent = lowCut(input, LOW_CUT_HERTZ);
    const echoes = combs.reduce((sum, echo) => sum + echo(sent), 0) / combs.length;
    return allPasses.reduce((x, diffuse) => diffuse(x), echoes);
  };
}
