// Puts a person, an outfit and a pose together as a headless body. The origin is the neck, and the unit is a pixel.
import { at, clipped, group, INK, inked, shape } from '../draw.js';
import { FABRIC_DEFINITIONS } from '../wardrobe/fabrics.js';
import { arm, seamed } from './arms.js';
import { crease, LINE, piece } from './brush.js';
import { turned } from './geometry.js';
import { legs } from './legs.js';
import { DANCES, GESTURES, LEGS, STANCES } from './poses.js';
import { skirt } from './skirts.js';

/** @typedef {import('../draw.js').Drawing} Drawing */
/** @typedef {import('../draw.js').Point} Point */
/** @typedef {import('../cast.js').Person} Person */

/**
 * @typedef {object} Outfit
 * @property {Drawing} top Everything on the torso, drawn for the standard build.
 * @property {Drawing} [behind] Behind the whole body, drawn likewise.
 * @property {Drawing} [over] Over the arms, drawn likewise.
 * @property {import('./arms.js').Sleeves} [sleeves]
 * @property {import('./legs.js').Trousers} [trousers]
 * @property {import('./skirts.js').Tier[]} [skirt] From the lowest tier up.
 * @property {string} [tights]
 * @property {string} [socks]
 * @property {import('./shoes.js').Shoes} shoes
 * @property {Drawing} [bracelet] On the near wrist.
 * @property {Drawing} [held] A prop, drawn about the grip. It is put away while that hand gestures.
 * @property {Drawing} [beside] On the floor while standing, drawn about the point between the feet.
 * @property {keyof typeof STANCES} stance
 */

/**
 * @typedef {object} Frame Fits measurements of the standard build to one person in one pose.
 * @property {number} wide
 * @property {number} tall
 * @property {number} girth The scale of the limbs' thickness.
 * @property {(point: Point) => Point} onTorso
 * @property {(point: Point) => Point} onFloor
 */

/** @type {Point} */
export const BODY_CANVAS = [512, 800];
export const POSE_NAMES = ['stand', ...Object.keys(GESTURES), 'dance'];

const FEET = [256, 790];
const NECK_HEIGHT = 560;
/** A skirt that ends lower than this keeps the feet together. */
const GOWN_HEM = 450;

const CHEST = 'M-27 -30L-26 6Q-30 20 -52 27Q-62 40 -48 80L-38 160H44L54 80Q62 40 48 29Q24 22 21 10L22 -30Z';
/** Lapels and straps in here lie over the shoulders. */
const COLLAR_ZONE = 'M-42 0V50L-22 76H34L48 54V0Z';

/** The pixel on the body canvas where the neck is. @type {(person: Person) => Point} */
export const neck = ({ build: [, tall] }) => [FEET[0], Math.round(FEET[1] - NECK_HEIGHT * tall)];

/** @type {(person: Person, lean: number) => Frame} */
const frameOf = ({ build: [wide, tall] }, lean) => ({
  wide,
  tall,
  girth: wide ** 0.9,
  onTorso: ([x, y]) => turned([x * wide, y * tall], lean),
  onFloor: ([x, y]) => [x * Math.sqrt(wide), NECK_HEIGHT * tall + y],
});

/** @type {(person: Person, outfit: Outfit, poseName: string) => Drawing} */
export function body(person, outfit, poseName) {
  const stance = STANCES[outfit.stance];
  const change = { stand: {}, ...GESTURES, dance: DANCES[person.dance] }[poseName];
  const pose = { hunch: 0, swing: 0, lean: 0, ...stance, ...change };
  const frame = frameOf(person, pose.lean);
  const { skin } = person;

  /** @type {(...parts: Drawing[]) => Drawing} */
  const torso = (...parts) => group(`transform="rotate(${pose.lean}) scale(${person.build})"`, parts);
  /** @type {(side: 'near' | 'far', x: number) => ReturnType<typeof arm>} */
  const armOn = (side, x) => {
    // An arm that crosses the body has further to go on a broad one.
    const stretch = pose.crossed ? frame.wide : 1;
    const [wristX, wristY] = pose[side].wrist;
    return arm({
      shoulder: frame.onTorso([x, 46 - pose.hunch]),
      pose: { ...pose[side], wrist: [wristX * stretch, wristY] },
      girth: frame.girth,
      skin,
      sleeves: outfit.sleeves,
      bracelet: side === 'near' ? outfit.bracelet : [],
      held: side === stance.holds && !(side in change) ? outfit.held : [],
    });
  };
  const [near, far] = [armOn('near', -49), armOn('far', pose.crossed ? 53 : 46)];
  const gowned = outfit.skirt?.some(({ hem }) => hem > GOWN_HEM);

  return at(
    ...neck(person),
    FABRIC_DEFINITIONS,
    inked(
      LINE,
      torso(outfit.behind ?? []),
      legs(person, outfit, gowned ? LEGS.together : pose.legs, frame),
      near.whole,
      far.whole,
      (outfit.skirt ?? []).map((tier) => skirt(tier, pose.swing, frame)),
      // A wide skirt would otherwise swallow the far hand.
      outfit.skirt ? far.whole : [],
      torso(piece(CHEST, skin), crease([-16, 32], [2, 37], -2), crease([18, 37], [34, 33], -2)),
      far.joint,
      torso(outfit.top),
      near.seamless,
      pose.crossed ? far.seamless : [],
      seamed(outfit.sleeves) ? [] : torso(clipped(shape(COLLAR_ZONE, INK), outfit.top)),
      torso(outfit.over ?? []),
      poseName === 'stand' ? at(...frame.onFloor([0, 0]), outfit.beside ?? []) : [],
    ),
  );
}
