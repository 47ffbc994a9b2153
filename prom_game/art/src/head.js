// Heads, and where they sit on the body.
import { neck } from './body/figure.js';
import { clipped, dyed, flat, group, INK, inked, rect } from './draw.js';
import { peepHead } from './peeps.js';

/** @typedef {import('./draw.js').Drawing} Drawing */
/** @typedef {import('./cast.js').Person} Person */

/** @type {import('./draw.js').Point} */
export const HEAD_CANVAS = [320, 320];

// Pixels per Open Peeps unit. Heads are drawn large: they look younger, and their faces read from afar.
const HEAD_SCALE = 0.36;

// In head coordinates: the point at the centre of the head canvas, and the point that meets the neck.
const HEAD_CENTRE = [250, 290];
const HEAD_NECK = [250, 472];

/** The pixel on the body canvas where the centre of the head canvas goes. @type {(person: Person) => number[]} */
export const headPosition = (person) =>
  neck(person).map((pixel, axis) => Math.round(pixel + (HEAD_CENTRE[axis] - HEAD_NECK[axis]) * HEAD_SCALE));

/** Places a drawing in head coordinates on the head canvas. @type {(...parts: Drawing[]) => Drawing} */
export const onHead = (...parts) =>
  group(
    `transform="translate(${HEAD_CANVAS.map((n) => n / 2)}) scale(${HEAD_SCALE}) translate(${HEAD_CENTRE.map((n) => -n)})"`,
    inked(11, parts),
  );

/** @type {(person: Person) => Drawing} */
export function head({ skin, hair: { style, dye, accent = INK, behind = [], over = [] } }) {
  const { whole, ink } = peepHead(style, skin, accent);
  // The crop drops a stray speck that lies far to the right of one head.
  return onHead(
    behind,
    clipped(rect(-200, -200, 755, 1000, INK), flat(whole)),
    dye ? dyed(ink, 12, rect(-200, -200, 900, 1000, dye)) : [],
    over,
  );
}
