// A posed arm with its sleeve and its hand.
import { clipped, INK, inked, scaled, shape, tilted } from '../draw.js';
import { placed } from '../props.js';
import { filled, piece, rim, round } from './brush.js';
import { heading, plus, step } from './geometry.js';
import { hand } from './hands.js';
import { band, crook, outline, padded, section } from './limb.js';

/** @typedef {import('../draw.js').Drawing} Drawing */
/** @typedef {import('../draw.js').Point} Point */

/**
 * @typedef {object} Sleeves
 * @property {string} cloth
 * @property {number} [length] A place along the limb. The default is just short of the wrist.
 * @property {string} [cuff]
 * @property {string} [hoops] The colour of two bands round the upper arm.
 * @property {boolean} [puffed] Whether they are a ball of cloth on the shoulder and no more.
 * @property {boolean} [seamed] Whether a line parts them from the top, as it must if they differ in colour.
 */

/** @type {(limb: import('./limb.js').Limb, sleeves: Sleeves) => {paths: string[], details: Drawing}} */
function sleeve(limb, { cloth, length = 1.93, cuff, hoops, puffed }) {
  if (puffed) {
    const { centre, direction } = section(limb, 0.1);
    const gathers = tilted(...centre, direction, shape('M22 -9Q10 -13 2 -11M23 8Q12 11 5 9', 'none'));
    return { paths: [round(centre, 27)], details: inked(2.2, gathers) };
  }
  const loose = padded(limb, 3.5);
  const details = [
    length > 1.2 ? crook(loose) : [],
    hoops ? [0.25, 0.48].map((from) => filled([band(padded(loose, 1), from, from + 0.12)], hoops)) : [],
    piece(band(padded(loose, 1.6), length - 0.13, length), cuff ?? cloth),
  ];
  return { paths: outline(loose, length), details };
}

/** Whether a line goes right round the shoulder. @type {(sleeves?: Sleeves) => boolean} */
export const seamed = (sleeves) => Boolean(sleeves?.seamed || sleeves?.puffed);

/**
 * An arm in layers, so that the figure can join it to the torso with no line across the shoulder.
 * @param {object} arm
 * @param {Point} arm.shoulder
 * @param {import('./poses.js').ArmPose} arm.pose
 * @param {number} arm.girth
 * @param {string} arm.skin
 * @param {Sleeves} [arm.sleeves]
 * @param {Drawing} [arm.bracelet] Drawn about the wrist.
 * @param {Drawing} [arm.held] A prop, drawn about the grip.
 * @returns {{whole: Drawing, seamless: Drawing, joint: Drawing}} `seamless` is `whole` with no ink
 *   round the shoulder, and `joint` is the bare shoulder alone.
 */
export function arm({ shoulder, pose, girth, skin, sleeves, bracelet = [], held = [] }) {
  const [elbow, wrist] = [pose.elbow, pose.wrist].map((offset) => plus(shoulder, offset));
  const size = Math.sqrt(girth);
  const limb = { joints: [shoulder, elbow, wrist], radii: [17 * girth, 13.5 * girth, 8.6 * size] };
  const bare = outline(limb);
  const cloth = sleeves && sleeve(limb, sleeves);

  const forearm = heading(elbow, wrist);
  const direction = pose.aim ?? forearm;
  const palm = tilted(...wrist, direction, scaled(0, 0, size, hand(pose.hand, skin, pose.thumbBelow ?? false)));
  const prop = placed(...step(wrist, direction, 27), held);
  const jewellery = tilted(...step(wrist, forearm, -6), forearm, bracelet);

  const aroundShoulder = round(shoulder, limb.radii[0] + 13);
  const elsewhere = `<path d="M-999 -999H999V999H-999Z${aroundShoulder}" clip-rule="evenodd"/>`;
  /** @type {(ink: (paths: string[]) => Drawing) => Drawing} */
  const drawn = (ink) => [
    prop,
    [ink(bare), filled(bare, skin), crook(limb), palm],
    cloth ? [ink(cloth.paths), filled(cloth.paths, sleeves.cloth), cloth.details] : [],
    jewellery,
  ];
  return {
    whole: drawn(rim),
    seamless: drawn(seamed(sleeves) ? rim : (paths) => clipped(elsewhere, rim(paths))),
    joint: sleeves ? [] : clipped(shape(aroundShoulder, INK), filled(bare, skin)),
  };
}
