// The library: tall shelves, an arched window and the librarian's desk.
import {
  at,
  box,
  clipped,
  disc,
  inked,
  line,
  noise,
  printed,
  rect,
  scaled,
  shape,
  tilted,
  times,
  tube,
  wash,
  written,
} from '../draw.js';
import {
  band,
  boardedFloor,
  BRIGHTS,
  clock,
  cloud,
  FLOOR,
  foliage,
  GOLD,
  GREEN,
  heron,
  LILAC,
  NAVY,
  note,
  PAPER,
  patch,
  pick,
  PINK,
  poster,
  RED,
  scene,
  sign,
  SKY,
  WOOD,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

const OAK = '#dcbf9a';
const SPINES = ['#d6a59c', '#e3cf9f', '#a3bfba', '#aab5cc', '#b4c3a3', '#bfb3cc', '#ebe0c8'];

/** A row of books standing on `y`, the last one leaning. @type {(left: number, right: number, y: number) => Drawing} */
function books(left, right, y) {
  const row = [];
  let x = left;
  while (x < right - 56) {
    const wide = 19 + Math.floor(noise(x, y) * 17);
    const tall = 62 + Math.floor(noise(y, x) * 28);
    row.push(
      rect(x, y - tall, wide, tall, pick(SPINES, x, y, 1), 3),
      wash(0.6, line(`M${x + 6} ${y - tall + 14}h${wide - 12}M${x + 6} ${y - 14}h${wide - 12}`, 3, PAPER)),
    );
    x += wide;
  }
  return inked(2.2, row, tilted(x + 20, y, -17, rect(0, -70, 22, 70, pick(SPINES, x, y), 3)));
}

/** @type {(x: number, subject: string) => Drawing} */
const bookcase = (x, subject) => [
  box(x, 240, 390, 600, OAK),
  rect(x + 18, 262, 354, 550, '#c2ab93'),
  times(5, (i) => [
    books(x + 21, x + 372 - noise(x, i) * 70, 360 + i * 111),
    inked(3, rect(x + 18, 360 + i * 111, 354, 12, OAK)),
  ]),
  box(x - 8, 222, 406, 26, WOOD),
  sign(x + 195, 172, 300, NAVY, 28, subject),
];

/** @type {(x: number, y: number, count: number) => Drawing} */
const pile = (x, y, count) =>
  inked(
    3,
    times(count, (i) => rect(x + noise(x, i) * 20, y - 20 * (i + 1), 96, 20, BRIGHTS[i % 7], 4)),
  );

const ARCH = 'M1080 590V350a200 190 0 0 1 400 0V590Z';
const archedWindow = [
  clipped(
    shape(ARCH, SKY),
    shape(ARCH, SKY),
    disc(1390, 290, 44, '#f7e6a8'),
    cloud(1090, 330),
    foliage(1130, 590, 150, 110, '#a9c79a'),
    foliage(1430, 590, 140, 150, GREEN),
  ),
  tube(`${ARCH}M1213 172V590M1347 172V590M1080 370h400`, 12, PAPER, 4.5),
  box(1050, 590, 460, 22, PAPER),
];

const desk = at(
  1280,
  0,
  tube('M-190 680v-70', 7, GOLD, 3.5),
  shape('M-246 616q0 -38 56 -38t56 38Z', '#6f9f7c'),
  pile(120, 684, 6),
  rect(-60, 580, 130, 96, '#e2dac6', 12),
  inked(3, rect(-46, 592, 102, 64, '#5c7a86', 8)),
  written(5, 632, 24, 'loading', PAPER),
  box(-270, 700, 540, 150, WOOD),
  rect(-290, 680, 580, 26, '#d0a77e', 8),
  sign(-110, 738, 230, PAPER, 23, 'RETURNS|(books, not exes)', NAVY),
  rect(70, 756, 150, 26, '#5a463f', 8),
);

const ladder = tube(
  'M560 250L640 856M640 250L720 856M571 330h80M582 420h80M594 510h80M606 600h80M618 690h80M630 780h80',
  10,
  '#dcb98c',
  4,
);

const beanbag = at(
  2230,
  880,
  shape('M-130 -10q-30 -70 40 -90q30 -80 100 -50q90 30 116 110q10 44 -60 44h-150q-40 0 -46 -14Z', LILAC),
  line('M-70 -84q50 50 130 10', 4),
);

export const library = scene(
  band(-20, FLOOR, '#cfdcd3'),
  wash(
    0.35,
    times(32, (i) => rect(i * 80, 0, 34, 640, '#e6eee2')),
  ),
  band(640, FLOOR, '#c4a07c'),
  band(630, 650, WOOD),
  band(-20, 90, '#b99878'),
  boardedFloor('#dcc19c'),
  patch(560, 2000, 905, 1260, '#c9a5a0'),
  inked(3, patch(600, 1960, 922, 1226, '#d8bcb0')),
  wash(
    0.4,
    times(8, (i) => patch(660 + i * 160, 780 + i * 160, 950, 1180, '#e8d5c0')),
  ),
  bookcase(10, 'UNREQUITED: A–Z'),
  bookcase(410, 'TRUE CRUSH'),
  bookcase(1760, 'SELF-HELP'),
  bookcase(2160, 'BEYOND HELP'),
  archedWindow,
  desk,
  ladder,
  clock(1620, 200),
  poster(
    930,
    210,
    190,
    290,
    -2,
    GOLD,
    printed(0, 56, 50, 'READ'),
    scaled(0, 232, 0.8, heron),
    written(0, 270, 29, 'or else.'),
  ),
  note(1625, 300, 196, 3, PAPER, 31, 'SHHH.|This includes|dramatic|sighing.'),
  note(1620, 500, 170, -3, PINK, 24, 'Pining is on|the 2nd floor'),
  at(
    900,
    850,
    inked(
      3.5,
      [-50, -24, 0, 26, 50].map((angle) => tilted(0, -80, angle, shape('M0 0q-40 -90 0 -170q40 80 0 170Z', GREEN))),
    ),
    shape('M-50 -90h100l-14 90h-72Z', RED),
  ),
  pile(1610, 852, 5),
  beanbag,
);
