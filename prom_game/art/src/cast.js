// The eighteen students: who wears and carries what.
import {
  at,
  disc,
  flat,
  group,
  INK,
  line,
  oval,
  printed,
  rect,
  shape,
  star,
  tilted,
  times,
  tube,
  WHITE,
} from './draw.js';
import { peepGlasses } from './peeps.js';
import { POSES } from './poses.js';
import * as props from './props.js';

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
 * @typedef {object} Person Its drawings are in pose coordinates, except `extra`.
 * @property {string} colour The signature colour, which the top takes unless `wears` says otherwise.
 * @property {string} skin
 * @property {import('./poses.js').Pose} pose
 * @property {[wide: number, tall: number]} build
 * @property {Record<string, string>} wears A colour for each garment of the pose.
 * @property {Hair} hair
 * @property {Record<string, Drawing>} [prints] Patterns, clipped to their garment.
 * @property {Drawing} [behind] Under the body.
 * @property {Drawing} [worn] Over the body.
 * @property {Drawing} [held] Over the body but under the hand.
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
const CHARCOAL = '#3d3650';
const CREAM = '#fbf3e0';
const DENIM = '#40609f';
const GOLD = '#f6cf57';
const NAVY = '#2f3c6e';
const RED = '#e0483e';

/** @type {(colour: string, gap: number) => Drawing} */
const stripes = (colour, gap) =>
  flat(times(Math.ceil(1100 / gap), (i) => line(`M-200 ${660 + i * gap}q650 70 1400 0`, gap / 2.2, colour)));

