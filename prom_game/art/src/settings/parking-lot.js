// The parking lot after the last bell, with the school behind it.
import {
  at,
  box,
  disc,
  flat,
  INK,
  inked,
  line,
  noise,
  oval,
  printed,
  rect,
  scaled,
  shape,
  tilted,
  times,
  wash,
  written,
} from '../draw.js';
import {
  band,
  BLUE,
  bricks,
  clock,
  cloud,
  FLOOR,
  foliage,
  glint,
  GOLD,
  GREEN,
  HEIGHT,
  heron,
  NAVY,
  PAPER,
  RED,
  scene,
  sign,
  SKY,
  spread,
  STEEL,
  TEAL,
  tree,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

const BRICK = '#cf9a86';
const TYRE = '#4a445a';

/** @type {(x: number) => Drawing} */
const wheel = (x) => [disc(x, -46, 48, TYRE), disc(x, -46, 24, '#dfe3e8'), flat(disc(x, -46, 6, INK))];

/** @type {(x: number, y: number) => Drawing} */
const pane = (x, y) =>
  inked(
    3.5,
    box(x, y, 104, 104, noise(x, y) > 0.75 ? '#f7e6a8' : SKY),
    line(`M${x + 52} ${y}v104M${x} ${y + 44}h104`, 3),
    rect(x - 8, y + 104, 120, 12, PAPER),
  );

const school = [
  box(520, 360, 1520, 420, BRICK),
  bricks(520, 2040, 380, 760),
  box(500, 336, 1560, 30, PAPER),
  [560, 720, 880, 1576, 1736, 1896].map((x) => [pane(x, 410), pane(x, 580)]),
  box(1040, 290, 480, 490, '#dcae98'),
  shape('M1010 296L1280 140L1550 296Z', PAPER),
  clock(1280, 228),
  sign(1280, 330, 440, NAVY, 38, 'HARLOW FALLS HIGH'),
  [1075, 1445].map((x) => [box(x, 440, 40, 320, PAPER), box(x - 10, 424, 60, 20, PAPER)]),
  shape('M1170 760V560a110 100 0 0 1 220 0V760Z', TEAL),
  line('M1280 560V760M1170 560h220M1262 670v30M1298 670v30', 4),
  inked(3, box(1194, 584, 62, 66, SKY), box(1304, 584, 62, 66, SKY)),
  box(1050, 756, 460, 24, '#dcd6c8'),
  [600, 760, 930, 1630].map((x) => foliage(x, 752, 80, 44, GREEN)),
];

const bus = at(
  -130,
  868,
  wash(0.16, oval(400, 0, 420, 16, INK)),
  shape('M0 -50V-300q0 -40 40 -40H620q36 0 42 40l16 110l90 14q26 6 26 36v90Z', '#e8c062'),
  times(5, (i) => rect(34 + i * 104, -298, 86, 88, SKY, 10)),
  shape('M560 -298h72l14 88h-86Z', SKY),
  glint(256, -292),
  line('M0 -186H660M0 -124H660', 6),
  printed(380, -143, 32, 'HARLOW FALLS SCHOOLS'),
  written(420, -78, 28, 'wash me (emotionally)', '#8f6f35'),
  inked(3, rect(772, -146, 22, 34, PAPER, 7), disc(620, -320, 10, RED)),
  rect(720, -66, 92, 26, STEEL, 9),
  wheel(210),
  wheel(660),
);

const oldCar = at(
  1900,
  874,
  wash(0.16, oval(290, 0, 310, 15, INK)),
  shape('M10 -44V-110q4 -30 40 -34l100 -10l60 -80h200q30 0 50 30l36 54q74 4 74 50v56Z', BLUE),
  shape('M176 -154h130v104H180Z', RED),
  shape('M180 -154l44 -62h82v62ZM324 -154v-62h82q34 10 60 62Z', SKY),
  line('M268 -130h22M416 -130h22', 6),
  written(388, -174, 32, 'PROM?', '#b9506a'),
  inked(
    3,
    rect(10, -122, 26, 28, '#fffbe0', 8),
    tilted(520, -112, 30, rect(-26, -8, 52, 16, STEEL)),
    tilted(520, -112, -40, rect(-26, -8, 52, 16, STEEL)),
  ),
  rect(-6, -66, 70, 22, STEEL, 9),
  tilted(530, -66, 14, rect(0, 0, 64, 22, STEEL, 9)),
  line('M120 -152l-14 -60l18 -24', 3.5),
  wheel(120),
  wheel(450),
);

const marquee = at(
  2290,
  330,
  box(-150, 200, 22, 260, STEEL),
  box(128, 200, 22, 260, STEEL),
  rect(-215, 0, 430, 236, NAVY, 20),
  printed(0, 50, 36, 'GO HERONS', GOLD),
  rect(-195, 68, 390, 150, PAPER, 8),
  printed(0, 112, 34, 'PROM IS COMING.|ACT NATURAL.|BRING A PEN.', INK),
  scaled(0, -2, 0.72, heron),
);

/** @type {(x: number) => Drawing} */
const cone = (x) =>
  at(
    x,
    866,
    shape('M-26 -8l18 -74h16l18 74Z', '#e39a62'),
    inked(3, shape('M-19 -36l5 -22h28l5 22Z', PAPER)),
    rect(-38, -10, 76, 11, '#e39a62', 4),
  );

const asphalt = [
  band(FLOOR, HEIGHT + 20, '#b3afb9'),
  band(780, 818, '#dcd6c8'),
  band(818, FLOOR, '#c4bdb0'),
  wash(
    0.3,
    times(16, (i) => line(`M${i * 170} 782l-8 34`, 3)),
  ),
  wash(
    0.7,
    times(7, (i) => line(`M${spread(i * 400 + 80, 850)} 850L${spread(i * 400 + 80, 1130)} 1130`, 10, PAPER)),
  ),
  wash(
    0.2,
    line('M380 1000l70 14l24 26l80 6M450 1014l40 -18M1900 1180l90 -20l40 22l90 -8M1100 1300l60 20l80 -12', 3.5),
    times(90, (i) => disc(noise(i, 7) * 2560, 860 + noise(i, 8) * 570, 2.5, INK)),
  ),
];

export const parkingLot = scene(
  band(-20, FLOOR, '#f3d3bd'),
  flat(band(300, FLOOR, '#f7e3c3')),
  disc(330, 330, 96, '#fbf0c4'),
  cloud(90, 250),
  cloud(640, 210),
  cloud(1760, 230),
  shape('M-20 620Q300 520 700 620T1900 620T2580 590V800H-20Z', '#c3cfa6'),
  tree(90, 790, 160, '#a1bf8c'),
  tree(470, 790, 140),
  tree(2520, 790, 170),
  school,
  asphalt,
  marquee,
  bus,
  oldCar,
  at(
    1760,
    0,
    box(-6, 660, 12, 160, STEEL),
    sign(0, 600, 190, PAPER, 21, 'RESERVED|for anyone who|can actually park', NAVY),
  ),
  cone(800),
  cone(1810),
);
