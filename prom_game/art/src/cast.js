// The eighteen students: their builds, heads and colours. Their clothes are in wardrobe/.
import { disc, flat, INK, line, oval, shape, tube, WHITE } from './draw.js';
import { CREAM, GOLD, NAVY, RED } from './palette.js';
import { peepGlasses } from './peeps.js';

/** @typedef {import('./draw.js').Drawing} Drawing */

/**
 * @typedef {object} Hair Its drawings are in head coordinates.
 * @property {string} style The Open Peeps head.
 * @property {string} [dye] A colour for what that head draws in solid ink.
 * @property {string} [accent] A colour for what it leaves open: fair hair, a hat or a band.
 * @property {Drawing} [behind]
 * @property {Drawing} [over]
 */

/**
 * @typedef {object} Person
 * @property {string} colour The signature colour, which shows in both outfits.
 * @property {string} skin
 * @property {[wide: number, tall: number]} build
 * @property {keyof typeof import('./body/poses.js').DANCES} dance
 * @property {boolean} [prosthetic] Whether the near leg is.
 * @property {Hair} hair
 * @property {Drawing} [extra] Over the face, in head coordinates.
 */

const SKIN = {
  porcelain: '#fbe6dc',
  fair: '#fbd5b8',
  peach: '#f3c29b',
  golden: '#e9b683',
  olive: '#d9a271',
  tan: '#c68a58',
  brown: '#ad7044',
  deep: '#945b39',
};

/** @type {(colour: string) => Drawing} */
const freckles = (colour) =>
  flat(
    [
      [200, 350],
      [226, 364],
      [198, 378],
      [236, 342],
      [376, 352],
    ].map(([x, y]) => disc(x, y, 6, colour)),
  );

