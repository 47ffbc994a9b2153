// What everyone wears to the prom.
import { piece } from '../body/brush.js';
import { at, disc, inked, line, rect, star, tilted, tube, WHITE } from '../draw.js';
import { BLACK, CHARCOAL, CREAM, GOLD, NAVY, RED, STEEL } from '../palette.js';
import * as props from '../props.js';
import { FABRICS } from './fabrics.js';
import { bodice, dressShirt, highBodice, jacket, rollNeck, roundCollar, tucked, waistcoat } from './tops.js';
import {
  boa,
  bowTie,
  bustleBow,
  cape,
  cummerbund,
  flower,
  medallion,
  monitorSash,
  necktie,
  pearls,
  rosette,
  ruffles,
  waistband,
} from './trimmings.js';

const POWDER_BLUE = '#a9d3f2';

/** @type {Record<string, import('../body/figure.js').Outfit>} */
export const PROM = {
  wren: {
    stance: 'plain',
    behind: bustleBow(NAVY),
    top: [highBodice('#f2b134'), roundCollar(WHITE), waistband(NAVY), rosette(34, 84, RED)],
    sleeves: { cloth: '#f2b134', puffed: true },
    skirt: [
      { cloth: WHITE, hem: 418, flare: 122, folds: 11 },
      { cloth: FABRICS.pinDots, hem: 398, flare: 124, bell: 26 },
    ],
    shoes: { kind: 'pumps', colour: NAVY },
    bracelet: flower(0, 0, WHITE),
  },
  dario: {
    stance: 'declaiming',
    behind: cape(BLACK, '#f2b134'),
    top: [dressShirt(), jacket('#dc3c3c', { lapels: BLACK }), ruffles(WHITE, GOLD, 3), bowTie(GOLD)],
    sleeves: { cloth: '#dc3c3c', cuff: WHITE },
    trousers: { cloth: BLACK, stripe: '#dc3c3c' },
    shoes: { kind: 'brogues', colour: WHITE, sole: BLACK },
    held: tilted(30, -20, 24, props.rose),
  },
  noor: {
    stance: 'poised',
    top: [highBodice('#22a39a'), waistband(GOLD)],
    sleeves: { cloth: '#22a39a', cuff: GOLD },
    skirt: [
      { cloth: '#8f3f78', hem: 532, flare: 112, bell: 12 },
      { cloth: FABRICS.goldStars, hem: 474, flare: 108, bell: 14, border: GOLD },
    ],
    tights: CHARCOAL,
    shoes: { kind: 'pumps', colour: GOLD },
  },
  tobias: {
    stance: 'plain',
    top: [
      dressShirt(),
      waistcoat(CREAM),
      jacket('#3d74d6', { lapels: NAVY, open: true }),
      bowTie('#f78fb8'),
      flower(44, 70, '#f78fb8', 0.85),
    ],
    sleeves: { cloth: '#3d74d6', cuff: WHITE, length: 1.82 },
    trousers: { cloth: '#3d74d6' },
    socks: '#f78fb8',
    shoes: { kind: 'brogues', colour: '#8a5a3a', sole: BLACK },
  },
  juniper: {
    stance: 'carrying',
    top: [
      tucked('#8356c9'),
      jacket(BLACK, { lapels: '#8356c9', hem: 206 }),
      rollNeck('#e6dcf7'),
      ruffles('#e6dcf7', '#8356c9', 3),
      disc(8, 30, 7, RED),
    ],
    sleeves: { cloth: BLACK, cuff: '#e6dcf7' },
    skirt: [
      { cloth: '#8356c9', hem: 496, flare: 112, folds: 7, scallop: 24, jagged: true },
      { cloth: FABRICS.lace, hem: 404, flare: 108, folds: 5, scallop: 36, jagged: true },
    ],
    tights: BLACK,
    shoes: { kind: 'boots', colour: BLACK, sole: '#8b84a0' },
    held: tilted(0, 0, 196, props.rose),
  },
  kenji: {
    stance: 'plain',
    top: [
      dressShirt(),
      waistcoat('#7dba4a'),
      jacket('#77809a', { open: true, hem: 252 }),
      bowTie('#7dba4a'),
      line('M42 78q8 20 -2 44', 2),
      disc(42, 74, 5, BLACK),
    ],
    sleeves: { cloth: '#77809a', cuff: WHITE, length: 2 },
    trousers: { cloth: '#77809a', length: 1.78, cuff: '#77809a' },
    socks: '#7dba4a',
    shoes: { kind: 'brogues', colour: '#6d4430', sole: BLACK },
  },
  // Marisol says that this dress makes her look like a lamp, and she is right.
  blair: {
    stance: 'poised',
    top: [bodice('#f272ae'), waistband(GOLD), pearls()],
    skirt: [
      { cloth: '#f272ae', hem: 524, flare: 70, bell: 10, folds: 3 },
      { cloth: '#f9b4d3', hem: 340, flare: 142, bell: 0, folds: 9, scallop: 3, border: GOLD, fringe: GOLD },
    ],
    shoes: { kind: 'pumps', colour: GOLD },
    bracelet: flower(0, 0, '#d62f7c'),
    held: at(0, 20, props.handbag),
  },
  chase: {
    stance: 'planted',
    top: [dressShirt(), jacket(CREAM, { lapels: '#c2263f' }), bowTie('#c2263f'), flower(46, 76, RED, 0.85)],
    sleeves: { cloth: CREAM, cuff: '#c2263f' },
    trousers: { cloth: BLACK, stripe: '#c2263f' },
    socks: WHITE,
    shoes: { kind: 'brogues', colour: BLACK, sole: BLACK },
  },
  priya: {
    stance: 'plain',
    top: [
      highBodice('#f5822a'),
      waistband('#56607a'),
      piece('M20 14L46 24Q20 110 -30 166L-46 136Q0 84 20 14Z', '#8fe0f0'),
      line('M32 24Q10 96 -36 148', 3, WHITE),
    ],
    behind: piece('M22 14L52 24Q96 160 118 330L76 344Z', '#8fe0f0'),
    sleeves: { cloth: '#f5822a', length: 0.62, cuff: GOLD },
    skirt: [{ cloth: FABRICS.circuits, hem: 506, flare: 128, border: '#56607a', folds: 6 }],
    shoes: { kind: 'boots', colour: '#56607a', sole: STEEL },
    bracelet: inked(2, rect(-12, -14, 6, 28, GOLD, 3), rect(-5, -13, 6, 26, '#8fe0f0', 3)),
  },
  milo: {
    stance: 'strolling',
    top: [
      dressShirt(),
      cummerbund('#b5d334'),
      jacket(POWDER_BLUE, { lapels: '#6ea9dc', open: true }),
      ruffles(WHITE, '#6ea9dc', 6),
      bowTie('#b5d334', 1.5),
    ],
    sleeves: { cloth: POWDER_BLUE, cuff: WHITE },
    trousers: { cloth: POWDER_BLUE, length: 1.8, slack: 10, stripe: '#6ea9dc' },
    socks: '#b5d334',
    shoes: { kind: 'brogues', colour: WHITE, sole: BLACK },
  },
  odessa: {
    stance: 'planted',
    top: [
      bodice('#e6299b'),
      waistband(STEEL),
      jacket(BLACK, { open: true, hem: 156, lapels: '#574d70' }),
      tube('M-26 8Q0 28 22 16', 5, BLACK, 1.5),
      inked(1.8, star(44, 92, 10, GOLD)),
    ],
    sleeves: { cloth: BLACK, length: 1.55, cuff: '#574d70' },
    skirt: [
      { cloth: BLACK, hem: 320, flare: 116, folds: 9, scallop: 20, jagged: true },
      { cloth: '#e6299b', hem: 290, flare: 120, folds: 8, scallop: 22, jagged: true },
      { cloth: '#f78fd0', hem: 226, flare: 100, bell: 10, folds: 7, scallop: 20, jagged: true },
    ],
    tights: FABRICS.lace,
    shoes: { kind: 'boots', colour: CHARCOAL, sole: GOLD },
  },
  felix: {
    stance: 'strolling',
    top: [dressShirt(BLACK), jacket(FABRICS.pinstripes, { lapels: GOLD }), medallion],
    sleeves: { cloth: FABRICS.pinstripes, cuff: GOLD },
    trousers: { cloth: FABRICS.pinstripes },
    shoes: { kind: 'brogues', colour: GOLD, sole: BLACK },
    held: tilted(0, 0, 4, props.briefcase),
  },
  marisol: {
    stance: 'planted',
    top: [bodice('#2bb8e6', '#2bb8e6'), waistband(WHITE)],
    skirt: [{ cloth: '#2bb8e6', hem: 352, flare: 108, bell: 14, folds: 6, border: WHITE }],
    socks: WHITE,
    shoes: { kind: 'trainers', colour: '#ffdc4a' },
    bracelet: flower(0, 0, '#ffdc4a'),
  },
  ezra: {
    stance: 'plain',
    top: [dressShirt(), necktie('#e8601c'), jacket('#b39468'), monitorSash],
    sleeves: { cloth: '#b39468', cuff: WHITE },
    trousers: { cloth: '#b39468', length: 1.74, cuff: '#b39468' },
    socks: '#e8601c',
    shoes: { kind: 'brogues', colour: '#6d4430', sole: CHARCOAL },
  },
  sunny: {
    stance: 'poised',
    behind: bustleBow('#8db9e2'),
    top: [bodice('#ffd93b'), waistband('#8db9e2'), pearls('#8db9e2'), flower(30, 158, '#f5822a', 1.2)],
    sleeves: { cloth: '#fff0a0', puffed: true },
    skirt: [
      { cloth: '#ffd93b', hem: 516, flare: 156, bell: 34, folds: 8, scallop: 24 },
      { cloth: '#fff0a0', hem: 404, flare: 140, bell: 28, folds: 7, scallop: 26 },
      { cloth: '#ffd93b', hem: 286, flare: 112, bell: 18, folds: 6, scallop: 26 },
    ],
    shoes: { kind: 'trainers', colour: '#f5822a' },
  },
  ash: {
    stance: 'slouching',
    top: [tucked(WHITE), tilted(6, 8, 5, necktie('#f0643c')), jacket('#7fd6b4', { open: true, lapels: '#5fbf9a' })],
    sleeves: { cloth: '#7fd6b4', length: 1.45, cuff: '#5fbf9a' },
    trousers: { cloth: '#7fd6b4', length: 1.78, slack: 6, cuff: '#5fbf9a' },
    socks: WHITE,
    shoes: { kind: 'trainers', colour: '#8f3f78' },
  },
  lucinda: {
    stance: 'brandishing',
    top: [bodice(FABRICS.sequins), waistband('#9560d6'), boa('#fff0fa')],
    skirt: [
      { cloth: '#9560d6', hem: 530, flare: 112, bell: -32, folds: 7, scallop: 14 },
      { cloth: FABRICS.sequins, hem: 410, flare: 68, bell: 20, folds: 2, scallop: 16 },
    ],
    shoes: { kind: 'pumps', colour: STEEL },
    held: tilted(0, -70, 6, props.microphone),
  },
  amadou: {
    stance: 'slouching',
    top: [
      tucked(BLACK),
      rollNeck(BLACK),
      jacket('#c8643b', { lapels: '#a3482a' }),
      piece('M38 96l5 -14l6 8l6 -7l2 13Z', CREAM),
    ],
    sleeves: { cloth: '#c8643b' },
    trousers: { cloth: '#c8643b', length: 1.86, slack: -1 },
    shoes: { kind: 'boots', colour: BLACK, sole: '#574d70' },
  },
};
