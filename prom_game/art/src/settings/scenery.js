// What the settings share: the stage, a muted palette, and things found all over the school.
import {
  at,
  box,
  clipped,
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
  tube,
  wash,
  written,
} from '../draw.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

export const WIDTH = 2560;
export const HEIGHT = 1440;
/** Where the wall meets the floor. */
export const FLOOR = 835;

export const PAPER = '#fbf5e6';
export const TEAL = '#6fa8a6';
export const BLUE = '#7f9fc6';
export const NAVY = '#4a5583';
export const RED = '#cf7468';
export const GOLD = '#e8c36e';
export const PINK = '#e8a9b8';
export const GREEN = '#8bb07c';
export const LILAC = '#ab9bcb';
export const WOOD = '#b98c64';
export const STEEL = '#bcc2cc';
export const SKY = '#c3e0ea';
export const BRIGHTS = [RED, GOLD, TEAL, PINK, BLUE, GREEN, LILAC];

/** @type {(...parts: Drawing[]) => Drawing} */
export const scene = (...parts) => inked(4.2, parts);

/** A strip across the whole scene. @type {(top: number, bottom: number, fill: string) => Drawing} */
export const band = (top, bottom, fill) => rect(-20, top, WIDTH + 40, bottom - top, fill);

/** @type {<T>(choices: T[], ...keys: number[]) => T} */
export const pick = (choices, ...keys) => choices[Math.floor(noise(...keys) * choices.length)];

/** Where a line that leaves the wall at `x` has got to by `y`. @type {(x: number, y: number) => number} */
export const spread = (x, y) => WIDTH / 2 + (x - WIDTH / 2) * (1 + (y - FLOOR) / 620);

/** A patch of floor in perspective. @type {(left: number, right: number, top: number, bottom: number, fill: string) => Drawing} */
export const patch = (left, right, top, bottom, fill) =>
  shape(
    `M${spread(left, top)} ${top}H${spread(right, top)}L${spread(right, bottom)} ${bottom}H${spread(left, bottom)}Z`,
    fill,
  );

/** The shade along the foot of the wall. */
export const skirtingShadow = wash(0.12, band(FLOOR, FLOOR + 26, INK));

/** @type {(light: string, dark: string) => Drawing} */
export function chequeredFloor(light, dark) {
  const rows = [FLOOR, 885, 947, 1023, 1117, 1233, 1375, 1550];
  const tiles = times(7, (row) =>
    times(8, (i) => {
      const left = (2 * i + (row % 2)) * 160;
      return patch(left, left + 160, rows[row], rows[row + 1], dark);
    }),
  );
  return [band(FLOOR, HEIGHT + 20, light), flat(tiles), line(`M0 ${FLOOR}H${WIDTH}`, 5), skirtingShadow];
}

/** @type {(fill: string) => Drawing} */
export function boardedFloor(fill) {
  const boards = times(33, (i) => {
    const joint = FLOOR + 40 + noise(i, 3) * 520;
    return line(
      `M${i * 80} ${FLOOR}L${spread(i * 80, HEIGHT)} ${HEIGHT}M${spread(i * 80, joint)} ${joint}H${spread(i * 80 + 80, joint)}`,
      3,
    );
  });
  return [band(FLOOR, HEIGHT + 20, fill), wash(0.16, boards), skirtingShadow];
}

/** Scattered hints of brickwork. @type {(left: number, right: number, top: number, bottom: number) => Drawing} */
export const bricks = (left, right, top, bottom) =>
  wash(
    0.14,
    times(Math.round(((right - left) * (bottom - top)) / 38000), (i) => {
      const x = left + noise(i, 1) * (right - left - 130);
      const y = top + noise(i, 2) * (bottom - top - 60);
      return line(`M${x} ${y}h90M${x + 20} ${y + 28}h110M${x + 55} ${y}v28M${x + 95} ${y + 28}v26`, 4);
    }),
  );

/** A sheet taped up by the middle of its top edge. @type {(x: number, y: number, w: number, h: number, tilt: number, fill: string, ...art: Drawing[]) => Drawing} */
export const poster = (x, y, w, h, tilt, fill, ...art) =>
  tilted(
    x,
    y,
    tilt,
    wash(0.14, rect(7 - w / 2, 8, w, h, INK)),
    inked(4, box(-w / 2, 0, w, h, fill), art),
    inked(2.5, rect(-20, -9, 40, 18, '#f3e6b8')),
  );

/** A poster of handwriting. @type {(x: number, y: number, w: number, tilt: number, fill: string, size: number, words: string) => Drawing} */
export const note = (x, y, w, tilt, fill, size, words) =>
  poster(x, y, w, size * (words.split('|').length * 1.08 + 0.9), tilt, fill, written(0, size * 1.3, size, words));

/** An official sign. @type {(x: number, y: number, w: number, fill: string, size: number, words: string, colour?: string) => Drawing} */
export const sign = (x, y, w, fill, size, words, colour = PAPER) => [
  rect(x - w / 2, y, w, size * (words.split('|').length * 1.08 + 0.6), fill, 8),
  printed(x, y + size * 1.2, size, words, colour),
];

