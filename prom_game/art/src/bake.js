// Bakes everything, or only the people and settings named on the command line.
import { body, BODY_CANVAS, POSE_NAMES } from './body/figure.js';
import { CAST } from './cast.js';
import { FACES } from './faces.js';
import { copyFontsAndLicences, save, savePng } from './files.js';
import { head, HEAD_CANVAS, headPosition, onHead } from './head.js';
import { SETTING_CANVAS, SETTINGS } from './settings/index.js';
import { TOKEN_CANVAS, TOKENS } from './tokens.js';
import { PROM } from './wardrobe/prom.js';
import { SCHOOL } from './wardrobe/school.js';

/** Keeps the busiest gown under 20 KB. */
const BODY_QUALITY = 80;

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

/** @type {(id: string, occasion: string, pose: string) => string} */
const bodyFile = (id, occasion, pose) =>
  occasion === 'school' && pose === 'stand' ? `art/people/${id}/body.png` : `art/poses/${id}/${occasion}-${pose}.png`;

copyFontsAndLicences();
save('art/looks.ron', looks());
for (const [emotion, face] of Object.entries(FACES))
  await savePng(`art/faces/${emotion}.png`, HEAD_CANVAS, onHead(face));
for (const [id, token] of Object.entries(TOKENS)) await savePng(`art/props/${id}.png`, TOKEN_CANVAS, token);
for (const [id, person] of chosen(CAST)) {
  for (const [occasion, outfits] of Object.entries({ school: SCHOOL, prom: PROM }))
    for (const pose of POSE_NAMES)
      await savePng(bodyFile(id, occasion, pose), BODY_CANVAS, body(person, outfits[id], pose), BODY_QUALITY);
  await savePng(`art/people/${id}/head.png`, HEAD_CANVAS, head(person));
  if (person.extra) await savePng(`art/people/${id}/extra.png`, HEAD_CANVAS, onHead(person.extra));
}
for (const [id, setting] of chosen(SETTINGS)) await savePng(`art/settings/${id}.png`, SETTING_CANVAS, setting);
