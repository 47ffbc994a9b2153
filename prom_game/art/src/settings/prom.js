// The gym on prom night, doing its best not to look like a gym.
import {
  at,
  box,
  clipped,
  disc,
  flat,
  group,
  heart,
  inked,
  line,
  noise,
  oval,
  printed,
  rect,
  scaled,
  shape,
  star,
  tilted,
  times,
  tube,
  wash,
  written,
} from '../draw.js';
import {
  band,
  boardedFloor,
  bricks,
  FLOOR,
  garland,
  GOLD,
  heron,
  LILAC,
  NAVY,
  note,
  PAPER,
  pick,
  PINK,
  RED,
  scene,
  sign,
  STEEL,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

const PARTY = [PINK, GOLD, '#c9bce4', PAPER, '#93c6c2'];
const GLOW = '#fff3c4';
const CURTAIN = '#b5657f';

/** @type {(x: number, y: number, fill: string) => Drawing} */
const balloon = (x, y, fill) =>
  inked(3.2, oval(x, y, 33, 38, fill), line(`M${x - 19} ${y - 8}q2 -14 13 -18`, 4, '#fff'));

/** @type {(x: number, y: number) => Drawing} */
const bouquet = (x, y) =>
  [
    [-44, 20],
    [44, 26],
    [0, -24],
  ].map(([dx, dy], i) => [
    line(`M${x + dx} ${y + dy}Q${x} ${y + 160} ${x} 850`, 2.5),
    balloon(x + dx, y + dy, PARTY[i]),
  ]);

/** @type {(left: number, right: number, y: number) => Drawing} */
const fairyLights = (left, right, y) =>
  garland(left, right, y, 56, 12, () => [wash(0.22, disc(0, 12, 25, GLOW)), oval(0, 12, 8, 11, GLOW)]);

/** @type {(x: number) => Drawing} */
const speaker = (x) =>
  at(
    x,
    550,
    rect(-55, 0, 110, 190, '#4a445a', 8),
    disc(0, 46, 24, '#8b84a0'),
    disc(0, 128, 40, '#8b84a0'),
    disc(0, 128, 14, '#4a445a'),
  );

const curtain = [
  shape('M0 0H210Q190 230 60 330Q110 400 110 470H0Z', CURTAIN),
  wash(0.35, line('M60 20q10 180 -30 300M130 20q-6 180 -86 300M40 350q16 60 10 110', 4)),
  rect(-4, 318, 74, 20, GOLD, 9),
];

const stage = [
  box(800, 270, 960, 470, '#504a80'),
  wash(
    0.4,
    times(39, (i) => line(`M${824 + i * 24} 280q${i % 2 ? 10 : -10} 200 0 456`, 6, i % 3 ? '#7c73b0' : GOLD)),
  ),
  shape('M1300 420a112 112 0 1 0 96 172a104 104 0 0 1 -96 -172Z', GOLD),
  inked(3, star(1400, 470, 26, PAPER), star(1110, 500, 20, PAPER), star(1470, 560, 16, PAPER)),
  at(800, 270, curtain),
  group('transform="translate(1760 270) scale(-1 1)"', curtain),
  speaker(990),
  speaker(1570),
  line('M1130 740V620l20 -14M1106 740h48', 5),
  disc(1156, 602, 11, STEEL),
  box(770, 756, 1020, 88, '#8e6f86'),
  times(10, (i) => shape(`M${770 + i * 102} 756q51 76 102 0Z`, i % 2 ? PINK : PAPER)),
  rect(756, 736, 1048, 22, '#c9a483', 6),
  shape('M770 236q510 30 1020 0l-26 66l26 66q-510 30 -1020 0l26 -66Z', PAPER),
  printed(1280, 328, 78, 'THE LAST DANCE', '#8f4f8a'),
  written(1280, 368, 30, 'a night to remember, whether you like it or not'),
  inked(3, star(880, 308, 32, GOLD), star(1680, 308, 32, GOLD)),
  [730, 1830].map((x) => times(14, (i) => balloon(x + (i % 2 ? 22 : -22), 810 - i * 40, PARTY[i % 5]))),
];

const mirrorBall = at(
  1280,
  168,
  line('M0 -170V-50', 4),
  wash(0.2, disc(0, 0, 78, GLOW)),
  clipped(
    disc(0, 0, 54, STEEL),
    inked(
      1.5,
      times(36, (i) =>
        rect((i % 6) * 18 - 54, Math.floor(i / 6) * 18 - 54, 18, 18, pick([STEEL, '#fff', '#dfe3e8', LILAC], i)),
      ),
    ),
  ),
  disc(0, 0, 54, 'none'),
  flat(star(-96, -10, 16, GLOW), star(100, 20, 12, GLOW)),
);

const hoop = at(
  330,
  270,
  rect(-130, 0, 260, 170, '#e6def0', 12),
  line('M-48 150V76h96v74', 6, RED),
  balloon(0, 134, PINK),
  line('M-50 158l20 84M-18 158l8 84M18 158l-8 84M50 158l-20 84M-44 186h88M-37 214h74', 3, PAPER),
  tube('M-56 156h112', 7, '#e39a62', 3.5),
  note(190, 50, 130, 6, PAPER, 24, 'This is|a chandelier'),
);

const punchTable = at(
  330,
  0,
  line('M-80 640l50 -60', 7),
  shape('M-170 626h170q0 76 -85 76t-85 -76Z', '#e9e6f2'),
  flat(shape('M-162 646h154q-12 50 -77 50t-77 -50Z', '#e0808e')),
  inked(
    3,
    [
      [50, 0],
      [86, 0],
      [122, 0],
      [68, 1],
      [104, 1],
      [86, 2],
    ].map(([x, row]) => shape(`M${x} ${668 - row * 34}h30l-4 34h-22Z`, RED)),
  ),
  shape('M-240 700h480l12 152h-504Z', '#e6def0'),
  inked(
    3.5,
    times(6, (i) => shape(`M${i * 80 - 240} 700q40 60 80 0Z`, PINK)),
  ),
  note(0, 756, 250, -2, PAPER, 27, 'PUNCH|(the drink, not a plan)'),
);

const photoCorner = at(
  2230,
  0,
  box(-230, 390, 460, 450, '#8fb0bf'),
  heart(0, 600, 170, PINK),
  sign(0, 330, 400, NAVY, 30, 'PHOTOS LAST FOREVER', GOLD),
  scaled(
    -10,
    850,
    1.7,
    heron,
    inked(
      2.5,
      shape('M12 -140l-13 -8v16ZM12 -140l13 -8v16Z', NAVY),
      shape('M8 -194l-3 -20l10 8l7 -12l7 12l10 -8l-3 20Z', GOLD),
    ),
  ),
  note(165, 690, 120, 5, PAPER, 23, 'Backup|date: $2'),
);

const danceFloor = [
  boardedFloor('#b99a9c'),
  wash(
    0.45,
    line('M0 905H2560M1280 905V1440', 8, PAPER),
    line('M860 1090a420 110 0 0 0 840 0a420 110 0 0 0 -840 0', 8, PAPER),
  ),
  wash(0.2, oval(760, 1060, 380, 84, GLOW), oval(1800, 1060, 380, 84, GLOW)),
  wash(
    0.8,
    times(130, (i) =>
      tilted(noise(i, 1) * 2560, 860 + noise(i, 2) * 570, noise(i, 3) * 180, rect(0, 0, 15, 7, PARTY[i % 5])),
    ),
  ),
];

export const prom = scene(
  band(-20, FLOOR, '#7a6fa3'),
  bricks(0, 2560, 120, 600),
  times(20, (i) => box(i * 128, 620, 128, 215, '#675f93')),
  band(-20, 84, '#5a5285'),
  wash(
    0.25,
    times(60, (i) => disc(noise(i, 9) * 2560, 100 + noise(i, 4) * 500, 5 + noise(i) * 7, GLOW)),
  ),
  danceFloor,
  wash(0.09, shape('M140 80L380 1060H1140L200 80Z', GLOW), shape('M2420 80L2180 1060H1420L2360 80Z', GLOW)),
  [
    [70, 330],
    [630, 250],
    [1930, 260],
    [2500, 290],
  ].map(([x, y]) => [line(`M${x} 84V${y}`, 2.5), inked(3.2, star(x, y, 34, GOLD))]),
  times(4, (i) => fairyLights(i * 640, i * 640 + 640, 100)),
  stage,
  mirrorBall,
  hoop,
  bouquet(70, 540),
  punchTable,
  photoCorner,
);
