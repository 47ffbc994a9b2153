// The brush line of Open Peeps, in body pixels: heavier below and behind, with creases that taper.
import { at, flat, INK, inked, shape } from '../draw.js';

/** @typedef {import('../draw.js').Drawing} Drawing */
/** @typedef {import('../draw.js').Point} Point */

export const LINE = 3.4;

/** How far the heavy side of a line is displaced. @type {Point} */
const WEIGHT = [-0.9, 0.9];

/** An outlined piece of cloth, leather or skin. @type {(d: string, fill: string) => Drawing} */
export const piece = (d, fill) => [at(...WEIGHT, shape(d, INK)), shape(d, fill)];

/** The ink around overlapping paths, as if they were one. `filled` goes over it. @type {(paths: string[]) => Drawing} */
export const rim = (paths) =>
  inked(
    2 * LINE - 0.6,
    paths.map((d) => piece(d, INK)),
  );

/** @type {(paths: string[], fill: string) => Drawing} */
export const filled = (paths, fill) => flat(paths.map((d) => shape(d, fill)));

/** Overlapping paths with one outline. @type {(paths: string[], fill: string) => Drawing} */
export const merged = (paths, fill) => [rim(paths), filled(paths, fill)];

/** A stroke that is pointed at both ends and bows to one side. @type {(from: Point, to: Point, bow?: number) => Drawing} */
export function crease([x1, y1], [x2, y2], bow = 3) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  /** @type {(offset: number) => Point} */
  const control = (offset) => [
    (x1 + x2) / 2 + ((y2 - y1) / length) * offset,
    (y1 + y2) / 2 - ((x2 - x1) / length) * offset,
  ];
  return inked(0.8, shape(`M${x1} ${y1}Q${control(bow + 2)} ${x2} ${y2}Q${control(bow - 2)} ${x1} ${y1}Z`, INK));
}

/** A circle as a path. @type {(centre: Point, radius: number) => string} */
export const round = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
