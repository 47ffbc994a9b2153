// Open Peeps parts, read out of the package that carries them.
import { INK, WHITE } from './draw.js';

// The package exports whole avatars only, so its parts are loaded from beside its entry point.
const parts = await import(new URL('components/index.js', import.meta.resolve('@dicebear/open-peeps')).href);

/** @typedef {import('./draw.js').Svg} Svg */

/** @type {(svg: Svg) => Svg} */
const inOurInk = (svg) => svg.replace(/"#(000|231F20)"/g, `"${INK}"`);

/**
 * A faceless head, and its ink alone with no fill.
 * @type {(name: string, skin: string, accent: string) => {whole: Svg, ink: Svg}}
 */
export function peepHead(name, skin, accent) {
  const whole = inOurInk(parts.head[name]({}, { skin, headContrast: accent, clothing: accent }));
  // A path with no fill of its own inherits ink from its group.
  const outlines = [...whole.matchAll(/<path[^>]* d="([^"]+)"[^>]*>/g)].filter(
    ([tag]) => tag.includes(INK) || !tag.includes(' fill='),
  );
  return { whole, ink: outlines.map(([, d]) => `<path d="${d}" fill-rule="evenodd"/>`).join('') };
}

/** A face in head coordinates, in ink and white only. @type {(name: string) => Svg} */
export const peepFace = (name) =>
  `<g transform="translate(159 186)">${inOurInk(parts.face[name]({}, {})).replaceAll('#FF6C6C', WHITE)}</g>`;

/** Glasses in head coordinates. @type {(name: string) => Svg} */
export const peepGlasses = (name) =>
  `<g transform="translate(47 241)" stroke="none">${inOurInk(parts.accessories[name]({}, {}))}</g>`;
