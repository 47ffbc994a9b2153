// Bakes everything, or only the people and settings named on the command line.
import { CAST } from './cast.js';
import { FACES } from './faces.js';
import { body, BODY_CANVAS, head, HEAD_CANVAS, headPosition, onHead } from './figure.js';
import { copyFontsAndLicences, save, savePng } from './files.js';
import { SETTING_CANVAS, SETTINGS } from './settings/index.js';

const named = process.argv.slice(2);
const known = [...Object.keys(CAST), ...Object.keys(SETTINGS)];
const unknown = named.filter((id) => !known.includes(id));
if (unknown.length > 0) {
  console.error(`Nothing is called ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);
  process.exit(1);
}

/** @type {<T>(table: Record<string, T>) => [string, T][]} */
const chosen = (table) => Object.entries(table).filter(([id]) => named.length === 0 || named.includes(id));

/** The text of looks.ron. @returns {string} */
function looks() {
  const rows = Object.entries(CAST).map(([id, person]) => {
    const colour = person.colour.match(/\w\w/g).map((hex) => parseInt(hex, 16));
    return `    "${id}": (head: (${headPosition(person).join(', ')}), colour: (${colour.join(', ')}), extra: ${'extra' in person}),\n`;
  });
  return `{\n${rows.join('')}}\n`;
}

copyFontsAndLicences();
save('art/looks.ron', looks());
for (const [emotion, face] of Object.entries(FACES))
  await savePng(`art/faces/${emotion}.png`, HEAD_CANVAS, onHead(face));
for (const [id, person] of chosen(CAST)) {
  await savePng(`art/people/${id}/body.png`, BODY_CANVAS, body(person));
  await savePng(`art/people/${id}/head.png`, HEAD_CANVAS, head(person));
  if (person.extra) await savePng(`art/people/${id}/extra.png`, HEAD_CANVAS, onHead(person.extra));
}
for (const [id, setting] of chosen(SETTINGS)) await savePng(`art/settings/${id}.png`, SETTING_CANVAS, setting);
