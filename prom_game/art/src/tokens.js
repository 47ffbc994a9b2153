// The things that the game passes from hand to hand.
import { heart, inked, line, rect, shape, tilted } from './draw.js';
import { CREAM, GOLD, RED } from './palette.js';

/** @type {import('./draw.js').Point} */
export const TOKEN_CANVAS = [128, 128];

const parcel = [
  rect(-38, -10, 76, 60, RED, 4),
  rect(-9, -10, 18, 60, GOLD),
  rect(-45, -26, 90, 23, '#f0695c', 4),
  rect(-10, -26, 20, 23, GOLD),
  shape('M0 -28Q-18 -62 -33 -49Q-42 -30 0 -28Q42 -30 33 -49Q18 -62 0 -28Z', GOLD),
  rect(-7, -37, 14, 12, GOLD, 5),
];

const note = [
  rect(-50, -34, 100, 68, CREAM, 5),
  line('M-48 31L-14 0M48 31L14 0', 3),
  shape('M-48 -32L0 10L48 -32Z', '#ffffff'),
  inked(4, heart(0, 8, 14, RED)),
];

/** @type {Record<string, import('./draw.js').Drawing>} */
export const TOKENS = { parcel: tilted(64, 66, -4, inked(5, parcel)), note: tilted(64, 64, -10, inked(5, note)) };
