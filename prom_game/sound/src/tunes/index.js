import { day } from './day.js';
import { evening } from './evening.js';
import { prom } from './prom.js';
import { title } from './title.js';

export const tunes = { title, day, evening, prom };
