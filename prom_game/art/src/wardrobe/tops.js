// Garments for the torso. The neck is at the origin, the waist at y = 160, and the buttons run down x = 12.
import { crease, piece } from '../body/brush.js';
import { disc, flat, INK, inked, line, times, WHITE } from '../draw.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** From the right shoulder, round the neck, to the left one. */
const NECKLINE = 'Q42 24 24 14Q22 34 2 32Q-22 30 -29 10Q-40 21 -55 26';

/** A T-shirt, shirt or jumper. @type {(cloth: string, hem?: number) => Drawing} */
export const jumper = (cloth, hem = 218) => [
  piece(
    `M-55 26Q-64 50 -57 100Q-54 160 -61 ${hem - 4}Q0 ${hem + 12} 64 ${hem - 2}Q58 160 61 110Q64 50 52 28${NECKLINE}Z`,
    cloth,
  ),
  crease([-40, hem - 30], [-4, hem - 18], -4),
  crease([56, hem - 48], [34, hem - 30], 3),
];

/** A shirt that is tucked in. @type {(cloth: string) => Drawing} */
export const tucked = (cloth) =>
  piece(`M-55 26Q-62 50 -54 100L-50 186Q0 198 54 186Q60 130 60 90Q62 50 52 28${NECKLINE}Z`, cloth);

/** The ribbed hem of a `jumper`. @type {(cloth: string) => Drawing} */
export const ribbing = (cloth) => piece('M-60 204Q0 218 63 206L62 222Q0 236 -59 220Z', cloth);

/** The top of a dress, up to the neck. @type {(cloth: string) => Drawing} */
export const highBodice = (cloth) =>
  piece(`M-55 26Q-62 50 -52 100L-42 160Q2 170 47 160Q52 128 59 100Q62 50 52 28${NECKLINE}Z`, cloth);

/** The top of a dress with bare shoulders. @type {(cloth: string, straps?: string) => Drawing} */
export const bodice = (cloth, straps) => [
  straps ? [piece('M-37 20L-26 15L-17 66H-29Z', straps), piece('M27 18L36 23L45 66H35Z', straps)] : [],
  piece('M-52 72Q-22 52 10 68Q36 52 57 70Q62 96 55 116L47 160Q2 170 -42 160Z', cloth),
  crease([-20, 112], [-15, 152], 1),
  crease([38, 112], [33, 152], -1),
];

/**
 * A jacket, to go over a shirt.
 * @param {string} cloth
 * @param {{lapels?: string, hem?: number, open?: boolean}} [cut]
 * @returns {Drawing}
 */
export function jacket(cloth, { lapels = cloth, hem = 244, open = false } = {}) {
  const [left, right, waist] = open ? [-10, 34, 150] : [15, 11, 152];
  const spread = (hem - 160) / 14;
  const pocket = Math.min(hem - 40, 204);
  return [
    piece(
      `M23 11Q40 22 53 27Q65 50 62 104Q57 160 ${62 + spread} ${hem - 6}Q50 ${hem + 2} ${right + 16} ${hem}Q${right + 2} ${hem - 30} ${right} ${waist}Q36 70 23 11Z`,
      cloth,
    ),
    piece(
      `M-29 7Q-42 20 -56 25Q-66 50 -58 104Q-53 160 ${-60 - spread} ${hem - 6}Q-40 ${hem + 4} ${left - 16} ${hem + 1}Q${left - 1} ${hem - 30} ${left} ${waist}Q-18 76 -29 7Z`,
      cloth,
    ),
    piece(`M23 11L39 24L44 50L38 55L48 64Q40 104 ${right} ${waist - 8}Q33 70 23 11Z`, lapels),
    piece(`M-29 7L-39 20L-38 50L-28 54L-35 66Q-20 108 ${left - 1} ${waist - 6}Q-16 76 -29 7Z`, lapels),
    line(`M-48 ${pocket}l26 3M${right + 16} ${pocket + 3}L56 ${pocket}`, 2.6),
    open ? [] : inked(2, disc(7, 162, 3.6, lapels), disc(5, 184, 3.6, lapels)),
  ];
}

/** @type {(cloth: string) => Drawing} */
export const waistcoat = (cloth) => [
  piece('M-30 22L12 100L32 24L52 40Q60 110 56 200L28 216L13 200L-6 218L-52 200Q-48 110 -50 36Z', cloth),
  line('M12 100L13 200', 2.4),
  buttons(116, 4, 22, 19),
];

/** @type {(cloth?: string) => Drawing} */
export const collar = (cloth = WHITE) => [
  piece('M23 7L10 32L28 44Q33 26 23 7Z', cloth),
  piece('M-28 3Q-14 24 10 32L-8 48Q-28 34 -33 14Z', cloth),
];

/** @type {(cloth: string) => Drawing} */
export const roundCollar = (cloth) => [
  piece('M24 12Q22 28 9 32Q16 54 32 44Q44 32 34 18Z', cloth),
  piece('M-29 8Q-18 30 9 32Q4 58 -20 50Q-42 40 -39 17Z', cloth),
];

/** @type {(cloth: string) => Drawing} */
export const rollNeck = (cloth) => piece('M-30 -8Q0 10 25 0L27 26Q0 44 -32 18Z', cloth);

/** @type {(top: number, count: number, gap: number, x?: number) => Drawing} */
export const buttons = (top, count, gap, x = 12) => flat(times(count, (i) => disc(x, top + i * gap, 2.6, INK)));

/** A white shirt with studs, for under a jacket. @type {(cloth?: string) => Drawing} */
export const dressShirt = (cloth = WHITE) => [tucked(cloth), buttons(70, 5, 22), collar(cloth)];
