// Rendering, and every write to assets/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Resvg } from '@resvg/resvg-js';
import sharp from 'sharp';
import { flatten } from './draw.js';

const HERE = dirname(fileURLToPath(import.meta.url));
const ASSETS = join(HERE, '../../../assets');
const PACKAGES = join(HERE, '../node_modules');

/** Files taken as they are: the path in assets/, then the path in node_modules/. */
const COPIES = {
  'fonts/Fredoka-SemiBold.ttf': '@expo-google-fonts/fredoka/600SemiBold/Fredoka_600SemiBold.ttf',
  'fonts/Nunito-Regular.ttf': '@expo-google-fonts/nunito/600SemiBold/Nunito_600SemiBold.ttf',
  'fonts/Nunito-ExtraBold.ttf': '@expo-google-fonts/nunito/800ExtraBold/Nunito_800ExtraBold.ttf',
  'fonts/PatrickHand-Regular.ttf': '@expo-google-fonts/patrick-hand/400Regular/PatrickHand_400Regular.ttf',
  'fonts/Fredoka-OFL.txt': '@expo-google-fonts/fredoka/LICENSE_FONT',
  'fonts/Nunito-OFL.txt': '@expo-google-fonts/nunito/LICENSE_FONT',
  'fonts/PatrickHand-OFL.txt': '@expo-google-fonts/patrick-hand/LICENSE_FONT',
  'art/licences/dicebear-open-peeps.txt': '@dicebear/open-peeps/LICENSE',
};

const FONT_FILES = Object.values(COPIES)
  .filter((file) => file.endsWith('.ttf'))
  .map((file) => join(PACKAGES, file));

/** @type {(asset: string, content: string | Buffer) => void} */
export function save(asset, content) {
  const file = join(ASSETS, asset);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function copyFontsAndLicences() {
  for (const [asset, source] of Object.entries(COPIES)) save(asset, readFileSync(join(PACKAGES, source)));
}

/**
 * Renders a drawing to a palette PNG. Flat colours need no dithering. A lower `quality` allows fewer colours.
 * @type {(asset: string, size: import('./draw.js').Point, drawing: import('./draw.js').Drawing, quality?: number) => Promise<void>}
 */
export async function savePng(asset, [width, height], drawing, quality = 100) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${flatten(drawing)}</svg>`;
  const png = new Resvg(svg, { font: { loadSystemFonts: false, fontFiles: FONT_FILES } }).render().asPng();
  save(asset, await sharp(png).png({ palette: true, dither: 0, effort: 8, quality }).toBuffer());
}
