// The cafeteria: the serving hatch, two tables and a vending machine.
import { at, box, disc, flat, inked, line, printed, rect, shape, tilted, times, tube, wash, written } from '../draw.js';
import {
  backpack,
  band,
  bin,
  BLUE,
  bricks,
  BRIGHTS,
  casement,
  chequeredFloor,
  clock,
  FLOOR,
  glint,
  GOLD,
  GREEN,
  LILAC,
  NAVY,
  note,
  PAPER,
  PINK,
  poster,
  RED,
  scene,
  sign,
  STEEL,
  TEAL,
  WOOD,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** @type {(x: number) => Drawing} */
const lamp = (x) =>
  at(x, 0, line('M0 0V150', 4), disc(0, 196, 19, '#fffbe0'), shape('M-58 196q4 -50 58 -50t58 50Z', RED));

/** @type {(x: number, fill: string) => Drawing} */
const lunch = (x, fill) =>
  at(
    x,
    700,
    inked(
      3.5,
      shape('M14 -8v-38l13 -14l13 14v38Z', PAPER),
      flat(rect(16, -34, 22, 12, BLUE)),
      disc(-22, -22, 16, fill),
      line('M-22 -38l4 -9', 3.5),
      shape('M-58 -10h116l-8 10h-100Z', TEAL),
    ),
  );

/** @type {(x: number) => Drawing} */
const table = (x) =>
  at(
    x,
    0,
    tube('M-170 720l-34 140M170 720l34 140M-250 796v66M250 796v66', 11, STEEL, 4),
    rect(-250, 700, 500, 24, PAPER, 10),
    rect(-285, 778, 570, 22, RED, 10),
  );

/** @type {(x: number, fill: string, label: string) => Drawing} */
const dish = (x, fill, label) =>
  at(
    x,
    660,
    wash(0.7, line('M-20 -70q-14 -16 0 -30t0 -30M18 -66q-14 -16 0 -30', 6, '#fff')),
    shape('M-62 -20q6 -30 34 -24q20 -26 44 -6q38 -8 46 30Z', fill),
    shape('M-76 -22h152l-8 22h-136Z', '#dfe3e8'),
    inked(3, rect(-56, 40, 112, 38, PAPER, 4)),
    written(0, 68, 26, label),
  );

const hatch = at(
  880,
  0,
  box(0, 340, 800, 330, '#c5d3d0'),
  wash(
    0.12,
    times(12, (i) => line(`M${62 * (i + 1)} 340v330M0 ${380 + (i % 5) * 60}h800`, 3)),
  ),
  line('M50 440h280', 7),
  [90, 170, 280].map((x, i) => [
    line(`M${x} 440v50`, 7),
    disc(x, 505 + i * 7, 18 + i * 9, i % 2 ? '#c58f6a' : '#8b92a6'),
  ]),
  tube('M610 500q-30 -50 6 -66q34 -4 22 22', 15, LILAC, 4),
  box(550, 505, 150, 110, STEEL),
  tilted(650, 494, 10, rect(-50, -8, 120, 14, STEEL, 7)),
  rect(520, 610, 260, 14, '#8b92a6'),
  times(10, (i) => shape(`M${i * 84 - 20} 320h84v56q-42 44 -84 0Z`, i % 2 ? PAPER : RED)),
  box(-20, 676, 840, 159, '#a9b3c0'),
  rect(-36, 658, 872, 22, '#dfe3e8', 8),
  tube('M-20 770h840', 8, '#dfe3e8', 4),
  dish(110, '#e0c79a', 'beige'),
  dish(300, GREEN, 'green'),
  dish(490, '#9c7357', '“meat”'),
  dish(680, PINK, 'surprise'),
);

const menu = at(
  1280,
  128,
  box(-300, 0, 600, 172, WOOD),
  inked(3, box(-286, 13, 572, 146, '#4d625f')),
  printed(0, 60, 42, 'TODAY’S SPECIAL', GOLD),
  written(0, 104, 38, 'Yesterday’s special', PAPER),
  written(0, 142, 27, 'Vegetarian option: the tray', PINK),
);

const vendingMachine = at(
  2260,
  385,
  rect(0, 0, 260, 470, BLUE, 14),
  printed(130, 50, 40, 'SNAX', PAPER),
  rect(18, 68, 168, 296, '#e4eeee', 6),
  inked(
    3,
    times(12, (i) =>
      tilted(
        48 + (i % 3) * 54,
        106 + Math.floor(i / 3) * 72,
        i === 7 ? 28 : 0,
        rect(-18, -22, 36, 48, BRIGHTS[i % 7], 5),
        flat(disc(0, 2, 8, PAPER)),
      ),
    ),
    times(4, (i) => line(`M18 ${136 + i * 72}h168`, 4)),
  ),
  inked(
    3,
    rect(202, 84, 42, 26, GREEN, 4),
    times(6, (i) => disc(213 + (i % 2) * 21, 136 + (i >> 1) * 24, 7, PAPER)),
  ),
  rect(30, 388, 146, 50, NAVY, 8),
  glint(36, 84),
  note(222, 240, 90, 7, PAPER, 22, 'Owes|me $4'),
);

export const cafeteria = scene(
  band(-20, FLOOR, '#dfe6c9'),
  bricks(0, 2560, 110, 560),
  band(590, FLOOR, '#f1ead6'),
  wash(
    0.12,
    times(43, (i) => line(`M${i * 60} 590V835`, 3)),
    times(3, (i) => line(`M0 ${660 + i * 58}H2560`, 3)),
  ),
  band(580, 604, GOLD),
  band(-20, 84, '#d3d3c2'),
  chequeredFloor('#efe3cf', '#e5c9b4'),
  casement(70, 250, 250, 290),
  casement(390, 250, 250, 290),
  [195, 515, 1960, 2390].map(lamp),
  hatch,
  menu,
  clock(770, 220),
  note(760, 350, 150, -4, PAPER, 27, 'Days since|food fight:'),
  poster(762, 442, 70, 76, 5, GOLD, printed(0, 60, 56, '0')),
  poster(
    1840,
    290,
    190,
    250,
    -3,
    PAPER,
    printed(0, 44, 23, 'FOOD GROUPS'),
    shape('M0 64l74 124h-148Z', GOLD),
    inked(3, rect(-82, 182, 164, 18, WOOD, 9), disc(0, 116, 11, RED), disc(-24, 158, 12, RED), disc(28, 160, 11, RED)),
    written(0, 232, 25, 'all of them'),
  ),
  sign(2100, 330, 220, NAVY, 24, 'NO SAVING SEATS|(yes, you, Blair)'),
  note(2100, 450, 170, 3, PINK, 24, 'Prom tickets: $20|Regrets: free'),
  table(350),
  lunch(230, RED),
  lunch(470, GREEN),
  bin(770, 850, GREEN),
  table(1985),
  lunch(1880, GOLD),
  inked(
    3.5,
    times(5, (i) => rect(2040 + (i % 2) * 7, 689 - i * 11, 120, 11, BRIGHTS[i], 5)),
  ),
  backpack(360, 872, GOLD),
  vendingMachine,
);
