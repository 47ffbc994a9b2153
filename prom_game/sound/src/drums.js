// The drum kit. Each drum is a finished sound.

import { filter, noise, render, ring, TAU } from './synth.js';

/**
 * A band of noise that dies away.
 * @param {{ hertz: number, decay: number, attack?: number }} shape
 */
function hiss({ hertz, decay, attack }) {
  const source = noise(hertz);
  const band = filter('band', 1.2);
  return render({ seconds: 6 * decay, attack }, (t) => band(source(), hertz) * Math.exp(-t / decay));
}

/** A sine that drops from 150 Hz to 50 Hz. */
export const kick = render({ seconds: 0.3, release: 0.1 }, (t) => {
  const cycles = 50 * t + 100 * 0.025 * (1 - Math.exp(-t / 0.025));
  return Math.sin(TAU * cycles) * Math.exp(-t / 0.09);
});

const wires = hiss({ hertz: 2400, decay: 0.055 });
const skin = render({ seconds: 0.2 }, (t) => 0.35 * ring(190, 0.035, t));
export const snare = wires.map((x, i) => x + (skin[i] ?? 0));

export const rim = render({ seconds: 0.08, attack: 0.001 }, (t) => ring(470, 0.014, t) + 0.6 * ring(1650, 0.008, t));
export const brush = hiss({ hertz: 2800, decay: 0.08, attack: 0.012 });
export const shaker = hiss({ hertz: 6000, decay: 0.025, attack: 0.012 });
export const closedHat = hiss({ hertz: 8000, decay: 0.016 });
export const openHat = hiss({ hertz: 7500, decay: 0.06 });
