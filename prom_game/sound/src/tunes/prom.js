// Disco: a verse in A minor, a build, a chorus in C major played twice, and a break that leads back round.

import { closedHat, kick, openHat, snare } from '../drums.js';
import { brass, celesta, electricPiano, guitar, strings, synthBass } from '../instruments.js';

const verse = `
  -:2 E5:2 E5 G5:2 A5:3 G5:2 E5:4 | D5:3 C5:3 A4:4 -:6 | -:2 D5:2 D5 E5:2 F5:3 E5:2 D5:4 | E5:3 D5:3 B4:4 -:6 |
  -:2 E5:2 E5 G5:2 A5:3 G5:2 E5:4 | C6:3 A5:3 F#5:4 -:6 | A5:3 F5:3 E5:2 C5:4 A4:2 C5:2  | B4:6 G#4:2 B4:2 E5:4 -:2`;

const build = `
  A4:3 D5:3 F5:8 -:2 | B4:3 E5:3 G5:8 -:2 | C5:3 F5:3 A5:8 -:2 | G5:3 G5:3 G5:2 G5:2 -:2 D5:2 F5:2`;

const hook = `
  A5:3 A5:3 G5:2 A5:2 C6:4 A5:2 | G5:3 D5:3 G5:6 -:2 F5:2 | G5:3 G5:3 E5:2 G5:2 B5:4 G5:2 | A5:3 E5:3 C5:6 -:2 E5:2 |
  F5:3 F5:3 E5:2 F5:2 A5:4 F5:2`;
const chorus = `${hook} | G5:3 F5:3 D5:4 B4:2 D5:2 F5:2 | E5:6 D5:2 C5:4 -:4 | -:8 C5:2 E5:2 G5:2 Bb5:2`;
const lastChorus = `${hook} | G5:3 A5:3 B5:4 G5:2 B5:2 D6:2 | C6:12 -:4 | -:16`;
const CHORUS_CHORDS = 'Fmaj7 | G | Em7 | Am7 | Dm7 | G7 | C';

const groove = {
  bass: 'root:2 octave:2 root:2 octave octave root:2 octave:2 root:2 fifth octave',
  guitar: '-:2 chord -:2 chord -:4 chord -:2 chord -:2',
  kick: 'X:4 X:4 X:4 X:4',
  closedHat: 'X x -:2 X x -:2 X x -:2 X x - x',
  openHat: '-:2 X:4 X:4 X:4 X:2',
};
const backbeat = '-:4 X:8 X:4';
const fullBand = {
  ...groove,
  strings: 'chord:16',
  snare: `${backbeat} | ${backbeat} | ${backbeat} | -:4 X:6 x:2 X x x X`,
};

/** @type {import('../score.js').Tune} */
export const prom = {
  tempo: 120,
  beatSteps: 4,
  tracks: {
    piano: { sound: electricPiano, level: -1, pan: 0.1, reverb: 0.4 },
    lead: { sound: brass, level: 0, reverb: 0.6 },
    glitter: { sound: celesta, level: -12, pan: 0.55, reverb: 0.8, transpose: 24 },
    strings: { sound: strings, level: -8, pan: 0.35, reverb: 0.8 },
    guitar: { sound: guitar, level: -7, pan: -0.5, reverb: 0.3 },
    bass: { sound: synthBass, level: -2 },
    kick: { sound: kick, level: -2 },
    snare: { sound: snare, level: -12, reverb: 0.6 },
    closedHat: { sound: closedHat, level: -23, pan: -0.3 },
    openHat: { sound: openHat, level: -19, pan: 0.3 },
  },
  form: [
    { chords: 'Am7 | D7 | Dm7 | Em7 | Am7 | D7 | Fmaj7 | E7', parts: { ...groove, piano: verse, snare: backbeat } },
    { chords: 'Dm7 | Em7 | F | G7sus4 G7', parts: { ...fullBand, piano: build } },
    { chords: `${CHORUS_CHORDS} | C7`, parts: { ...fullBand, lead: chorus } },
    {
      chords: `${CHORUS_CHORDS} | C`,
      parts: { ...fullBand, lead: lastChorus, glitter: '1:2 2:2 3:2 4:2 3:2 2:2 3:2 2:2' },
    },
    { chords: 'Am7 | Fmaj7 | Dm7 | E7sus4 E7', parts: { ...fullBand, glitter: '1 2 3 4 -:4 4 3 2 1 -:4' } },
  ],
};
