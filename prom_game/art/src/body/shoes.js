// Shoes. Each has the ankle at the origin and the floor 42 below, and points right.
import { line, WHITE } from '../draw.js';
import { piece } from './brush.js';

/** @typedef {import('../draw.js').Drawing} Drawing */

/** @typedef {{kind: keyof typeof SHOES, colour: string, sole?: string}} Shoes */

/** @satisfies {Record<string, (colour: string, sole: string, foot: string) => Drawing>} */
const SHOES = {
  trainers: (colour, sole) => [
    piece('M-17 3Q-4 13 8 3L14 0Q26 14 48 19Q64 22 64 34H-21Q-23 16 -17 3Z', colour),
    piece('M-22 31Q20 36 65 31Q67 40 58 41Q16 44 -19 41Q-23 39 -22 31Z', sole),
    line('M18 7l-6 7M26 12l-6 7M34 16l-5 6M50 20q-6 4 -6 12', 2.3),
  ],
  brogues: (colour, sole) => [
    piece('M-19 34H66Q66 40 56 41H14L2 38V42H-18Z', sole),
    piece('M-16 7Q-3 16 9 7L14 4Q28 18 50 22Q67 25 67 35Q30 39 2 35H-19Q-21 20 -16 7Z', colour),
    line('M19 10l-5 6M26 15l-5 5M7 13q2 11 14 15', 2.2),
    line('M44 26q8 0 13 4', 2.6, '#ffffff90'),
  ],
  boots: (colour, sole) => [
    piece('M-18 -26Q0 -21 18 -26L18 2Q28 12 44 13Q62 15 62 32H-21Q-23 16 -17 2Z', colour),
    piece('M-22 30H63Q65 40 58 42H10L6 38H2V42H-22Z', sole),
    line('M8 -15h9M8 -6h9M10 4l8 -2M18 13l6 -6', 2.3, sole),
  ],
  pumps: (colour, _sole, foot) => [
    piece('M-17 18L-13 42H-7L-3 24Z', colour),
    piece('M-10 -4Q-11 4 -16 12L20 38L40 30Q18 16 10 -4', foot),
    piece('M-15 7Q0 20 14 28Q24 31 34 25Q50 31 56 39Q40 43 18 41Q6 28 -16 25Q-20 15 -15 7Z', colour),
  ],
};

/** @type {(shoes: Shoes, foot: string) => Drawing} `foot` is the colour that shows in an open shoe. */
export const shoe = ({ kind, colour, sole = WHITE }, foot) => SHOES[kind](colour, sole, foot);
