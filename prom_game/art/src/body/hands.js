// Hands. Each has its wrist at the origin, and points right with its thumb on top.
import { flat, group, line, oval } from '../draw.js';
import { piece } from './brush.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** The outline of each hand, which is open at the wrist, and the lines inside it. */
const HANDS = {
  loose: [
    'M0 -10Q9 -11 15 -16Q25 -23 33 -21Q37 -17 31 -14L25 -10Q40 -12 50 -7Q54 -2 48 -1Q55 3 47 6Q50 12 41 12Q22 18 10 12L0 10',
    'M48 -1L35 -2M47 6L34 6',
  ],
  open: [
    'M0 -10Q7 -12 10 -19Q15 -32 22 -32Q27 -30 23 -22L21 -14L42 -24Q51 -25 47 -18L32 -8L52 -10Q60 -6 53 -2L34 1L51 7Q56 13 48 14L31 9L41 19Q43 26 35 23L22 15Q10 15 0 10',
    'M13 -7Q19 -3 18 4',
  ],
  offering: [
    'M0 -10Q8 -11 13 -17Q21 -27 28 -25Q32 -22 27 -17L23 -9Q36 -6 50 -14Q58 -14 54 -7Q60 -5 54 1Q55 6 48 8Q28 19 12 13L0 10',
    'M54 -7Q45 -1 36 0M54 1Q45 6 36 7M23 -9Q19 -4 13 -3',
  ],
  pointing: [
    'M0 -10Q10 -12 16 -17Q24 -19 32 -16L56 -16Q63 -12 56 -7L37 -6Q43 -2 38 3Q42 8 36 11Q37 17 29 18Q14 18 8 12L0 10',
    'M16 -7Q24 -3 31 -6Q35 -1 29 3Q21 5 15 2M38 3L31 4M36 11L27 11',
  ],
  fist: [
    'M0 -10Q8 -12 13 -17Q22 -21 31 -16Q40 -15 38 -7Q43 -3 38 2Q42 7 36 10Q36 17 28 17Q14 18 8 12L0 10',
    'M18 -9Q25 -7 29 -12M38 -7L29 -5M38 2L28 2M36 10L27 9',
  ],
  resting: [
    'M0 -10Q14 -15 26 -15L42 -13Q48 -9 42 -6Q51 -3 44 1Q49 6 41 8Q43 14 35 14Q16 16 0 10',
    'M42 -6L29 -7M44 1L30 0M41 8L29 7',
  ],
};

/** @typedef {keyof typeof HANDS} Hand */

/** @type {(kind: Hand, skin: string, thumbBelow: boolean) => Drawing} */
export function hand(kind, skin, thumbBelow) {
  const [edge, fingers] = HANDS[kind];
  // The last shape hides the line across the end of the forearm.
  const wrist = flat(oval(0, 0, 6, 8.3, skin));
  return group(`transform="scale(1 ${thumbBelow ? -1 : 1})"`, piece(edge, skin), line(fingers, 2.2), wrist);
}
