// The main hallway: lockers, the trophy case and the notice board.
import {
  at,
  box,
  disc,
  heart,
  inked,
  line,
  oval,
  printed,
  rect,
  scaled,
  shape,
  star,
  tilted,
  times,
  wash,
  written,
} from '../draw.js';
import {
  backpack,
  band,
  BLUE,
  bricks,
  bunting,
  chequeredFloor,
  clock,
  FLOOR,
  glint,
  GOLD,
  GREEN,
  heron,
  LILAC,
  NAVY,
  note,
  PAPER,
  PINK,
  poster,
  RED,
  scene,
  sign,
  SKY,
  STEEL,
  TEAL,
  WOOD,
} from './scenery.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** @type {(x: number, number: number) => Drawing} */
const locker = (x, number) =>
  at(
    x,
    400,
    box(0, 0, 112, 435, number % 2 ? '#86b3b0' : '#7caaa9'),
    line('M0 410h112', 4),
    wash(0.55, line('M30 62h52M30 77h52M30 92h52M30 356h52M30 371h52', 4)),
    inked(3, rect(32, 18, 48, 24, PAPER, 4), rect(84, 190, 14, 50, STEEL, 5)),
    printed(56, 37, 18, String(number)),
  );

const lockerShop = at(
  336,
  400,
  box(0, 0, 112, 410, '#47596b'),
  [110, 210, 310].map((y, row) =>
    inked(
      3.5,
      times(3, (i) =>
        rect(
          12 + i * 31,
          y - 58 + ((i + row) % 3) * 9,
          26,
          58 - ((i + row) % 3) * 9,
          [RED, GOLD, PINK, BLUE, GREEN][(i + 2 * row) % 5],
          4,
        ),
      ),
      rect(0, y, 112, 9, TEAL),
    ),
  ),
  shape('M112 0l76 -16v446l-76 -20Z', '#9cc4c0'),
  note(150, 90, 96, 5, PAPER, 23, 'NOT a|shop.|(cash|only)'),
);

const trophyCase = at(
  1280,
  0,
  box(-250, 375, 500, 460, WOOD),
  box(-226, 445, 452, 270, '#cfe0e2'),
  printed(0, 424, 33, 'A CENTURY OF GLORY', PAPER),
  inked(
    4,
    rect(-226, 600, 452, 11, PAPER),
    box(-226, 735, 216, 78, '#a87c57'),
    box(10, 735, 216, 78, '#a87c57'),
    disc(-30, 774, 6, GOLD),
    disc(30, 774, 6, GOLD),
  ),
  wash(0.55, shape('M-12 448h24l62 150h-148Z', '#fff6cf')),
  inked(
    3.5,
    line('M-15 553c-22 -2 -18 22 4 20M15 553c22 -2 18 22 -4 20', 3.5),
    shape('M-17 546h34q0 28 -13 32v10h-8v-10q-13 -4 -13 -32Z', GOLD),
    rect(-15, 587, 30, 13, NAVY),
  ),
  inked(3, rect(-92, 630, 184, 60, PAPER, 4)),
  written(0, 655, 23, 'Participation,|Regionals 1987'),
  wash(
    0.5,
    line(
      'M226 525L146 445M226 445l-58 58M226 445l-24 74M226 445l-74 24M226 495q-20 4 -18 6q-4 -20 -20 -18q4 -18 -12 -38',
      2.5,
    ),
  ),
  glint(-205, 470),
);

const classroomDoor = at(
  745,
  0,
  box(0, 350, 240, 485, PAPER),
  box(18, 368, 204, 467, '#c79a78'),
  box(58, 405, 124, 150, SKY),
  glint(76, 425),
  disc(196, 630, 13, GOLD),
  inked(4, box(36, 775, 168, 42, STEEL)),
  sign(120, 296, 190, NAVY, 26, 'GUIDANCE'),
  note(108, 590, 122, -4, PAPER, 24, 'Back in|5 min.|(since May)'),
);

const noticeBoard = at(
  1590,
  385,
  box(0, 0, 420, 280, WOOD),
  inked(3.5, box(14, 14, 392, 252, '#dcbb8e')),
  poster(
    96,
    30,
    140,
    205,
    -4,
    PINK,
    printed(0, 50, 38, 'PROM'),
    heart(0, 95, 28, RED),
    written(0, 156, 23, 'Ask someone.|Anyone.'),
  ),
  note(250, 26, 130, 3, PAPER, 23, 'LOST:|my dignity,|near gym'),
  note(318, 150, 150, -5, '#f3e39a', 22, 'Apathy Club|meets never'),
  poster(362, 44, 60, 72, 9, SKY, star(0, 40, 20, GOLD)),
);

const fountain = at(
  1800,
  0,
  box(-22, 750, 44, 85, STEEL),
  line('M40 706v-18h-16', 7),
  shape('M-74 706h148q-4 56 -74 56t-74 -56Z', '#dfe3e8'),
  inked(3.5, oval(30, 872, 90, 13, SKY)),
);

export const hallway = scene(
  band(-20, FLOOR, '#f0e3c8'),
  bricks(0, 2560, 110, 600),
  band(610, FLOOR, '#d9c5a3'),
  band(590, 616, RED),
  band(808, FLOOR, '#9a8570'),
  band(-20, 84, '#ddd3c2'),
  times(5, (i) => shape(`M${110 + i * 520} 84h260l-20 26h-220Z`, '#fffbe0')),
  chequeredFloor('#e9e0cf', '#d6d3c3'),
  bunting(-20, 700, 130, 50),
  bunting(1860, 2580, 130, 50),
  shape('M820 150q460 16 920 0l-30 68l30 68q-460 16 -920 0l30 -68Z', NAVY),
  printed(1280, 226, 62, 'HARLOW FALLS HIGH', PAPER),
  printed(1280, 272, 30, 'HOME OF THE FIGHTING HERONS', GOLD),
  scaled(915, 278, 0.56, heron),
  scaled(1640, 278, 0.56, heron),
  times(6, (i) => locker(i * 112, 101 + i)),
  times(5, (i) => locker(2070 + i * 112, 107 + i)),
  lockerShop,
  inked(3, heart(165, 560, 22, PINK), star(615, 690, 24, GOLD), disc(2235, 570, 24, GOLD), star(2352, 700, 20, LILAC)),
  line('M2223 576q12 14 24 0M2227 563v3M2243 563v3', 3.5),
  note(2462, 520, 90, 6, PINK, 22, 'do NOT|ask me|again'),
  inked(4, box(60, 374, 130, 26, RED), box(76, 352, 104, 22, GOLD)),
  tilted(2300, 386, -8, inked(3.5, shape('M-50 0l110 -26l-70 40ZM-10 14l70 -40l-60 26Z', PAPER))),
  classroomDoor,
  trophyCase,
  noticeBoard,
  fountain,
  clock(1900, 290),
  sign(2260, 268, 330, RED, 26, 'NO RUNNING.|NO YEARNING.'),
  backpack(700, 858, LILAC),
);
