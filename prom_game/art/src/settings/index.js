// Every setting, by the name of its file in assets/art/settings/.
import { hallway } from './hallway.js';
import { HEIGHT, WIDTH } from './scenery.js';

/** @type {import('../draw.js').Point} */
export const SETTING_CANVAS = [WIDTH, HEIGHT];

export const SETTINGS = { hallway };
