// The replays' figures. Each is drawn around the origin, about 100 units across.
import {svg} from './dom.js';

/** @type {(d: string, fill: string) => SVGElement} */
const shape = (d, fill) => svg('path', {d, fill, stroke: fill, 'stroke-width': 3, 'stroke-linejoin': 'round'});
/** @type {(d: string, stroke: string, width: number) => SVGElement} */
const stroke = (d, colour, width) =>
  svg('path', {d, fill: 'none', stroke: colour, 'stroke-width': width, 'stroke-linecap': 'round'});
/** @type {(cx: number, cy: number, r: number, fill: string) => SVGElement} */
const dot = (cx, cy, r, fill) => svg('circle', {cx, cy, r, fill});

const DARK = '#2a2433';

/** From above, facing up. */
export function mouse() {
  const [fur, pink] = ['#77708a', '#f4a0b2'];
  return svg('g', {class: 'mouse'},
    svg('circle', {class: 'halo', r: 52}),
    stroke('M0 28c0 14 16 8 14 20', pink, 4),
    svg('path', {d: 'M0-40C10-30 21-8 21 10a21 22 0 0 1-42 0C-21-8-10-30 0-40z', fill: fur,
      stroke: '#fff', 'stroke-width': 3}),
    [-1, 1].flatMap((side) =>
      [dot(18 * side, -9, 11, fur), dot(19 * side, -10, 7, pink), dot(5.5 * side, -23, 2.6, DARK)]),
    dot(0, -39, 4.5, pink));
}

export function cheese() {
  return svg('g', {class: 'cheese'},
    shape('M-32-2L12-26Q30-20 32-2z', '#ffe08a'),
    shape('M-32 0H32V24H-32z', '#f7b925'),
    dot(-16, 12, 5.5, '#cf8a0c'), dot(4, 17, 3.5, '#cf8a0c'), dot(19, 9, 5, '#cf8a0c'));
}

export function fox() {
  const fur = '#ec7428';
  return svg('g', {class: 'fox'},
    shape('M-34-8L-32-42L-8-22H8L32-42L34-8L42 8L0 38L-42 8z', fur),
    shape('M-27-30L-17-21L-28-15zM27-30L17-21L28-15z', '#7a3412'),
    shape('M-41 8Q-12 4 0 34Q12 4 41 8L0 38z', '#fff7ee'),
    dot(-15, 0, 4, DARK), dot(15, 0, 4, DARK), dot(0, 34, 6, DARK));
}

export function hen() {
  const [red, beak] = ['#e23c3c', '#f5a623'];
  return svg('g', {class: 'hen'},
    stroke('M-6 28v13h7M8 28v13h7', beak, 4),
    dot(12, -35, 6, red), dot(21, -37, 6, red), dot(29, -8, 5, red),
    shape('M31-24l12 6-12 5z', beak),
    svg('path', {d: 'M-40-20Q-22-2 2-8C0-40 36-38 33-14C44 42-44 48-40-20z', fill: '#fffdf7',
      stroke: '#b9ad96', 'stroke-width': 2, 'stroke-linejoin': 'round'}),
    stroke('M-20 6q14 20 32 2', '#d9cdb4', 4),
    dot(22, -21, 3, DARK));
}

export function boat() {
  return svg('g', {class: 'boat'},
    shape('M-56 0H56Q50 24 32 24H-32Q-50 24-56 0z', '#a5672f'), stroke('M-57 0H57', '#7a4719', 5));
}
