// Turns a member of the cast into layers that keep the geometry described in the README.
import { clipped, dyed, flat, group, INK, inked, rect, shape, WHITE } from './draw.js';
import { peepHead, peepPose } from './peeps.js';

/** @typedef {import('./draw.js').Drawing} Drawing */
/** @typedef {import('./draw.js').Point} Point */
/** @typedef {import('./cast.js').Person} Person */

/** @type {Point} */
export const BODY_CANVAS = [512, 800];
/** @type {Point} */
export const HEAD_CANVAS = [320, 320];
const FEET = [256, 790];

// Pixels per Open Peeps unit. Heads are drawn large: they look younger, and their faces read from afar.
const BODY_SCALE = 0.232;
const HEAD_SCALE = 0.36;

// In head coordinates: the point at the centre of the head canvas, and the point that meets the neck.
const HEAD_CENTRE = [250, 290];
const HEAD_NECK = [262, 472];

/** @type {(person: Person) => Point} */
const bodyScale = ({ build: [wide, tall] }) => [BODY_SCALE * wide, BODY_SCALE * tall];

/** The pixel on the body canvas where the centre of the head canvas goes. @type {(person: Person) => number[]} */
export function headPosition(person) {
  const { neck, feet } = person.pose;
  return bodyScale(person).map((scale, axis) =>
    Math.round(FEET[axis] + (neck[axis] - feet[axis]) * scale + (HEAD_CENTRE[axis] - HEAD_NECK[axis]) * HEAD_SCALE),
  );
}

/** @type {(person: Person) => Drawing} */
export function body(person) {
  const { pose, skin, prints = {}, behind = [], worn = [], held } = person;
  const { backing, ink, area } = peepPose(pose.peep);
  const colours = { skin, top: person.colour, socks: skin, shoes: WHITE, soles: WHITE, ...person.wears };
  /** @type {(garment: string) => string} */
  const colour = (garment) => colours[garment] ?? colours.top;

  // The stroke tucks each colour under the ink, so that no skin shows along the seam.
  const garments = Object.entries(pose.areas).map(([garment, indices]) =>
    group(`fill="${colour(garment)}" stroke="${colour(garment)}" stroke-width="5"`, indices.map(area)),
  );
  const patches = Object.entries(pose.patches ?? {}).map(([garment, d]) => clipped(backing, shape(d, colour(garment))));
  const patterns = Object.entries(prints).map(([garment, print]) =>
    clipped(pose.areas[garment].map(area), inked(13, print)),
  );
  const solids = Object.entries(pose.solids ?? {})
    .filter(([garment]) => garment in person.wears)
    .map(([garment, [top, bottom]]) => rect(-300, top, 1700, bottom - top, colour(garment)));
  const seams = pose.seams?.(colour) ?? [];
  const grip = held ? [inked(15, held), inked(28, area(pose.hand)), group(`fill="${skin}"`, area(pose.hand))] : [];

  return group(
    `transform="translate(${FEET}) scale(${bodyScale(person)}) translate(${pose.feet.map((n) => -n)})"`,
    inked(15, behind),
    group(`fill="${skin}"`, backing),
    patches,
    garments,
    // A patch may lie inside a subpath that also encloses another garment.
    pose.patchesOnTop ? patches : [],
    patterns,
    group(`fill="${INK}"`, ink),
    dyed(ink, 17, solids),
    seams,
    inked(15, worn),
    grip,
  );
}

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
    clipped(rect(-200, -200, 740, 1000, INK), flat(whole)),
    dye ? dyed(ink, 12, rect(-200, -200, 900, 1000, dye)) : [],
    over,
  );
}