/** @type {Record<string, Person>} */
export const CAST = {
  wren: {
    colour: '#f2b134',
    skin: SKIN.fair,
    build: [1, 0.97],
    dance: 'twirl',
    hair: {
      style: 'grayMedium',
      accent: '#b9552d',
      behind: [tube('M-40 130L190 -10', 16, GOLD, 9), disc(90, 80, 76, '#b9552d')],
      over: [line('M250 72q10 -44 52 -46M222 70q-4 -30 -24 -44', 8), freckles('#d9936a')],
    },
  },
  dario: {
    colour: '#dc3c3c',
    skin: SKIN.olive,
    build: [1, 0.99],
    dance: 'disco',
    hair: { style: 'pomp', dye: '#573426', over: line('M160 96q110 -60 270 -44M200 122q90 -34 200 -26', 8) },
  },
  noor: {
    colour: '#22a39a',
    skin: SKIN.tan,
    build: [1, 1.01],
    dance: 'twirl',
    hair: {
      style: 'hijab',
      dye: '#8f3f78',
      accent: CREAM,
      over: [
        flat(shape('M96 510l36 -36l120 44l-30 50l-110 -20Z', '#8f3f78')),
        line('M110 490q80 70 220 46M130 550q70 50 160 44', 9),
      ],
    },
  },
  tobias: {
    colour: '#3d74d6',
    skin: SKIN.deep,
    build: [1.34, 1.07],
    dance: 'boogie',
    hair: { style: 'flatTop' },
  },
  juniper: {
    colour: '#8356c9',
    skin: SKIN.porcelain,
    build: [0.9, 0.98],
    dance: 'twirl',
    hair: { style: 'bangs2', dye: '#54407f', over: flat(shape('M230 70Q70 130 56 462h44Q96 200 230 70Z', '#e6dcf7')) },
  },
  kenji: {
    colour: '#7dba4a',
    skin: SKIN.golden,
    build: [0.95, 0.95],
    dance: 'boogie',
    hair: { style: 'short5' },
    extra: peepGlasses('glasses'),
  },
  blair: {
    colour: '#f272ae',
    skin: SKIN.fair,
    build: [0.92, 1.02],
    dance: 'disco',
    hair: {
      style: 'long',
      dye: '#f6d263',
      over: [
        line('M250 90Q100 140 50 330M60 470q-60 70 -10 150M420 520q-10 50 30 90', 8),
        shape('M170 66l-14 -76l58 36l44 -62l36 64l60 -32l-18 76q-80 -26 -166 -6Z', '#f272ae'),
        disc(96, 400, 15, WHITE),
      ],
    },
  },
  chase: {
    colour: '#c2263f',
    skin: SKIN.peach,
    build: [1.24, 1.04],
    dance: 'disco',
    hair: { style: 'short4', accent: '#f6cf57' },
  },
  priya: {
    colour: '#f5822a',
    skin: SKIN.brown,
    build: [0.98, 0.955],
    dance: 'boogie',
    hair: {
      style: 'medium3',
      over: [
        tube('M92 220Q200 130 410 150', 26, '#56607a', 8),
        [
          [250, 50],
          [362, 42],
        ].map(([x, r]) => [disc(x, 140, r, '#b9c2cf'), disc(x, 140, r - 17, '#8fe0f0')]),
      ],
    },
  },
  milo: {
    colour: '#b5d334',
    skin: SKIN.fair,
    build: [0.96, 0.96],
    dance: 'disco',
    hair: {
      style: 'afro',
      dye: '#ec7a2c',
      over: [
        freckles('#d9834f'),
        line('M90 150q10 -34 40 -24M200 90q24 -26 46 0M330 100q26 -14 40 14M50 260q-4 -30 26 -34', 8),
      ],
    },
  },
  odessa: {
    colour: '#e6299b',
    skin: SKIN.tan,
    build: [1, 0.98],
    dance: 'boogie',
    hair: { style: 'shaved3', dye: '#f44bb0', over: [line('M92 384a20 20 0 1 0 22 4', 9, GOLD)] },
  },
  felix: {
    colour: '#1f9d5b',
    skin: SKIN.peach,
    build: [0.92, 0.95],
    dance: 'disco',
    hair: {
      style: 'shaved2',
      dye: '#7a4526',
      over: [
        shape('M82 200Q240 130 400 140l6 52Q240 190 84 256Z', WHITE),
        shape('M210 208Q310 180 404 182L530 236Q380 200 210 208Z', '#35c478'),
      ],
    },
  },
  marisol: {
    colour: '#2bb8e6',
    skin: SKIN.tan,
    build: [1.02, 0.96],
    dance: 'boogie',
    hair: { style: 'bun2', dye: '#4d2c24', accent: '#ffdc4a' },
  },
  ezra: {
    colour: '#e8601c',
    skin: SKIN.porcelain,
    build: [0.94, 1],
    dance: 'boogie',
    prosthetic: true,
    hair: { style: 'grayShort', accent: '#7d4e2d' },
    extra: peepGlasses('glasses5'),
  },
  sunny: {
    colour: '#ffd93b',
    skin: SKIN.golden,
    build: [1.04, 0.95],
    dance: 'twirl',
    hair: {
      style: 'mediumBangs',
      over: [
        tube('M130 40Q50 -40 -40 0M120 70Q40 10 -30 60', 12, NAVY, 8),
        shape('M20 300Q10 0 240 0Q400 0 430 160Q220 110 120 230Q90 290 20 300Z', '#8db9e2'),
        shape('M350 60L630 150L360 168Q320 110 350 60Z', '#ffd93b'),
        line('M365 122L590 146', 7),
        disc(262, 72, 38, WHITE),
        flat(disc(274, 76, 16, INK)),
      ],
    },
  },
  ash: {
    colour: '#7fd6b4',
    skin: SKIN.olive,
    build: [0.98, 0.99],
    dance: 'boogie',
    hair: { style: 'hatBeanie', accent: '#f0643c', dye: '#4f7fd0' },
  },
  lucinda: {
    colour: '#bd8cf0',
    skin: SKIN.brown,
    build: [1.06, 0.96],
    dance: 'disco',
    hair: {
      style: 'longCurly',
      dye: '#5b2638',
      over: [tube('M110 280Q110 40 320 30', 26, CREAM, 9), oval(112, 330, 56, 76, CREAM), oval(104, 330, 28, 46, RED)],
    },
  },
  amadou: {
    colour: '#c8643b',
    skin: SKIN.deep,
    build: [1.02, 1.05],
    dance: 'boogie',
    hair: { style: 'twists', over: disc(92, 384, 11, GOLD) },
  },
};
