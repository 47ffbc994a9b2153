// Skirts, which hang from the waist and swing with the pose.
import { clipped, disc, inked, line, shape, times, tube } from '../draw.js';
import { crease, piece } from './brush.js';
import { between, plus } from './geometry.js';

/** @typedef {import('../draw.js').Drawing} Drawing */
/** @typedef {import('../draw.js').Point} Point */

/**
 * @typedef {object} Tier One layer of a skirt.
 * @property {string} cloth
 * @property {number} hem How far below the neck it ends.
 * @property {number} flare Half its width at the hem.
 * @property {number} [bell] How far its sides bulge. A skirt that clings has less than none.
 * @property {number} [folds]
 * @property {number} [scallop] How far the hem dips between folds.
 * @property {boolean} [jagged] Whether those dips are points.
 * @property {string} [border] The colour of a band above the hem.
 * @property {string} [fringe] The colour of tassels below the hem.
 */

/** @type {(tier: Tier, swing: number, frame: import('./figure.js').Frame) => Drawing} */
export function skirt(tier, swing, { onTorso, wide, tall }) {
  const { cloth, hem, flare, bell = 22, folds = 5, scallop = 10, jagged, border, fringe } = tier;
  const [left, right] = [onTorso([-41, 152]), onTorso([46, 152])];
  const drop = (hem - 152) / 380;
  const sway = swing * drop;

  /** The hem, from 0 on the left to 1 on the right. @type {(t: number) => Point} */
  const edge = (t) => [
    onTorso([3, 200])[0] + (2 * t - 1) * (flare + Math.abs(sway) / 2) * wide + sway,
    hem * tall - (flare / 9) * (2 * t - 1) ** 2 - Math.max(0, sway * (2 * t - 1)) * 1.1,
  ];
  /** @type {(lift: number) => string} */
  const waves = (lift) =>
    times(folds, (i) => {
      const dip = plus(edge((i + 0.5) / folds), [0, scallop - lift]);
      return `${jagged ? 'L' : 'Q'}${dip} ${plus(edge((i + 1) / folds), [0, -lift])}`;
    }).join('');
  /** The curve from the waist to the hem, as two control points. @type {(top: Point, foot: Point, out: number) => Point[]} */
  const side = (top, foot, out) => [
    plus(between(top, foot, 0.18), [out * bell, 0]),
    plus(between(top, foot, 0.68), [out * bell, 0]),
  ];
  const d = `M${left}C${side(left, edge(0), -1).join(' ')} ${edge(0)}${waves(0)}C${side(right, edge(1), 1).reverse().join(' ')} ${right}Z`;

  const tassels = times(fringe ? 15 : 0, (i) => {
    const [x, y] = edge(i / 14);
    return [line(`M${x} ${y}v16`, 2.4), inked(2.4, disc(x, y + 21, 5.5, fringe))];
  });
  const pleats = times(folds - 1, (i) => {
    const t = (i + 1) / folds;
    return crease(between(between(left, right, t), edge(t), i % 2 ? 0.42 : 0.2), edge(t), (t - 0.5) * bell * 1.2);
  });
  const trim = border ? clipped(shape(d, cloth), tube(`M${plus(edge(0), [0, -14])}${waves(14)}`, 11, border, 2.2)) : [];
  return [tassels, piece(d, cloth), pleats, trim, shape(d, 'none')];
}
