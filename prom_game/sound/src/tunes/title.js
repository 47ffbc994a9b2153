// A slow dance in F major and 12/8. The borrowed B flat minor is the wistful part, and the rising sixths the hope.

import { brush, kick, shaker } from '../drums.js';
import { celesta, electricPiano, flute, guitar, pad, softBass } from '../instruments.js';

const verse = `
  -:2 C5 F5:2 G5 A5:5 F5       | E5:3 C5:2 D5 E5:6       | -:2 D5 F5:2 G5 A5:3 Bb5:2 A5 | G5:3 F5:2 G5 Db5:6 |
  -:2 C5 E5:2 G5 C6:5 A5       | A5:3 F5:2 E5 D5:5 F5    | Bb5:2 A5 G5:2 D5 E5:3 G5:3   | F5:6 -:2 F5 Eb5:2 C5`;

const bridge = `
  D5:3 F5:3 D6:4 C6 Bb5        | C6:5 G5 G5:5 -          | C5:3 E5:3 C6:4 A5 G5         | A5:5 F5 F5:5 - |
  -:2 D5 G5:2 A5 Bb5:3 D6:3    | C6:3 A5:2 G5 F#5:3 A5:3 | A5:3 F5:2 D5 Db5:3 F5:3      | G5:6 E5:3 -:3`;

const band = {
  guitar: '1 2 3 4 3 2 1 2 3 4 3 2',
  pad: 'chord:12',
  bass: 'root:5 root root:3 fifth:3',
  kick: 'X:5 x X:6',
  brush: '-:3 X:6 X:3',
};

/** @type {import('../score.js').Tune} */
export const title = {
  tempo: 64,
  beatSteps: 3,
  tracks: {
    piano: { sound: electricPiano, level: 0, pan: 0.1, reverb: 0.6 },
    flute: { sound: flute, level: 0, pan: 0.1, reverb: 0.7 },
    sparkle: { sound: celesta, level: -14, pan: 0.5, reverb: 1, transpose: 24 },
    guitar: { sound: guitar, level: -5, pan: -0.45, reverb: 0.5 },
    pad: { sound: pad, level: -9, pan: 0.3, reverb: 0.9 },
    bass: { sound: softBass, level: -3 },
    kick: { sound: kick, level: -13 },
    brush: { sound: brush, level: -21, pan: -0.15, reverb: 0.8 },
    shaker: { sound: shaker, level: -27, pan: 0.4 },
  },
  form: [
    {
      chords: 'Fmaj7 | Am7 | Bbmaj7 | Bbm6 | Am7 | Dm7 | Gm7 C7 | F F7',
      parts: { ...band, piano: verse },
    },
    {
      chords: 'Bbmaj7 | C7 | Am7 | Dm7 | Gm7 | Am7 D7 | Bbmaj7 Bbm6 | C7sus4 C7',
      parts: { ...band, flute: bridge, sparkle: '-:12 | -:8 4 3 2 1', shaker: 'X x x X x x X x x X x x' },
    },
  ],
};
