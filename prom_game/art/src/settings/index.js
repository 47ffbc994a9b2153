// Every setting, by the name of its file in assets/art/settings/.
import { bleachers } from './bleachers.js';
import { cafeteria } from './cafeteria.js';
import { hallway } from './hallway.js';
import { library } from './library.js';
import { parkingLot } from './parking-lot.js';
import { prom } from './prom.js';
import { HEIGHT, WIDTH } from './scenery.js';

/** @type {import('../draw.js').Point} */
export const SETTING_CANVAS = [WIDTH, HEIGHT];

export const SETTINGS = { hallway, cafeteria, library, bleachers, parking_lot: parkingLot, prom };
