// Sums with points.

/** @typedef {import('../draw.js').Point} Point */

/** @type {(a: Point, b: Point) => Point} */
export const plus = ([ax, ay], [bx, by]) => [ax + bx, ay + by];

/** The point a share `t` of the way from `a` to `b`. @type {(a: Point, b: Point, t: number) => Point} */
export const between = ([ax, ay], [bx, by], t) => [ax + (bx - ax) * t, ay + (by - ay) * t];

/** Turns a point clockwise about the origin. @type {(point: Point, degrees: number) => Point} */
export function turned([x, y], degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** The direction from `a` to `b`, in degrees clockwise from the right. @type {(a: Point, b: Point) => number} */
export const heading = ([ax, ay], [bx, by]) => (Math.atan2(by - ay, bx - ax) * 180) / Math.PI;

/** Goes `distance` from a point in a direction. @type {(from: Point, degrees: number, distance: number) => Point} */
export const step = (from, degrees, distance) => plus(from, turned([distance, 0], degrees));
