// Where the joints go. Figures face right, so the near side is on the left. The neck never moves.

/** @typedef {import('../draw.js').Point} Point */

/**
 * @typedef {object} ArmPose
 * @property {Point} elbow From the shoulder.
 * @property {Point} wrist From the shoulder.
 * @property {import('./hands.js').Hand} hand
 * @property {number} [aim] The hand's direction in degrees, if it is not the forearm's.
 * @property {boolean} [thumbBelow] Mirrors the hand.
 */

/** @typedef {{knee: Point, ankle: Point, tip?: number}} LegPose From the floor below the neck. `tip` points the toe. */

/**
 * @typedef {object} Pose
 * @property {ArmPose} [near] If absent, the arm stays as it is when the student stands.
 * @property {ArmPose} far
 * @property {LegPose[]} [legs] Near, then far. If absent, they stay as they are when the student stands.
 * @property {number} [lean] Degrees that the torso turns about the neck. More than none sends the hips back.
 * @property {number} [hunch] Pixels that the shoulders rise.
 * @property {number} [swing] Pixels that a full-length hem swings forward.
 * @property {boolean} [crossed] Whether the far arm comes in front of the torso.
 */

/** @satisfies {Record<string, LegPose[]>} */
export const LEGS = {
  together: [
    { knee: [-25, -176], ankle: [-44, -42] },
    { knee: [36, -180], ankle: [32, -52] },
  ],
  apart: [
    { knee: [-38, -176], ankle: [-62, -42] },
    { knee: [46, -180], ankle: [52, -48] },
  ],
  easy: [
    { knee: [-26, -176], ankle: [-68, -48], tip: 7 },
    { knee: [38, -178], ankle: [32, -46] },
  ],
  forward: [
    { knee: [-30, -176], ankle: [-44, -42] },
    { knee: [54, -184], ankle: [66, -50], tip: -4 },
  ],
  hop: [
    { knee: [-30, -172], ankle: [-124, -128], tip: 72 },
    { knee: [36, -180], ankle: [24, -42] },
  ],
  strut: [
    { knee: [-44, -176], ankle: [-50, -42] },
    { knee: [78, -200], ankle: [58, -72], tip: 28 },
  ],
  heelOut: [
    { knee: [-12, -172], ankle: [-48, -42] },
    { knee: [66, -184], ankle: [112, -50], tip: -28 },
  ],
};

/** @satisfies {Record<string, ArmPose>} */
const NEAR = {
  hanging: { elbow: [-17, 96], wrist: [-15, 184], hand: 'loose' },
  carrying: { elbow: [-19, 96], wrist: [-25, 184], hand: 'fist' },
  onHip: { elbow: [-60, 76], wrist: [-14, 138], hand: 'resting', aim: 28 },
};

/** @satisfies {Record<string, ArmPose>} */
const FAR = {
  hanging: { elbow: [18, 94], wrist: [27, 180], hand: 'loose', thumbBelow: true },
  carrying: { elbow: [20, 94], wrist: [38, 178], hand: 'fist', thumbBelow: true },
  raised: { elbow: [38, 86], wrist: [100, 44], hand: 'fist', aim: -15 },
  presenting: { elbow: [32, 90], wrist: [106, 92], hand: 'offering', aim: -4 },
};

/** The ways to stand. `holds` is the hand that a prop goes in. @satisfies {Record<string, Pose & {holds: string}>} */
export const STANCES = {
  plain: { near: NEAR.hanging, far: FAR.hanging, legs: LEGS.together, holds: 'far' },
  carrying: { near: NEAR.carrying, far: FAR.hanging, legs: LEGS.together, holds: 'near' },
  strolling: { near: NEAR.carrying, far: FAR.hanging, legs: LEGS.easy, lean: -1.5, holds: 'near' },
  slouching: { near: NEAR.hanging, far: FAR.carrying, legs: LEGS.easy, lean: -3, holds: 'far' },
  poised: { near: NEAR.onHip, far: FAR.carrying, legs: LEGS.together, lean: 1.5, holds: 'far' },
  planted: { near: NEAR.onHip, far: FAR.carrying, legs: LEGS.apart, holds: 'far' },
  brandishing: { near: NEAR.onHip, far: FAR.raised, legs: LEGS.forward, holds: 'far' },
  declaiming: { near: NEAR.onHip, far: FAR.presenting, legs: LEGS.forward, lean: -2, holds: 'far' },
};

/** @satisfies {Record<string, Pose>} */
export const GESTURES = {
  point: { far: { elbow: [62, 34], wrist: [124, 16], hand: 'pointing', aim: -6 }, legs: LEGS.forward, lean: 3 },
  fold: {
    near: { elbow: [-16, 102], wrist: [86, 106], hand: 'fist', aim: -24 },
    far: { elbow: [18, 94], wrist: [-78, 78], hand: 'resting', aim: 200, thumbBelow: true },
    crossed: true,
    lean: -2,
  },
  shrug: {
    near: { elbow: [-32, 86], wrist: [-92, 48], hand: 'offering', aim: 188, thumbBelow: true },
    far: { elbow: [34, 86], wrist: [94, 48], hand: 'offering', aim: -8 },
    hunch: 13,
  },
  reach: { far: { elbow: [46, 76], wrist: [124, 88], hand: 'offering', aim: 2 }, legs: LEGS.forward, lean: 2 },
  cheer: {
    near: { elbow: [-76, -42], wrist: [-116, -118], hand: 'open' },
    far: { elbow: [76, -44], wrist: [114, -120], hand: 'open', thumbBelow: true },
    legs: LEGS.apart,
    hunch: 5,
  },
};

/** @satisfies {Record<string, Pose>} */
export const DANCES = {
  disco: {
    near: NEAR.onHip,
    far: { elbow: [72, -46], wrist: [122, -112], hand: 'pointing' },
    legs: LEGS.strut,
    lean: 7,
    swing: 26,
  },
  boogie: {
    near: { elbow: [-72, 50], wrist: [-92, 122], hand: 'fist', aim: 85 },
    far: { elbow: [72, 50], wrist: [104, -20], hand: 'fist', aim: -85, thumbBelow: true },
    legs: LEGS.heelOut,
    lean: 6,
    swing: 28,
  },
  twirl: {
    near: { elbow: [-62, 62], wrist: [-130, 88], hand: 'loose', aim: 190 },
    far: { elbow: [80, -24], wrist: [106, -102], hand: 'open', aim: -55, thumbBelow: true },
    legs: LEGS.hop,
    lean: -4,
    swing: -34,
  },
};
