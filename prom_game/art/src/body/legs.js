// Posed legs, with their trousers, socks and shoes.
import { clipped, disc, line, rect, scaled, tilted, tube } from '../draw.js';
import { CHARCOAL, NAVY, STEEL } from '../palette.js';
import { crease, LINE, merged, piece } from './brush.js';
import { plus, step } from './geometry.js';
import { band, crook, outline, padded, section } from './limb.js';
import { shoe } from './shoes.js';

/** @typedef {import('../draw.js').Drawing} Drawing */
/** @typedef {import('./limb.js').Limb} Limb */

/**
 * @typedef {object} Trousers
 * @property {string} cloth
 * @property {number} [length] A place along the limb. The default is just short of the ankle.
 * @property {number} [slack] Pixels added to each side of the shin.
 * @property {string} [cuff] The colour of the turn-ups.
 * @property {string} [stripe] The colour of the braid down the side.
 * @property {string} [patches] The colour of the knees.
 */

/** @type {(limb: Limb) => Drawing} */
function prosthesis(limb) {
  const [, knee, ankle] = limb.joints;
  return [
    tube(`M${knee}L${plus(ankle, [0, 14])}`, 9, STEEL, LINE),
    merged([band(limb, 0.4, 1), band(limb, 1, 1.22)], NAVY),
    piece(band({ ...limb, radii: [9, 9, 9] }, 1.5, 1.6), CHARCOAL),
    disc(...section(limb, 1.24).centre, 10, STEEL),
  ];
}

/** @type {(limb: Limb, trousers: Trousers) => Drawing} */
function tailoring(limb, { length = 1.93, cuff, stripe, patches }) {
  /** @type {(place: number, across: number) => import('../draw.js').Point} */
  const on = (place, across) => {
    const { centre, radius, direction } = section(limb, place);
    return step(centre, direction + 90, radius * across);
  };
  return [
    stripe ? line(`M${on(0, 0.6)}L${on(1, 0.6)}L${on(length - 0.02, 0.6)}`, 5, stripe) : [],
    patches ? piece(`M${on(0.9, 0.4)}L${on(0.88, -0.7)}L${on(1.04, -0.7)}L${on(1.07, 0.4)}Z`, patches) : [],
    length > 1.2 ? [crook(limb), crease(on(length - 0.22, -0.9), on(length - 0.14, 0.2))] : [],
    cuff ? piece(band(padded(limb, 2), length - 0.12, length), cuff) : [],
  ];
}

/**
 * @param {import('../cast.js').Person} person
 * @param {import('./figure.js').Outfit} outfit
 * @param {import('./poses.js').LegPose[]} stance The near leg, then the far one.
 * @param {import('./figure.js').Frame} frame
 * @returns {Drawing}
 */
export function legs({ skin, prosthetic }, { trousers, tights = skin, socks, shoes }, stance, frame) {
  const { girth, onTorso, onFloor } = frame;
  const [near, far] = stance.map(({ knee, ankle }, side) => ({
    joints: [onTorso([side ? 27 : -24, 226]), onFloor(knee), onFloor(ankle)],
    radii: [27 * girth, 17.5 * girth, 9.5 * girth],
  }));

  /** @type {(limb: Limb, tip: number | undefined, metal?: boolean) => Drawing} */
  const leg = (limb, tip = 0, metal = false) => {
    const heel = { ...limb, joints: limb.joints.with(2, step(limb.joints[2], 90 + tip, 8)) };
    const flesh = [merged(outline(heel), tights), socks ? piece(band(padded(heel, 1.5), 1.55, 2), socks) : []];
    const foot = tilted(...limb.joints[2], tip, scaled(0, 0, Math.sqrt(girth), shoe(shoes, socks ?? tights)));
    return [metal ? prosthesis(limb) : flesh, foot];
  };
  const under = [leg(far, stance[1].tip), leg(near, stance[0].tip, prosthetic)];
  if (!trousers) return under;

  const { cloth, length = 1.93, slack = 0 } = trousers;
  const [nearLeg, farLeg] = [near, far].map(({ joints }) => ({
    joints,
    radii: [31 * frame.wide, 23 * girth + slack * 0.7, 18 * girth + slack],
  }));
  const corners = [
    [-48, 160],
    [52, 160],
    [57, 226],
    [4, 272],
    [-54, 226],
  ];
  const seat = `M${corners.map(onTorso).join('L')}Z`;
  return [
    under,
    merged([seat, ...outline(farLeg, length), ...outline(nearLeg, length)], cloth),
    tailoring(farLeg, { ...trousers, stripe: undefined }),
    // Below the crotch, the near leg has a line of its own where it overlaps the far one.
    clipped(rect(-300, onTorso([0, 268])[1], 600, 400, cloth), merged(outline(nearLeg, length), cloth)),
    tailoring(nearLeg, trousers),
    crease(onTorso([16, 200]), onTorso([9, 256])),
    crease(onTorso([-4, 270]), onTorso([22, 262]), -3),
  ];
}
