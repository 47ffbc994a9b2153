// The twelve faces, in head coordinates. They use only ink and white, so they suit every skin tone.
import { flat, heart, INK, inked, line, oval, shape, WHITE } from './draw.js';
import { peepFace } from './peeps.js';

/** @typedef {import('./draw.js').Drawing} Drawing */

/** @type {(name: string) => Drawing} */
const stock = (name) => flat(peepFace(name));

/** @type {(d: string) => Drawing} */
const brows = (d) => line(d, 14);

/** A tear, or a bead of sweat. @type {(x: number, y: number) => Drawing} */
const drop = (x, y) => inked(7, shape(`M${x} ${y}q-30 44 -12 56q12 7 24 0q18 -12 -12 -56Z`, WHITE));

/** Eyes with whites. @type {(height: number, gaze: number, pupil: number) => Drawing} */
const wideEyes = (height, gaze, pupil) =>
  [
    [256, 31],
    [366, 25],
  ].map(([x, width]) => [
    inked(8, oval(x, 300, width, height, WHITE)),
    flat(oval(x + gaze, 302, pupil, pupil * 1.2, INK)),
  ]);

const DOT_EYES = flat(oval(254, 298, 12, 19, INK), oval(366, 296, 11, 18, INK));
const NOSE = line('M322 326q30 6 26 28q-6 18 -32 12', 10);

/** @type {Record<string, Drawing>} */
export const FACES = {
  neutral: [brows('M226 258q24 -14 50 -8M346 248q22 -4 40 8'), DOT_EYES, NOSE, line('M286 412q30 9 58 0', 12)],
  happy: [
    brows('M224 252q24 -22 52 -12M344 238q24 -8 42 12'),
    DOT_EYES,
    NOSE,
    shape('M256 388q52 16 108 2q-8 52 -52 52q-44 0 -56 -54Z', WHITE),
  ],
  delighted: [
    brows('M222 244q26 -26 54 -14M342 228q26 -10 44 14'),
    line('M228 306q26 -44 52 -2M344 302q22 -40 44 0', 13),
    NOSE,
    shape('M240 378q64 20 134 4q-4 80 -64 80q-60 0 -70 -84Z', INK),
    flat(shape('M250 388q56 16 116 3l-5 20q-54 12 -104 -2Z', WHITE)),
  ],
  smitten: [
    brows('M222 246q26 -24 54 -12M344 232q26 -10 44 14'),
    inked(9, heart(254, 304, 36, WHITE), heart(364, 300, 30, WHITE)),
    line('M320 342q24 4 20 18q-6 12 -24 8', 10),
    shape('M262 394q46 16 98 2q-8 50 -48 50q-40 0 -50 -52Z', INK),
  ],
  smug: [
    brows('M222 264l56 2M342 244q22 -26 46 -4'),
    inked(7, shape('M224 292h62q-4 28 -31 28t-31 -28ZM342 290h50q-3 27 -25 27t-25 -27Z', WHITE)),
    flat(oval(268, 302, 12, 13, INK), oval(377, 300, 11, 13, INK)),
    line('M220 291h68M340 289h54', 11),
    NOSE,
    line('M256 392q40 40 96 14', 12),
    line('M244 400q2 -16 20 -20', 9),
  ],
  nervous: [stock('concerned'), drop(186, 262)],
  embarrassed: [
    brows('M220 258q32 0 52 -22M346 234q16 20 42 22'),
    wideEyes(26, -13, 11),
    NOSE,
    line('M208 350l-12 26M232 350l-12 26M256 350l-12 26M376 346l-10 22M394 346l-10 22', 7),
    line('M270 420q12 -18 23 -3t23 0t23 0t17 2', 11),
  ],
  sad: [stock('solemn'), drop(232, 322)],
  angry: stock('rage'),
  annoyed: stock('serious'),
  shocked: [
    brows('M222 236q26 -28 56 -14M344 220q26 -10 44 14'),
    wideEyes(39, 2, 7),
    line('M320 342q24 4 20 18q-6 12 -24 8', 10),
    oval(306, 428, 28, 36, INK),
    flat(shape('M288 408q18 -20 36 0Z', WHITE)),
  ],
  suspicious: stock('suspicious'),
};
