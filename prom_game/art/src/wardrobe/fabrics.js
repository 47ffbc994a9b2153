// Patterned cloth. A fabric goes wherever a colour does, in a drawing that includes FABRIC_DEFINITIONS.
import { disc, flat, line, rect, star, WHITE } from '../draw.js';
import { BLACK, CREAM, GOLD } from '../palette.js';

/** The size, ground colour and motif of each square tile. */
const TILES = {
  polkaDots: [40, '#f2b134', [disc(10, 10, 6.5, WHITE), disc(30, 30, 6.5, WHITE)]],
  pinDots: [28, '#f2b134', [disc(7, 7, 2.6, CREAM), disc(21, 21, 2.6, CREAM)]],
  limeStripes: [42, '#b5d334', rect(0, 12, 42, 19, WHITE)],
  violetStripes: [28, '#9a6be0', rect(0, 8, 28, 12, BLACK)],
  greenStars: [52, '#1f9d5b', [star(13, 13, 9, '#bfeccb'), star(39, 39, 9, '#bfeccb')]],
  pinstripes: [14, '#1f9d5b', rect(6, 0, 2, 14, '#8fdcae')],
  plaid: [30, '#c8643b', [rect(11, 0, 7, 30, '#a3482a'), rect(0, 11, 30, 7, '#a3482a')]],
  lace: [22, BLACK, line('M0 11L11 0L22 11L11 22Z', 1.6, '#8356c9')],
  sequins: [
    36,
    '#bd8cf0',
    [star(9, 9, 5, WHITE), disc(27, 14, 2.4, '#9560d6'), disc(24, 29, 2.4, '#eadbff'), disc(7, 27, 2.4, '#9560d6')],
  ],
  goldStars: [56, '#22a39a', [star(14, 14, 6, GOLD), star(42, 42, 4, GOLD)]],
  circuits: [
    60,
    '#f5822a',
    [
      line('M0 15H30V45H60M15 0V15M15 60V45H0M45 45V30H60V15', 2, '#ffc587'),
      rect(9, 9, 12, 12, '#a8f0ff', 2),
      rect(41, 41, 8, 8, CREAM, 2),
    ],
  ],
};

export const FABRIC_DEFINITIONS = Object.entries(TILES).map(
  ([id, [size, ground, motif]]) =>
    `<pattern id="${id}" width="${size}" height="${size}" patternUnits="userSpaceOnUse">` +
    `${flat(rect(-1, -1, size + 2, size + 2, ground), motif)}</pattern>`,
);

/** @type {Record<keyof typeof TILES, string>} */
export const FABRICS = Object.fromEntries(Object.keys(TILES).map((id) => [id, `url(#${id})`]));
