// The pen: SVG fragments that inherit their ink outline from an enclosing `inked` group.

/** @typedef {string} Svg A fragment of SVG markup. */
/** @typedef {Svg | Drawing[]} Drawing Fragments from back to front, nested freely. */
/** @typedef {[x: number, y: number]} Point */

export const INK = '#241b2f';
export const WHITE = '#ffffff';

/** @type {(drawing: Drawing) => Svg} */
export const flatten = (drawing) => (Array.isArray(drawing) ? drawing.map(flatten).join('') : drawing);

/** @type {(attributes: string, ...parts: Drawing[]) => Svg} */
export const group = (attributes, ...parts) => `<g ${attributes}>${flatten(parts)}</g>`;

/** Outlines `parts` in ink. @type {(width: number, ...parts: Drawing[]) => Svg} */
export const inked = (width, ...parts) =>
  group(`stroke="${INK}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"`, parts);

/** Colour with no outline. @type {(...parts: Drawing[]) => Svg} */
export const flat = (...parts) => group('stroke="none"', parts);

/** A translucent wash with no outline. @type {(opacity: number, ...parts: Drawing[]) => Svg} */
export const wash = (opacity, ...parts) => group(`stroke="none" opacity="${opacity}"`, parts);

/** @type {(x: number, y: number, ...parts: Drawing[]) => Svg} */
export const at = (x, y, ...parts) => group(`transform="translate(${x} ${y})"`, parts);

/** @type {(x: number, y: number, degrees: number, ...parts: Drawing[]) => Svg} */
export const tilted = (x, y, degrees, ...parts) => group(`transform="translate(${x} ${y}) rotate(${degrees})"`, parts);

/** @type {(x: number, y: number, scale: number, ...parts: Drawing[]) => Svg} */
export const scaled = (x, y, scale, ...parts) => group(`transform="translate(${x} ${y}) scale(${scale})"`, parts);

/** @type {(count: number, draw: (index: number) => Drawing) => Drawing} */
export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

/** @type {(d: string, fill: string) => Svg} */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @type {(d: string, width: number, colour?: string) => Svg} */
export const line = (d, width, colour = INK) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** A coloured line with an ink edge. @type {(d: string, width: number, colour: string, edge?: number) => Svg} */
export const tube = (d, width, colour, edge = 13) => line(d, width + 2 * edge) + line(d, width, colour);

/** @type {(x: number, y: number, rx: number, ry: number, fill: string) => Svg} */
export const oval = (x, y, rx, ry, fill) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;

/** @type {(x: number, y: number, radius: number, fill: string) => Svg} */
export const disc = (x, y, radius, fill) => oval(x, y, radius, radius, fill);

/** @type {(x: number, y: number, w: number, h: number, fill: string, radius?: number) => Svg} */
export const rect = (x, y, w, h, fill, radius = 0) =>
  `<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${radius}" fill="${fill}"/>`;

/** A number in [0, 1) that depends only on `keys`, so every bake is alike. @type {(...keys: number[]) => number} */
export function noise(...keys) {
  const wave = Math.sin(keys.reduce((sum, key) => sum * 1.618 + key * 12.9898, 1)) * 43758.5453;
  return wave - Math.floor(wave);
}

/** A rectangle whose sides bow a little, as if drawn freehand. @type {(x: number, y: number, w: number, h: number, fill: string) => Svg} */
export function box(x, y, w, h, fill) {
  const reach = Math.min(5, Math.min(w, h) / 8);
  const bow = times(4, (side) => String((noise(x, y, w, side) - 0.5) * 2 * reach));
  return shape(
    `M${x} ${y}q${w / 2} ${bow[0]} ${w} 0q${bow[1]} ${h / 2} 0 ${h}q${-w / 2} ${bow[2]} ${-w} 0q${bow[3]} ${-h / 2} 0 ${-h}Z`,
    fill,
  );
}

/** @type {(x: number, y: number, radius: number, fill: string) => Svg} */
export function star(x, y, radius, fill) {
  const corners = times(10, (i) => {
    const reach = i % 2 ? radius * 0.48 : radius;
    return `${i ? 'L' : 'M'}${x + reach * Math.sin((i * Math.PI) / 5)} ${y - reach * Math.cos((i * Math.PI) / 5)}`;
  });
  return shape(`${flatten(corners)}Z`, fill);
}

/** @type {(x: number, y: number, r: number, fill: string) => Svg} */
export const heart = (x, y, r, fill) =>
  shape(
    `M${x} ${y + r}c${-2 * r} ${-1.3 * r} ${-0.7 * r} ${-2.5 * r} 0 ${-1.45 * r}c${0.7 * r} ${-1.05 * r} ${2 * r} ${0.15 * r} 0 ${1.45 * r}Z`,
    fill,
  );

/** Centred text with a line for each `|`. @type {(font: string) => (x: number, y: number, size: number, words: string, colour?: string) => Svg} */
const lettering =
  (font) =>
  (x, y, size, words, colour = INK) =>
    group(
      `font-family="${font}" font-size="${size}" text-anchor="middle" stroke="none" fill="${colour}"`,
      words
        .split('|')
        .map((row, i) => `<text x="${x}" y="${y + i * size * 1.08}">${row.replaceAll('&', '&amp;')}</text>`),
    );
export const printed = lettering('Fredoka');
export const written = lettering('Patrick Hand');

let nextId = 0;

/** Shows `parts` only inside the shapes of `outline`. @type {(outline: Drawing, ...parts: Drawing[]) => Svg} */
export function clipped(outline, ...parts) {
  const id = `clip${nextId++}`;
  return `<clipPath id="${id}">${flatten(outline)}</clipPath>${group(`clip-path="url(#${id})"`, parts)}`;
}

/**
 * Paints over the solid areas of `ink`, leaving a rim of ink. Lines are thinner than two rims, so they stay dark.
 * @type {(ink: Svg, rim: number, ...paint: Drawing[]) => Svg} `ink` must set no fill of its own.
 */
export function dyed(ink, rim, ...paint) {
  const id = `mask${nextId++}`;
  const inside = group(`fill="#fff" stroke="#000" stroke-width="${2 * rim}" stroke-linejoin="round"`, ink);
  return `<mask id="${id}">${inside}</mask>${group(`mask="url(#${id})" stroke="none"`, paint)}`;
}