/** @type {(colour: string) => Drawing} */
const plaid = (colour) => times(9, (i) => line(`M${i * 130 - 20} 400V1700M-100 ${600 + i * 130}H1000`, 30, colour));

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
    pose: POSES.dotted,
    build: [1, 0.97],
    wears: { trim: WHITE, legs: NAVY, socks: WHITE, shoes: '#b8452f' },
    hair: {
      style: 'grayMedium',
      accent: '#b9552d',
      behind: [tube('M-40 130L190 -10', 16, GOLD, 9), disc(90, 80, 76, '#b9552d')],
      over: [line('M250 72q10 -44 52 -46M222 70q-4 -30 -24 -44', 8), freckles('#d9936a')],
    },
    worn: [
      shape(
        'M350 570q-50 150 60 150q60 -4 80 -66q-100 -6 -140 -84ZM615 565q50 140 -40 152q-60 0 -85 -63q96 -10 125 -89Z',
        WHITE,
      ),
    ],
    held: tilted(120, 1610, 7, props.clipboard),
  },
  dario: {
    colour: '#dc3c3c',
    skin: SKIN.olive,
    pose: POSES.declaiming,
    build: [1, 0.99],
    wears: { trim: CREAM, legs: CHARCOAL, shoes: WHITE, soles: '#8a5a3a' },
    hair: { style: 'pomp', dye: '#573426', over: line('M160 96q110 -60 270 -44M200 122q90 -34 200 -26', 8) },
    worn: [
      shape('M390 560Q150 470 20 560Q-90 620 -200 560l30 170Q-20 760 100 680Q220 610 400 660Z', GOLD),
      shape('M500 680l-20 480l70 -30l70 40l10 -500Z', GOLD),
      shape('M350 520q120 90 250 20q60 80 10 170q-170 80 -280 -70q-20 -70 20 -120Z', GOLD),
      line('M380 610q90 80 200 40', 11),
      tilted(1075, 1140, 4, props.skull),
    ],
  },
  noor: {
    colour: '#22a39a',
    skin: SKIN.tan,
    pose: POSES.blazer,
    build: [1, 1.01],
    wears: { under: WHITE, legs: CHARCOAL, socks: CHARCOAL, shoes: '#8f3f78' },
    hair: {
      style: 'hijab',
      dye: '#8f3f78',
      accent: CREAM,
      over: [
        flat(shape('M96 510l36 -36l120 44l-30 50l-110 -20Z', '#8f3f78')),
        line('M110 490q80 70 220 46M130 550q70 50 160 44', 9),
      ],
    },
    held: tilted(880, 1560, -8, props.newspaper),
  },
  tobias: {
    colour: '#3d74d6',
    skin: SKIN.deep,
    pose: POSES.resting,
    build: [1.36, 1.06],
    wears: { legs: '#6c7387', socks: WHITE, shoes: GOLD },
    hair: { style: 'flatTop' },
    prints: {
      top: [
        line('M-20 760l250 50M-20 850l230 46', 40, WHITE),
        tube('M380 800L330 560M640 800L610 540', 30, CREAM, 10),
        shape('M360 790h300q10 230 90 300l90 420H330V1320L245 1150q100 -100 115 -360Z', CREAM),
        group('transform="translate(520 1060) scale(0.74 1)"', props.cupcake),
      ],
    },
    worn: [
      shape('M290 1450q250 40 480 0l20 430q-260 60 -530 0Z', CREAM),
      line('M275 1810q250 56 505 0', 26, '#f78fb8'),
    ],
    held: [], // Nothing, but it lifts his hand over the apron.
  },
  juniper: {
    colour: '#8356c9',
    skin: SKIN.porcelain,
    pose: POSES.coat,
    build: [0.9, 0.98],
    wears: { top: '#41365a', under: '#9a6be0', legs: '#7048b4', shoes: '#2f2740' },
    hair: { style: 'bangs2', dye: '#54407f', over: flat(shape('M230 70Q70 130 56 462h44Q96 200 230 70Z', '#e6dcf7')) },
    prints: { under: stripes(INK, 130), shoes: [line('M0 2925q150 50 310 -10M460 2800q200 90 480 60', 50, '#8b84a0')] },
    worn: [
      line('M410 620q120 330 190 0', 12, CREAM),
      shape('M540 780a70 70 0 1 0 40 116a62 62 0 0 1 -40 -116Z', CREAM),
    ],
    held: tilted(250, 1610, -10, props.notebook),
  },
  kenji: {
    colour: '#7dba4a',
    skin: SKIN.golden,
    pose: POSES.shirt,
    build: [0.95, 0.95],
    wears: { trim: WHITE, legs: '#6d5545', socks: WHITE, shoes: DENIM },
    hair: { style: 'short5' },
    worn: [line('M345 580L385 1080M625 590L665 1080', 30), at(525, 1150, props.camera)],
    extra: peepGlasses('glasses'),
  },
  blair: {
    colour: '#f272ae',
    skin: SKIN.fair,
    pose: POSES.suit,
    build: [0.92, 1.02],
    wears: { trim: WHITE, under: WHITE, legs: '#f9b4d3', shoes: '#d62f7c' },
    hair: {
      style: 'long',
      dye: '#f6d263',
      over: [
        line('M250 90Q100 140 50 330M60 470q-60 70 -10 150M420 520q-10 50 30 90', 8),
        shape('M170 66l-14 -76l58 36l44 -62l36 64l60 -32l-18 76q-80 -26 -166 -6Z', '#f272ae'),
        disc(96, 400, 15, WHITE),
      ],
    },
    held: at(865, 1580, props.handbag),
  },
  chase: {
    colour: '#c2263f',
    skin: SKIN.peach,
    pose: POSES.folded,
    build: [1.24, 1.04],
    wears: { legs: '#5f8dcb', socks: WHITE },
    hair: { style: 'short4', accent: '#f6cf57' },
    prints: {
      top: [
        shape('M40 540H250L275 840L420 960V1085H40ZM900 540H660L650 880L480 900V1085H900Z', CREAM),
        line('M100 1320q330 70 680 30', 56, CREAM),
        line('M450 1080v330', 12),
        printed(585, 850, 190, 'H', GOLD),
        line('M305 540q20 150 150 140t125 -140', 46, GOLD),
      ],
    },
    behind: tilted(810, 1130, -32, props.football),
  },
  priya: {
    colour: '#f5822a',
    skin: SKIN.brown,
    pose: POSES.overalls,
    build: [0.98, 0.955],
    wears: { shoes: '#56607a' },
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
    prints: { shoes: line('M0 2925q150 50 310 -10', 50, '#39415a') },
    worn: [
      rect(325, 1370, 480, 80, '#56607a', 14),
      rect(520, 1355, 100, 110, '#b9c2cf', 14),
      rect(640, 1420, 150, 200, '#56607a', 24),
      rect(610, 780, 150, 120, WHITE, 22),
      flat(disc(655, 835, 16, INK), disc(715, 835, 16, INK)),
      line('M685 780v-44', 13),
    ],
    held: tilted(235, 1640, 14, props.wrench),
  },
  milo: {
    colour: '#b5d334',
    skin: SKIN.fair,
    pose: POSES.striding,
    build: [0.96, 0.96],
    wears: { legs: '#7a4fb5', socks: GOLD, shoes: RED },
    hair: {
      style: 'afro',
      dye: '#ec7a2c',
      over: [
        freckles('#d9834f'),
        line('M90 150q10 -34 40 -24M200 90q24 -26 46 0M330 100q26 -14 40 14M50 260q-4 -30 26 -34', 8),
      ],
    },
    prints: { top: stripes(WHITE, 190) },
    worn: [shape('M490 650l-130 -70v150ZM490 650l130 -70v150Z', RED), disc(490, 652, 34, RED)],
    held: tilted(470, 1600, -24, props.rubberChicken),
  },
  odessa: {
    colour: '#e6299b',
    skin: SKIN.tan,
    pose: POSES.folded,
    build: [1, 0.98],
    wears: { top: CHARCOAL, legs: '#e6299b', socks: CHARCOAL, shoes: CHARCOAL, soles: GOLD },
    hair: { style: 'shaved3', dye: '#f44bb0', over: [line('M92 384a20 20 0 1 0 22 4', 9, GOLD)] },
    prints: {
      top: [
        shape('M470 1090l-110 160h80l-30 130l140 -180h-84l60 -110Z', GOLD),
        flat(
          [
            [150, 640],
            [210, 600],
            [275, 580],
            [630, 600],
            [690, 640],
          ].map(([x, y]) => disc(x, y, 18, WHITE)),
        ),
      ],
    },
    behind: at(700, 960, props.drumsticks),
    worn: [
      shape('M100 1960l130 -20l-20 90l-120 10ZM530 2000l130 -14l-10 70l-116 20Z', CHARCOAL),
      line('M560 1410q40 250 150 60', 16, '#d5dbe4'),
    ],
  },
  felix: {
    colour: '#1f9d5b',
    skin: SKIN.peach,
    pose: POSES.easy,
    build: [0.92, 0.95],
    wears: { trim: GOLD, under: CREAM, legs: '#7c4a35', shoes: GOLD },
    hair: {
      style: 'shaved2',
      dye: '#7a4526',
      over: [
        shape('M82 200Q240 130 400 140l6 52Q240 190 84 256Z', WHITE),
        shape('M210 208Q310 180 404 182L530 236Q380 200 210 208Z', '#35c478'),
      ],
    },
    prints: {
      top: flat(times(14, (i) => star(130 + (i % 2) * 150 + (i > 6 ? 500 : 0), 680 + (i % 7) * 125, 40, '#bfeccb'))),
    },
    worn: [tube('M380 630q110 400 225 0', 14, GOLD, 8), disc(495, 890, 74, GOLD), star(495, 892, 44, WHITE)],
    held: tilted(215, 1620, 4, props.briefcase),
  },
  marisol: {
    colour: '#2bb8e6',
    skin: SKIN.tan,
    pose: POSES.striding,
    build: [1.02, 0.96],
    wears: { legs: NAVY, socks: WHITE, shoes: '#ffdc4a' },
    hair: { style: 'bun2', dye: '#4d2c24', accent: '#ffdc4a' },
    prints: {
      top: [
        line('M350 530q20 100 130 96t120 -96', 60, WHITE),
        printed(490, 1090, 380, '8', WHITE),
        rect(20, 760, 240, 80, '#ffdc4a'),
      ],
    },
    worn: at(1060, 2742, props.soccerBall),
  },
  ezra: {
    colour: '#e8601c',
    skin: SKIN.porcelain,
    pose: POSES.shorts,
    build: [0.94, 1],
    wears: {
      top: '#d6e6f5',
      trim: WHITE,
      legs: '#66713f',
      socks: WHITE,
      socket: NAVY,
      metal: '#b9c2cf',
      shoes: '#6d4430',
      soles: CHARCOAL,
    },
    hair: { style: 'grayShort', accent: '#7d4e2d' },
    worn: [
      shape('M205 600L350 550L860 1330L760 1500Z', '#e8601c'),
      line('M285 600L800 1400', 36, '#fff3a8'),
      star(700, 860, 76, GOLD),
    ],
    extra: peepGlasses('glasses5'),
  },
  sunny: {
    colour: '#ffd93b',
    skin: SKIN.golden,
    pose: POSES.pointing,
    build: [1.02, 1.05],
    wears: { top: '#8db9e2', legs: '#ffd93b', shoes: '#f5822a', soles: '#f5822a' },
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
    prints: {
      top: [
        oval(470, 1130, 240, 380, WHITE),
        times(6, (i) => line(`M${330 + (i % 2) * 150 + (i % 4 > 1 ? 20 : 0)} ${950 + (i >> 1) * 130}q50 70 100 0`, 12)),
      ],
    },
    behind: tilted(1150, 720, -4, props.pennant),
  },
  ash: {
    colour: '#7fd6b4',
    skin: SKIN.olive,
    pose: POSES.resting,
    build: [0.98, 0.99],
    wears: { legs: '#596176', socks: WHITE, shoes: '#8f3f78', soles: WHITE },
    hair: { style: 'hatBeanie', accent: '#f0643c', dye: '#4f7fd0' },
    behind: tilted(830, 1450, -10, props.skateboard),
    worn: [
      shape(
        'M340 520q-130 0 -110 100q90 140 290 130q160 -30 150 -150q-20 -70 -90 -70q20 130 -80 140q-150 -10 -160 -150Z',
        '#5fbf9a',
      ),
      tube('M450 750v220M570 740v180', 12, WHITE, 8),
    ],
  },
  lucinda: {
    colour: '#bd8cf0',
    skin: SKIN.brown,
    pose: POSES.pointing,
    build: [1, 1.04],
    wears: { legs: DENIM, shoes: WHITE, soles: '#bd8cf0' },
    hair: {
      style: 'longCurly',
      dye: '#5b2638',
      over: [tube('M110 280Q110 40 320 30', 26, CREAM, 9), oval(112, 330, 56, 76, CREAM), oval(104, 330, 28, 46, RED)],
    },
    prints: {
      top: [50, 130, 230, 110, 280, 110, 230, 130, 50].map((tall, i) =>
        line(`M${270 + i * 50} ${990 - tall / 2}v${tall}`, 28, WHITE),
      ),
    },
    behind: tilted(1130, 660, -24, props.microphone),
  },
  amadou: {
    colour: '#c8643b',
    skin: SKIN.deep,
    pose: POSES.easy,
    build: [1.02, 1.03],
    wears: { trim: CREAM, under: WHITE, legs: NAVY, socks: WHITE },
    hair: { style: 'twists', over: disc(92, 384, 11, GOLD) },
    prints: { top: plaid('#a3482a') },
    worn: [tube('M290 570L770 1400', 40, '#f0cf94'), tilted(790, 1370, -6, props.satchel)],
  },
};
