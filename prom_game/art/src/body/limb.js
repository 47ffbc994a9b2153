// The outline of anything with two bones. A place along a limb runs from 0 at its root, by 1 at the joint, to 2.
import { crease, round } from './brush.js';
import { between, heading, step } from './geometry.js';

/** @typedef {import('../draw.js').Point} Point */
/** @typedef {{joints: Point[], radii: number[]}} Limb Its root, joint and end, and half its width at each. */

/** @type {(limb: Limb, place: number) => {centre: Point, radius: number, direction: number}} */
export function section({ joints, radii }, place) {
  const bone = place > 1 ? 1 : 0;
  const t = place - bone;
  return {
    centre: between(joints[bone], joints[bone + 1], t),
    radius: radii[bone] + (radii[bone + 1] - radii[bone]) * t,
    direction: heading(joints[bone], joints[bone + 1]),
  };
}

/** A stretch of one bone, with sides that swell a little. @type {(limb: Limb, from: number, to: number) => string} */
export function band(limb, from, to) {
  const [start, middle, end] = [from, (from + to) / 2, to].map((place) => section(limb, place));
  const { direction } = middle;
  const swell = 3.5 * (to - from);
  /** @type {(cut: {centre: Point, radius: number}, side: number, extra?: number) => Point} */
  const edge = ({ centre, radius }, side, extra = 0) => step(centre, direction + 90 * side, radius + extra);
  return (
    `M${edge(start, 1)}Q${edge(middle, 1, swell)} ${edge(end, 1)}Q${step(end.centre, direction, 5)} ${edge(end, -1)}` +
    `Q${edge(middle, -1, swell)} ${edge(start, -1)}Q${step(start.centre, direction, 5)} ${edge(start, 1)}Z`
  );
}

/** The overlapping paths of a limb from its root to `length`. @type {(limb: Limb, length?: number) => string[]} */
export function outline(limb, length = 2) {
  const { joints, radii } = limb;
  const upper = [round(joints[0], radii[0]), band(limb, 0, Math.min(length, 1))];
  return length > 1 ? [...upper, round(joints[1], radii[1]), band(limb, 1, length)] : upper;
}

/** @type {(limb: Limb, extra: number) => Limb} */
export const padded = ({ joints, radii }, extra) => ({ joints, radii: radii.map((radius) => radius + extra) });

/** The crease inside an elbow or a knee. @type {(limb: Limb) => import('../draw.js').Drawing} */
export function crook({ joints: [root, joint, end], radii }) {
  const bend = ((heading(joint, end) - heading(root, joint) + 540) % 360) - 180;
  const side = bend < 0 ? -1 : 1;
  const inward = heading(root, joint) + bend / 2 + 90 * side;
  const depth = radii[1] / Math.max(0.5, Math.cos((bend * Math.PI) / 360));
  const corner = step(joint, inward, depth + 1);
  return crease(corner, step(corner, inward + 180 + 28 * side, depth * 0.85), 2 * side);
}
