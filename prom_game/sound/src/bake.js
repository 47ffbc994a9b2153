// Bakes every sound into assets/sound/, or only the folders and files named on the command line.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { assemble, effects } from './effects.js';
import { mix } from './mixer.js';
import { encode, SOUND_FOLDER } from './ogg.js';
import { tunes } from './tunes/index.js';
import { speak, voices } from './voices.js';

// The four tunes must fit in 1.8 MB together.
const MUSIC_QUALITY = 0.4;
const CLIP_QUALITY = 6;

/**
 * @template T
 * @param {string} folder
 * @param {Record<string, T>} recipes
 * @param {number} quality
 * @param {(recipe: T) => Float32Array[]} make
 */
const jobsFor = (folder, recipes, quality, make) =>
  Object.entries(recipes).map(([name, recipe]) => ({
    folder,
    id: `${folder}/${name}`,
    run: () => encode(make(recipe), quality),
  }));

const jobs = [
  ...jobsFor('music', tunes, MUSIC_QUALITY, mix),
  ...jobsFor('voices', voices, CLIP_QUALITY, (voice) => [speak(voice)]),
  ...jobsFor('effects', effects, CLIP_QUALITY, (effect) => [assemble(effect)]),
];

const wanted = process.argv.slice(2);
const unknown = wanted.find((word) => !jobs.some(({ folder, id }) => word === folder || word === id));
if (unknown) {
  console.error(`There is no sound called "${unknown}". Name a folder or a file, such as "voices" or "music/title".`);
  process.exit(1);
}

for (const { folder, id, run } of jobs) {
  if (wanted.length > 0 && !wanted.includes(folder) && !wanted.includes(id)) continue;
  const path = join(SOUND_FOLDER, `${id}.ogg`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, await run());
  console.log(id);
}
