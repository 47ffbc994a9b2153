// Homework by lamplight, in E flat major. A guitar muses over a falling bass, then a low flute answers in C minor.

import { brush, closedHat, kick } from '../drums.js';
import { electricPiano, flute, guitar, pad, softBass } from '../instruments.js';

const musing = `
  - C5 Eb5 G5:3 Eb5:2    | D5:3 Bb4:3 -:2    | - Ab4 C5 Eb5:3 C5:2   | Bb4:3 G4:3 -:2 |
  - C5 Eb5 G5:3 Ab5:2    | G5:2 F5 D5 Eb5:4  | C5:2 Eb5 C5 Bb4:2 Ab4:2 | G4:6 -:2`;

const reply = `
  G4:2 Bb4:2 C5:4        | D5:3 C5 Bb4:3 -   | Ab4:2 C5:2 Eb5:4      | F5:3 Eb5 D5:3 - |
  Eb5:2 G5:2 Eb5:3 C5    | C5:2 Eb5:2 A4:3 - | Ab4:2 C5:2 F5:2 Eb5:2 | Eb5:4 D5:2 -:2`;

const band = {
  piano: 'chord:3 chord:4 - | chord:8',
  bass: 'root:3 root:4 fifth',
  kick: 'X:3 x:5 | X:5 x:3',
  brush: '-:2 X:4 X:2',
};

/** @type {import('../score.js').Tune} */
export const evening = {
  tempo: 72,
  beatSteps: 2,
  swing: 0.1,
  tracks: {
    guitar: { sound: guitar, level: -2, pan: 0.25, reverb: 0.8 },
    flute: { sound: flute, level: -3, pan: 0.2, reverb: 0.8 },
    piano: { sound: electricPiano, level: -3, pan: -0.3, reverb: 0.6 },
    pad: { sound: pad, level: -13, pan: 0.4, reverb: 1 },
    bass: { sound: softBass, level: -2 },
    kick: { sound: kick, level: -12 },
    brush: { sound: brush, level: -23, reverb: 0.7 },
    hat: { sound: closedHat, level: -30, pan: -0.4 },
  },
  form: [
    {
      chords: 'Abmaj7 | Gm7 | Fm7 | Eb6 | Abmaj7 | Gm7 Cm7 | Fm7 Bb7 | Eb6',
      parts: { ...band, guitar: musing },
    },
    {
      chords: 'Cm7 | Gm7 | Abmaj7 | Bb6 | Cm7 | F7 | Fm7 | Bb7sus4 Bb7',
      parts: { ...band, flute: reply, pad: 'chord:8', hat: 'X x X x X x X x' },
    },
  ],
};
