// Small things to wear, in the coordinates of tops.js.
import { crease, merged, piece, round } from '../body/brush.js';
import { step } from '../body/geometry.js';
import { disc, inked, line, oval, scaled, star, times, tube, WHITE } from '../draw.js';
import { GOLD } from '../palette.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** @type {(cloth: string, size?: number) => Drawing} */
export const bowTie = (cloth, size = 1) =>
  scaled(
    10,
    40,
    size,
    inked(2.6 / size, piece('M0 0L-21 -11Q-25 0 -21 12ZM0 0L19 -11Q23 0 19 12Z', cloth), disc(0, 0, 5, cloth)),
  );

/** @type {(cloth: string) => Drawing} */
export const necktie = (cloth) => [piece('M7 44H15L23 122L13 138L2 122Z', cloth), piece('M2 32H18L15 46H6Z', cloth)];

/** A band round the waist of a dress. @type {(cloth: string) => Drawing} */
export const waistband = (cloth) => piece('M-44 146Q2 156 50 146L48 164Q2 175 -43 164Z', cloth);

/** @type {(cloth: string) => Drawing} */
export const cummerbund = (cloth) => [
  piece('M-50 158Q0 168 56 158L55 190Q0 200 -50 190Z', cloth),
  line('M-40 175Q0 184 50 175', 2),
];

/** The bow at the back of a dress. @type {(cloth: string) => Drawing} */
export const bustleBow = (cloth) =>
  piece('M-40 156Q-84 104 -98 136Q-102 160 -40 158Q-112 164 -104 196Q-84 214 -40 160Z', cloth);

/** A buttonhole, or a corsage. @type {(x: number, y: number, petals: string, size?: number) => Drawing} */
export const flower = (x, y, petals, size = 1) =>
  scaled(
    x,
    y,
    size,
    inked(2, piece('M0 0Q-20 2 -17 18Q-2 16 0 0Z', '#5fae5a')),
    inked(
      2,
      times(5, (i) => disc(...step([0, 0], i * 72, 7), 5.5, petals)),
      disc(0, 0, 3.6, GOLD),
    ),
  );

/** @type {(colour?: string) => Drawing} */
export const pearls = (colour = WHITE) =>
  inked(
    1.8,
    times(8, (i) => disc(-27 + i * 7.6, 17 + i * 0.5 + 25 * Math.sin((i * Math.PI) / 7), 4.4, colour)),
  );

/** A chain with `charm` hanging from it. @type {(colour: string, charm: Drawing) => Drawing} */
export const pendant = (colour, charm) => [
  tube('M-24 16Q-10 70 10 78Q26 60 25 20', 3, colour, 1.6),
  scaled(10, 90, 1, charm),
];

export const medallion = pendant(GOLD, [disc(0, 0, 16, GOLD), inked(2, star(0, 0, 10, WHITE))]);

export const crescent = pendant('#fbf3e0', piece('M4 -14a15 15 0 1 0 9 25a13 13 0 0 1 -9 -25Z', '#fbf3e0'));

/** The frills down a shirt front. @type {(cloth: string, edge: string, rows: number) => Drawing} */
export const ruffles = (cloth, edge, rows) =>
  times(rows, (i) => {
    const y = 36 + (rows - 1 - i) * 19;
    return [
      piece(`M-2 ${y}H24L33 ${y + 22}q-6 8 -13 2q-8 9 -16 0q-8 6 -14 -2Z`, cloth),
      line(`M-3 ${y + 19}q14 4 29 0`, 2.4, edge),
    ];
  });

/** The hall monitor's. */
export const monitorSash = [
  piece('M-50 24L-26 13Q30 110 66 186L54 216Q-6 130 -50 24Z', '#e8601c'),
  line('M-37 23Q12 122 58 197', 7, '#fff3a8'),
  inked(2.4, star(42, 84, 15, GOLD)),
];

/** @type {(cloth: string) => Drawing} */
export const scarf = (cloth) => [
  piece('M8 34L4 146l16 -7l16 9L38 30Z', cloth),
  piece('M-31 0Q-4 22 25 6Q40 24 30 44Q-10 62 -36 30Q-40 12 -31 0Z', cloth),
  crease([-26, 22], [22, 30], -9),
];

/** The end of a `scarf`, in a wind that nobody else can feel. @type {(cloth: string) => Drawing} */
export const scarfTail = (cloth) =>
  piece('M-24 8Q-76 -14 -108 8Q-132 22 -158 8l7 38Q-116 54 -90 36Q-62 20 -24 32Z', cloth);

/** @type {(cloth: string, lining: string) => Drawing} */
export const cape = (cloth, lining) => [
  piece('M-30 8L-52 -22Q-50 8 -66 26Q-120 160 -146 372Q-110 366 -84 392Q0 380 96 384Q92 160 60 28Z', cloth),
  piece('M-50 50Q-96 180 -116 372Q-100 378 -84 392Q0 380 86 384Q80 170 50 50Z', lining),
  crease([-72, 220], [-84, 390], -4),
];

/** @type {(feathers: string) => Drawing} */
export const boa = (feathers) =>
  [
    [-22, -8],
    [28, 32],
  ].map(([top, foot]) =>
    merged(
      times(13, (i) => round([top + ((foot - top) * i) / 12 + (i % 2) * 5 - 2, 24 + i * 16], 10 + (i % 3))),
      feathers,
    ),
  );

/** @type {(x: number, y: number, cloth: string) => Drawing} */
export const rosette = (x, y, cloth) =>
  scaled(
    x,
    y,
    1,
    inked(
      2.2,
      piece('M-7 4L-11 32l8 -5l3 -14l3 14l8 5L7 4Z', cloth),
      oval(0, 0, 13, 13, cloth),
      disc(0, 0, 6.5, WHITE),
    ),
  );
