// Checks every written-out melody against its chords, and fails on a note that would sound wrong.
// A note outside the chord must last less than a beat and move on by a tone or less.

import process from 'node:process';
import { overlap, toNotes } from './notation.js';
import { layOut } from './score.js';
import { tunes } from './tunes/index.js';

for (const [name, tune] of Object.entries(tunes)) {
  const { barSteps, chords, lines } = layOut(tune);
  let total = 0;
  let passing = 0;
  for (const { pattern } of lines) {
    const melody = toNotes(
      pattern.filter(({ symbol }) => /^[A-G]/.test(symbol)),
      chords,
    );
    total += melody.length;
    melody.forEach((note, index) => {
      const against = chords.find(
        (chord) => overlap(note, chord).length > 0 && !chord.intervals.includes((note.pitch - chord.root) % 12),
      );
      if (!against) return;
      const next = melody[(index + 1) % melody.length];
      if (note.length < tune.beatSteps && Math.abs(next.pitch - note.pitch) <= 2) {
        passing++;
      } else {
        console.error(
          `${name}, bar ${Math.floor(note.start / barSteps) + 1}: pitch ${note.pitch} clashes with ${against.name}`,
        );
        process.exitCode = 1;
      }
    });
  }
  console.log(`${name}: ${total} melody notes, ${passing} of them passing notes`);
}
