// Which part of each Open Peeps pose is which garment. Whatever is not named here is skin.
import { line } from './draw.js';

/**
 * @typedef {object} Pose
 * @property {string} peep Its name in react-peeps.
 * @property {import('./draw.js').Point} feet The point on the floor between the feet.
 * @property {import('./draw.js').Point} neck Where the head is attached.
 * @property {Record<string, number[]>} areas For each garment, the subpaths of the ink that enclose it.
 * @property {Record<string, string>} [patches] Outlines over garments that no subpath encloses alone.
 * @property {Record<string, import('./draw.js').Point>} [solids] The top and bottom of garments drawn in solid ink.
 * @property {boolean} [patchesOnTop] Whether the patches cover the areas, not just the skin.
 * @property {(colour: (garment: string) => string) => import('./draw.js').Drawing} [seams] Mends drawn over the ink.
 * @property {number} [hand] The subpath of the hand that is redrawn over a held prop.
 */

const SHIRT = { top: [3, 4, 7], trim: [1, 2] };

/** @satisfies {Record<string, Pose>} */
export const POSES = {
  dotted: {
    peep: 'PolkaDots',
    feet: [450, 2900],
    neck: [490, 510],
    hand: 14,
    areas: { top: [1], legs: [13], soles: [17, 18] },
    solids: { trim: [580, 1400], shoes: [2640, 2900] },
  },
  declaiming: {
    peep: 'RoboDanceOutline',
    feet: [480, 2990],
    neck: [480, 520],
    areas: { top: [1], trim: [8], legs: [17, 18], shoes: [22, 23], soles: [25, 26] },
  },
  blazer: {
    peep: 'BlazerPantsWB',
    feet: [420, 2885],
    neck: [485, 490],
    hand: 10,
    areas: { top: [1, 2, 6, 7], under: [3], socks: [12, 16], shoes: [17, 18] },
    solids: { legs: [1180, 2660] },
  },
  suit: {
    peep: 'BlazerPantsBW',
    feet: [420, 2885],
    neck: [485, 490],
    hand: 10,
    areas: { top: [1, 2], trim: [5, 6], legs: [8], shoes: [17, 18] },
    solids: { under: [620, 1180] },
  },
  resting: {
    peep: 'RestingWB',
    feet: [600, 2945],
    neck: [470, 510],
    hand: 5,
    areas: { top: [1, 6], socks: [8, 11], shoes: [12, 15] },
    solids: { legs: [1440, 2640], soles: [2770, 2960] },
  },
  coat: {
    peep: 'Doc',
    feet: [460, 2965],
    neck: [480, 490],
    hand: 8,
    areas: { top: [1, 2], under: [3], legs: [5], shoes: [14, 16] },
  },
  overalls: {
    peep: 'DocProtectiveClothe',
    patchesOnTop: true,
    feet: [460, 2965],
    neck: [475, 490],
    hand: 13,
    areas: { top: [1], trim: [8, 10], shoes: [25] },
    patches: { shoes: 'M440 2700L530 2715L690 2655L980 2750V2950H440Z', skin: 'M812 1530L910 1505V1670H805Z' },
  },
  shirt: {
    peep: 'ShirtPantsWB',
    feet: [470, 2995],
    neck: [475, 500],
    hand: 17,
    areas: { ...SHIRT, socks: [18, 19], shoes: [21, 22], soles: [23, 24] },
    solids: { legs: [1400, 2640] },
  },
  shorts: {
    peep: 'ShirtWB',
    feet: [470, 2995],
    neck: [475, 500],
    hand: 17,
    areas: { ...SHIRT, legs: [18, 19], socket: [20], metal: [22, 24, 26, 28, 29], shoes: [27, 30], soles: [31, 32] },
    patches: { socks: 'M420 2300H720V2760H420Z' },
    solids: { legs: [1400, 1960] },
    seams: () => line('M485 2300h180', 14),
  },
  folded: {
    peep: 'CrossedArmsWB',
    feet: [370, 2935],
    neck: [455, 505],
    areas: { top: [1, 6], shoes: [7], soles: [8, 9] },
    patches: {
      socks: 'M-60 2600H720V2740H-60Z',
      shoes: 'M490 2700L545 2690L560 2745L620 2735L650 2680L900 2760V2930H490Z',
    },
    solids: { legs: [1340, 2620] },
  },
  striding: {
    peep: 'WalkingWB',
    feet: [480, 2918],
    neck: [475, 505],
    hand: 4,
    areas: { top: [3, 6], socks: [10, 11], shoes: [8, 13], soles: [9, 14] },
    solids: { legs: [1430, 2580] },
  },
  easy: {
    peep: 'EasingWB',
    feet: [390, 2945],
    neck: [480, 495],
    hand: 8,
    areas: { top: [3, 4], trim: [1, 2, 6, 7], under: [5], shoes: [17, 18, 19, 21], soles: [30, 31] },
    patches: { top: 'M0 1200H130L175 1600H0Z' },
    solids: { legs: [1260, 2520] },
  },
  pointing: {
    peep: 'PointingFingerWB',
    feet: [450, 2665],
    neck: [470, 510],
    hand: 4,
    areas: { top: [1], legs: [5], soles: [6, 7] },
    patches: { legs: 'M100 2150H720V2420H100Z' },
    solids: { legs: [1290, 2340], shoes: [2360, 2660] },
    seams: (colour) => [line('M522 1530L505 1810', 80, colour('legs')), line('M520 1660Q500 1950 440 2210', 15)],
  },
};