/** @type {(x: number, y: number) => Drawing} */
export const clock = (x, y) =>
  at(
    x,
    y,
    disc(0, 0, 54, NAVY),
    disc(0, 0, 43, PAPER),
    times(12, (i) => tilted(0, 0, i * 30, line('M0 -36v6', 3))),
    line('M-4 -30L0 0H23', 5),
  );

/** Hangs things from a sagging string. @type {(left: number, right: number, y: number, sag: number, count: number, draw: (i: number) => Drawing) => Drawing} */
export const garland = (left, right, y, sag, count, draw) => [
  line(`M${left} ${y}Q${(left + right) / 2} ${y + 2 * sag} ${right} ${y}`, 3.5),
  times(count, (i) => {
    const t = (i + 0.5) / count;
    return tilted(
      left + t * (right - left),
      y + 4 * sag * t * (1 - t),
      ((1 - 2 * t) * 229 * sag) / (right - left),
      inked(3.5, draw(i)),
    );
  }),
];

/** @type {(left: number, right: number, y: number, sag: number) => Drawing} */
export const bunting = (left, right, y, sag) =>
  garland(left, right, y, sag, Math.round((right - left) / 62), (i) => shape('M-23 0h46l-23 52Z', BRIGHTS[i % 5]));

/** The Fighting Heron in boxing gloves, 200 tall, standing on the origin. */
export const heron = inked(
  4,
  line('M-8 -62V0h20M8 -62l22 24l-30 8', 5),
  line('M8 -190q-22 -10 -40 2M8 -184q-18 -2 -32 12', 4),
  shape('M-66 -56q16 -62 70 -60q40 4 30 34q-14 34 -100 26Z', BLUE),
  tube('M20 -108q20 -18 -2 -42q-14 -20 2 -32', 13, PAPER, 4),
  shape('M32 -191l52 12l-52 6Z', GOLD),
  oval(22, -182, 18, 14, PAPER),
  flat(disc(26, -183, 3, INK)),
  line('M17 -192l16 6', 3.5),
  tube('M-14 -92q30 20 64 -6', 9, BLUE, 4),
  disc(58, -104, 17, RED),
  disc(56, -134, 14, RED),
);

/** @type {(x: number, y: number) => Drawing} */
export const cloud = (x, y) =>
  inked(4, shape(`M${x} ${y}q-30 -44 30 -52q14 -56 78 -36q50 -40 92 14q70 -6 62 44q36 10 18 30Z`, PAPER));

/** A leafy blob. @type {(x: number, y: number, rx: number, ry: number, fill: string) => Drawing} */
export function foliage(x, y, rx, ry, fill) {
  const rim = times(12, (i) => {
    const angle = (i * 2 * Math.PI) / 11;
    return `${i ? `A${rx / 3} ${ry / 3} 0 0 1` : 'M'}${x + rx * Math.cos(angle)} ${y + ry * Math.sin(angle)}`;
  });
  const leaves = times(4, (i) =>
    line(`M${x + (noise(x, i) - 0.6) * rx * 1.2} ${y + (noise(y, i) - 0.5) * ry * 1.2}q12 16 28 2`, 4),
  );
  return [shape(`${rim.join('')}Z`, fill), wash(0.35, leaves)];
}

/** @type {(x: number, ground: number, size: number, fill?: string) => Drawing} */
export const tree = (x, ground, size, fill = GREEN) => [
  box(x - size / 8, ground - size * 1.3, size / 4, size * 1.3, '#967257'),
  foliage(x, ground - size * 1.8, size, size * 0.9, fill),
];

/** The glint on a pane of glass. @type {(x: number, y: number) => Drawing} */
export const glint = (x, y) => wash(0.6, line(`M${x} ${y + 50}l44 -50M${x + 8} ${y + 72}l62 -70`, 6, '#fff'));

/** A window of four panes onto trees. @type {(x: number, y: number, w: number, h: number) => Drawing} */
export const casement = (x, y, w, h) => [
  clipped(
    rect(x, y, w, h, SKY),
    rect(x, y, w, h, SKY),
    scaled(x + w * noise(x, y) * 0.5, y + h * 0.36, 0.6, cloud(0, 0)),
    foliage(x + w * 0.2, y + h, w * 0.4, h * 0.3, '#a9c79a'),
    foliage(x + w * 0.9, y + h, w * 0.35, h * 0.4, GREEN),
  ),
  tube(`M${x} ${y}h${w}v${h}h${-w}ZM${x + w / 2} ${y}v${h}M${x} ${y + h * 0.55}h${w}`, 11, PAPER, 4.5),
  box(x - 24, y + h, w + 48, 20, PAPER),
];

/** @type {(x: number, ground: number, fill: string) => Drawing} */
export const bin = (x, ground, fill) =>
  at(
    x,
    ground,
    shape('M-56 -140h112l-10 140h-92Z', fill),
    wash(0.3, line('M-26 -115l4 92M0 -115v92M26 -115l-4 92', 4)),
    rect(-64, -158, 128, 22, fill, 9),
  );

/** @type {(x: number, ground: number, fill: string) => Drawing} */
export const backpack = (x, ground, fill) =>
  tilted(
    x,
    ground,
    -5,
    line('M-14 -100q14 -26 28 0', 6),
    shape('M-44 0q-12 -102 44 -102t44 102Z', fill),
    inked(4, rect(-27, -48, 54, 38, PAPER, 9), line('M-27 -35h54', 3)),
  );
