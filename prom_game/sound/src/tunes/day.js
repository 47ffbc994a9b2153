// A swung stroll between classes, in G major. Its form is A B A, and its phrases leave room to think.

import { kick, rim, shaker } from '../drums.js';
import { electricPiano, guitar, marimba, pad, softBass } from '../instruments.js';

const opening = `
  B4 D5 - E5 D5:2 B4:2   | G4:3 B4 -:4       | A4 C5 - E5 G5:2 E5:2  | D5:3 A4 -:4`;
const question = `${opening} |
  B4 D5 - E5 F#5:2 D5:2  | E5:2 D5 B4 G#4:2 -:2 | A4:2 C5 E5 -:2 C5 B4 | A4:4 -:4`;
const answer = `${opening} |
  E5 G5 - A5 G5:2 E5:2   | Eb5:2 G5:2 Eb5 C5 -:2 | B4:2 D5 B4 A4:2 F#4:2 | G4:4 -:4`;

const bridge = `
  -:2 E5 F#5 G5:3 E5     | F#5:2 D5:2 A4:4   | -:2 D5 E5 F#5:3 D5    | E5:2 B4:2 G4:4 |
  -:2 C5 D5 E5:3 C5      | D5:2 B4:2 G5:4    | E5:3 C#5 A4:2 E5:2    | D5:6 -:2`;

const band = {
  bass: 'root:3 - fifth:2 - fifth',
  kick: 'X:4 x:4',
  rim: '-:2 X:4 X:2 | -:2 X:3 x X:2',
  shaker: 'X x X x X x X x',
};
const strum = '-:2 chord -:2 chord -:2';

/** @type {import('../score.js').Tune} */
export const day = {
  tempo: 104,
  beatSteps: 2,
  swing: 0.22,
  tracks: {
    marimba: { sound: marimba, level: -2, pan: 0.2, reverb: 0.5 },
    piano: { sound: electricPiano, level: -2, pan: 0.15, reverb: 0.5 },
    guitar: { sound: guitar, level: -5, pan: -0.4, reverb: 0.4 },
    pad: { sound: pad, level: -11, pan: 0.3, reverb: 0.8 },
    bass: { sound: softBass, level: -2 },
    kick: { sound: kick, level: -12 },
    rim: { sound: rim, level: -21, pan: -0.15, reverb: 0.5 },
    shaker: { sound: shaker, level: -25, pan: 0.4 },
  },
  form: [
    {
      chords: 'G6 | Em7 | Am7 | D7 | Bm7 | E7 | Am7 | D7',
      parts: { ...band, marimba: question, guitar: strum },
    },
    {
      chords: 'Cmaj7 | D | Bm7 | Em7 | Am7 | G | A7 | D7sus4 D7',
      parts: { ...band, piano: bridge, guitar: '1 2 3 4 2 3 4 3', pad: 'chord:8' },
    },
    {
      chords: 'G6 | Em7 | Am7 | D7 | Cmaj7 | Cm6 | G D7 | G6',
      parts: { ...band, marimba: answer, guitar: strum, pad: 'chord:8' },
    },
  ],
};
