// The bleachers, seen from the field.
import {
  at,
  box,
  disc,
  flat,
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
  backpack,
  band,
  BLUE,
  bunting,
  cloud,
  FLOOR,
  GOLD,
  GREEN,
  HEIGHT,
  heron,
  NAVY,
  PAPER,
  patch,
  PINK,
  poster,
  RED,
  scene,
  SKY,
  spread,
  STEEL,
  tree,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** @type {(x: number) => Drawing} */
const floodlight = (x) =>
  at(
    x,
    0,
    box(-9, 220, 18, 615, STEEL),
    rect(-80, 130, 160, 104, '#8b92a6', 12),
    inked(
      3,
      times(6, (i) => disc(-48 + (i % 3) * 48, 160 + Math.floor(i / 3) * 45, 18, i === 4 ? '#6a7088' : '#fffbe0')),
    ),
  );

const stand = [
  box(700, 220, 480, 224, PAPER),
  shape('M670 224l30 -50h480l30 50Z', RED),
  printed(940, 278, 42, 'THE HERON’S NEST', NAVY),
  times(3, (i) => box(728 + i * 146, 300, 132, 76, SKY)),
  tube('M190 440V380H1690V440', 7, STEEL, 3.5),
  times(14, (i) => tube(`M${290 + i * 100} 382V440`, 5, STEEL, 3)),
  times(6, (row) => {
    const [x, y] = [180 - row * 18, 440 + row * 66];
    return [
      box(x + 12, y + 22, 1496 + row * 36, 44, '#8f9bb0'),
      rect(x, y, 1520 + row * 36, 25, row % 2 ? '#dfe3e8' : '#b5c8de', 8),
    ];
  }),
  inked(
    3,
    times(12, (i) => rect(880 - i * 2, 440 + i * 33, 120 + i * 4, 33, i % 2 ? '#c9ccd2' : '#e6e6e4')),
  ),
  tube('M940 400V790', 7, GOLD, 3.5),
  poster(470, 470, 400, 130, -2, PAPER, written(0, 58, 52, 'FEAR THE BEAK', RED), written(0, 104, 30, '(please)')),
  poster(
    1390,
    462,
    400,
    130,
    2,
    PINK,
    written(0, 54, 46, 'PROM, JESSICA?'),
    line('M-40 42l190 -6', 6, RED),
    written(60, 104, 44, 'ANYONE?', '#a8443c'),
  ),
  backpack(1100, 706, GREEN),
  tilted(300, 686, -8, shape('M-50 -8l90 -26v56l-90 -16Z', RED), rect(36, -36, 12, 60, PAPER, 5)),
  inked(3, shape('M1560 660h34l-5 44h-24Z', PAPER), line('M1578 660l8 -20', 4)),
];

const scoreboard = at(
  2110,
  170,
  box(-190, 300, 24, 365, STEEL),
  box(166, 300, 24, 365, STEEL),
  rect(-270, 0, 540, 340, NAVY, 18),
  printed(0, 58, 44, 'HARLOW FALLS', GOLD),
  [
    [-160, 'HERONS', '03'],
    [160, 'GUESTS', '58'],
  ].map(([x, side, score]) => [
    printed(x, 116, 30, side, PAPER),
    rect(x - 80, 130, 160, 116, '#332d47', 10),
    printed(x, 222, 96, score, '#f0a07c'),
  ]),
  scaled(0, 250, 0.72, heron),
  printed(0, 304, 32, 'A REBUILDING DECADE', PAPER),
);

const bench = at(
  2110,
  0,
  tube('M-170 790v66M170 790v66', 11, STEEL, 4),
  rect(-210, 772, 420, 22, BLUE, 8),
  rect(-170, 672, 84, 100, '#e39a62', 10),
  rect(-176, 656, 96, 22, PAPER, 8),
  inked(
    3,
    rect(-136, 738, 16, 16, PAPER, 3),
    times(3, (i) => shape(`M${-60 + i * 34} 744h24l-4 28h-16Z`, PAPER)),
  ),
  shape('M90 772q-16 -74 44 -74q46 0 48 44h-34v30Z', RED),
  line('M148 754h44v16h-44', 4),
  inked(3, disc(122, 748, 7, PAPER)),
);

const field = [
  band(FLOOR, HEIGHT + 20, '#a9c48e'),
  wash(
    0.45,
    times(4, (i) => patch(i * 640, i * 640 + 320, 925, HEIGHT, '#bdd3a0')),
  ),
  band(FLOOR, 915, '#d19a84'),
  line('M0 860H2560M0 887H2560', 3, PAPER),
  wash(
    0.75,
    line('M0 940H2560', 9, PAPER),
    times(9, (i) => line(`M${spread(i * 320, 940)} 940L${spread(i * 320, HEIGHT)} ${HEIGHT}`, 8, PAPER)),
  ),
  wash(
    0.3,
    times(46, (i) =>
      line(`M${noise(i, 5) * 2560} ${965 + noise(i, 6) * 450}m-12 -14l6 14l6 -20l6 20l8 -14`, 3, '#4d7548'),
    ),
  ),
];

export const bleachers = scene(
  band(-20, FLOOR, SKY),
  flat(band(430, FLOOR, '#d9ebe8')),
  disc(1520, 200, 62, '#f7e6a8'),
  cloud(250, 250),
  cloud(1330, 300),
  cloud(2380, 150),
  line('M1260 190q16 -16 28 0q14 -16 28 0M540 170q12 -12 22 0q10 -12 22 0', 3.5),
  shape('M-20 640Q400 480 1000 620Q1600 700 1900 620Q2200 540 2580 640V835H-20Z', '#bfd4ae'),
  tree(20, 835, 130),
  tree(1840, 835, 95, '#a1bf8c'),
  tree(2500, 835, 140),
  wash(
    0.28,
    times(68, (i) => line(`M${i * 40 - 140} 700l135 135M${i * 40} 700l-135 135`, 2.5)),
  ),
  tube('M0 700H2560', 6, STEEL, 3),
  floodlight(110),
  floodlight(1745),
  field,
  stand,
  bunting(190, 690, 380, 16),
  bunting(1190, 1690, 380, 16),
  scoreboard,
  bench,
);
