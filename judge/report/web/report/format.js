// How verdicts, scores and measurements are written.
import {h} from './dom.js';

/** @import {Verdict} from './types.js' */

/** @type {Readonly<Record<Verdict, string>>} */
export const VERDICT_TITLES = {
  AC: 'Accepted',
  WA: 'Wrong answer',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded',
  RTE: 'Run-time error',
  CE: 'Compile error',
  RV: 'Rule violation',
  JE: 'Judge error',
};

const NUMBERS = new Intl.NumberFormat('en', {maximumFractionDigits: 2});

/** @param {number} value */
export const figure = (value) => NUMBERS.format(value);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** @param {number} ms */
export const duration = (ms) => (ms < 1000 ? `${figure(Number(ms.toFixed(1)))} ms` : `${figure(ms / 1000)} s`);

/** @param {number} kib */
export const memory = (kib) => `${figure(Number((kib / 1024).toFixed(1)))} MiB`;

/**
 * @param {number | null | undefined} score
 * @param {number | null | undefined} most
 */
export function points(score, most) {
  if (typeof score !== 'number') return '–';
  return typeof most === 'number' ? `${figure(score)} / ${figure(most)}` : figure(score);
}

/** @param {(string | false | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(' · ');

/** @param {Verdict} verdict */
export function badge(verdict) {
  return h('abbr', {class: 'verdict', 'data-verdict': verdict, title: VERDICT_TITLES[verdict]}, verdict);
}

/** @param {string} [hint] */
export const hintNotice = (hint) => hint && h('p', {class: 'notice message hint'}, h('b', {}, 'Hint: '), hint);

/**
 * The contents of a `dl.stats`.
 * @param {[string, string][]} pairs
 */
export function stats(pairs) {
  return pairs.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value)));
}
