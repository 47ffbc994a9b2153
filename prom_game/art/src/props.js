// What the cast carry. Each prop is drawn about its own origin, and is shrunk by PROP_SCALE to go on a body.
// The game mirrors figures, so any lettering on a person must be symmetrical.
import {
  clipped,
  disc,
  flat,
  group,
  heart,
  INK,
  inked,
  line,
  oval,
  printed,
  rect,
  shape,
  star,
  times,
  tube,
  WHITE,
} from './draw.js';
import { CHARCOAL, STEEL } from './palette.js';

/** @typedef {import('./draw.js').Drawing} Drawing */

const PROP_SCALE = 0.232;

/**
 * Shrinks a prop to go at a point on a body. `narrow` makes up for the stretch of a broad torso.
 * @type {(x: number, y: number, prop: Drawing, narrow?: number) => Drawing}
 */
export const placed = (x, y, prop, narrow = 1) =>
  group(`transform="translate(${x} ${y}) scale(${PROP_SCALE * narrow} ${PROP_SCALE})"`, inked(14, prop));

export const clipboard = [
  rect(-170, 0, 340, 450, '#b5763f', 24),
  rect(-135, 50, 270, 365, WHITE),
  rect(-60, -20, 120, 80, STEEL, 18),
  times(4, (i) => [line(`M-105 ${140 + i * 72}l18 20l30 -44`, 14, '#e0483e'), line(`M-25 ${146 + i * 72}h125`, 12)]),
];

export const skull = [
  shape('M-62 0v-58q-62 -26 -58 -104q14 -104 124 -104t122 108q0 72 -58 100v58Z', '#fbf3e0'),
  flat(oval(-50, -142, 30, 34, INK), oval(44, -142, 30, 34, INK), shape('M-4 -110l-20 40h40Z', INK)),
  line('M-20 -38v36M24 -38v36', 11),
];

export const newspaper = [
  rect(-150, 0, 300, 400, '#f6f1e4', 8),
  line('M-105 140h210', 44),
  line('M-112 186h224', 9),
  rect(-112, 215, 100, 130, '#9fb4c7'),
  line('M22 222h92M22 262h92M22 302h92M22 342h60', 12),
];

export const cupcake = [
  shape('M-85 0l22 120h126l22 -120Z', '#f2b134'),
  line('M-32 14l8 94M32 14l-8 94', 10),
  shape('M-90 4q-40 -56 22 -76q-8 -58 68 -62q76 4 68 62q62 20 22 76Z', '#f78fb8'),
  disc(0, -150, 26, '#e0483e'),
];

export const notebook = [rect(-125, 0, 250, 330, '#b02e55', 16), line('M-85 4v322', 11), flat(heart(22, 200, 58, INK))];

export const camera = [
  rect(-70, -135, 110, 60, CHARCOAL, 14),
  rect(-165, -95, 330, 200, CHARCOAL, 30),
  disc(20, 6, 80, STEEL),
  disc(20, 6, 44, '#6cc6ea'),
  flat(disc(-115, -45, 18, '#ff5a4e')),
];

export const handbag = [
  line('M-90 180q0 -210 90 -210t90 210', 20),
  shape('M-135 160h270l35 230h-340Z', WHITE),
  shape('M-135 160h270l14 100q-149 60 -298 0Z', '#f6cf57'),
  disc(0, 290, 22, '#ee5fa0'),
];

export const football = [
  shape('M-220 0q220 -250 440 0q-220 250 -440 0Z', '#a5572f'),
  line('M-80 0h160M-50 -28v56M0 -28v56M50 -28v56M-135 -58v116M135 -58v116', 15, WHITE),
];

export const wrench = shape(
  'M-34 -160h68v400q78 36 66 120q-10 50 -58 70v-100h-84v100q-48 -20 -58 -70q-12 -84 66 -120Z',
  STEEL,
);

export const yoyo = [line('M0 0V400', 10), disc(0, 440, 84, '#e0483e'), disc(0, 440, 36, '#ffdc4a')];

export const rose = [
  tube('M0 110V-250', 14, '#5fae5a', 10),
  shape('M0 -110q20 -90 100 -80q-10 80 -100 80Z', '#5fae5a'),
  shape('M0 -230q-90 -20 -70 -140l40 20l30 -40l30 40l40 -20q20 120 -70 140Z', '#c2263f'),
  line('M-30 -350q50 40 40 110', 10),
];

export const drumsticks = [tube('M0 0l250 -400', 24, '#f0cf94'), tube('M0 0l370 -300', 24, '#f0cf94')];

export const briefcase = [
  line('M-60 90v-80h120v80', 24),
  rect(-230, 70, 460, 320, '#a5572f', 30),
  line('M-230 180h460', 12),
  [-150, 90].map((x) => rect(x, 150, 60, 70, '#f6cf57', 8)),
  star(0, 290, 66, '#fbf3e0'),
];

export const soccerBall = [
  disc(0, 0, 170, WHITE),
  clipped(
    disc(0, 0, 170, WHITE),
    times(5, (i) => group(`transform="rotate(${i * 72})"`, shape('M0 -50V-122l-56 -44h112l-56 44', INK))),
    shape('M0 -56l53 39l-20 62h-66l-20 -62Z', INK),
  ),
];

export const pennant = [
  shape('M0 -520L250 -400L0 -250Z', '#ffd93b'),
  printed(76, -345, 130, 'H'),
  tube('M0 -560V190', 18, '#f0cf94'),
];

export const skateboard = [
  [210, 850].map((y) => rect(-170, y, 340, 80, '#fbf3e0', 30)),
  rect(-120, 0, 240, 1130, '#f0643c', 120),
  shape('M30 360l-100 220h66l-30 190l106 -250h-70Z', '#ffdc4a'),
  [210, 850].map((y) => rect(-70, y + 14, 140, 52, STEEL, 14)),
];

export const microphone = [
  shape('M-36 -60h72l-12 270h-48Z', CHARCOAL),
  disc(0, -130, 92, '#e0483e'),
  rect(-62, -64, 124, 44, STEEL, 12),
  line('M-50 -150q10 -36 46 -42', 14, WHITE),
];

export const satchel = [
  rect(-180, 0, 360, 290, '#c98a4b', 40),
  shape('M-180 30q0 -30 30 -30h300q30 0 30 30v120q-180 60 -360 0Z', '#a5632f'),
  rect(-30, 140, 60, 80, '#f6cf57', 10),
];
