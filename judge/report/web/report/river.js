// The river's replay. In a trip the passengers board, the boat crosses, and they go ashore.
import {animals, readCrossings} from './crossings.js';
import {fill, h, set, svg} from './dom.js';
import {figure} from './format.js';
import {boat, fox, hen} from './sprites.js';

/** @import {Replay, RiverScene} from './types.js' */
/** @import {Crossing} from './crossings.js' */
/** @typedef {[x: number, y: number, size: number]} Pose */

const WIDTH = 640;
const HEIGHT = 360;
const PEN = {left: 12, top: 46, width: 150, height: 150};
const DOCK = {x: 252, y: 205};
const BANK = 'M-20-20H180C205 60 165 120 180 190S200 300 176 380H-20z';
const WAVES = [[235, 50], [350, 85], [280, 125], [385, 275], [240, 290], [315, 330]]
  .map(([x, y]) => `M${x} ${y}q8-7 16 0t16 0`).join('');

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + (to - from) * share;

/** @type {(from: Pose, to: Pose, share: number) => Pose} */
const blend = (from, to, share) => /** @type {Pose} */ (from.map((value, i) => mix(value, to[i], share)));

/**
 * How far, with a soft start and stop, `phase` is through the part of a trip between `begin` and `end`.
 * @type {(phase: number, begin: number, end: number) => number}
 */
function progress(phase, begin, end) {
  const share = Math.max(0, Math.min(1, (phase - begin) / (end - begin)));
  return share * share * (3 - 2 * share);
}

/**
 * Each animal has a place of its own on either bank: foxes above, hens below.
 * @param {number} kind 0 for foxes, 1 for hens.
 * @param {number} index
 * @param {number} count
 * @param {boolean} onLeft
 * @returns {Pose}
 */
function placeOnBank(kind, index, count, onLeft) {
  const columns = Math.max(2, Math.ceil(Math.sqrt(count)));
  const size = PEN.width / columns;
  const spare = PEN.height - size * Math.ceil(count / columns);
  const x = PEN.left + (index % columns + 0.5) * size;
  const y = PEN.top + kind * PEN.height + spare / 2 + (Math.floor(index / columns) + 0.5) * size;
  return [onLeft ? x : WIDTH - x, y, Math.min(62, 0.95 * size)];
}

class RiverView {
  #banks = [undefined, `translate(${WIDTH} ${HEIGHT}) rotate(180)`]
    .map((transform) => svg('path', {class: 'bank', d: BANK, transform}));
  #labels = [90, WIDTH - 90].map((x) => svg('text', {x, y: 30}));
  #boat = boat();
  #herds;

  /** @param {RiverScene} scene */
  constructor({foxes, hens}) {
    this.#herds = [Array.from({length: foxes}, fox), Array.from({length: hens}, hen)];
    this.element = svg('svg', {class: 'river', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, 'aria-label': 'The river'},
      svg('path', {class: 'waves', d: WAVES}), this.#banks, this.#labels, this.#herds.flat(), this.#boat);
  }

  /**
   * @param {Crossing} crossing
   * @param {number} phase
   */
  draw({before, state, unsafe}, phase) {
    /** @param {number} boats */
    const dock = (boats) => (boats === 1 ? DOCK.x : WIDTH - DOCK.x);
    const boatX = mix(dock(before[2]), dock(state[2]), progress(phase, 0.2, 0.8));
    set(this.#boat, {transform: `translate(${boatX} ${DOCK.y})`});
    const passengers = Math.abs(before[0] - state[0]) + Math.abs(before[1] - state[1]);
    const room = Math.min(48, 104 / passengers);
    let seated = 0;
    this.#herds.forEach((herd, kind) => herd.forEach((sprite, index) => {
      const [wasLeft, isLeft] = [index < before[kind], index < state[kind]];
      let pose = placeOnBank(kind, index, herd.length, isLeft);
      if (wasLeft !== isLeft) {
        /** @type {Pose} */
        const seat = [boatX + (seated++ - (passengers - 1) / 2) * room, DOCK.y - 0.3 * room, room];
        const aboard = blend(placeOnBank(kind, index, herd.length, wasLeft), seat, progress(phase, 0, 0.2));
        pose = blend(aboard, pose, progress(phase, 0.8, 1));
      }
      set(sprite, {transform: `translate(${pose[0]} ${pose[1]}) scale(${pose[2] / 100})`});
    }));
    // Until they land, the passengers count for neither bank.
    const earlier = phase < 0.8 ? before : state;
    const [left, right] = [Math.min, Math.max].map((pick) => [0, 1].map((kind) => pick(earlier[kind], state[kind])));
    fill(this.#labels[0], animals(left[0], left[1]));
    fill(this.#labels[1], animals(this.#herds[0].length - right[0], this.#herds[1].length - right[1]));
    ['left', 'right'].forEach((side, i) => this.#banks[i].classList.toggle('unsafe', unsafe === side && phase >= 0.8));
  }
}

/**
 * @param {RiverScene} scene
 * @param {string[]} lines
 * @param {boolean} failed
 * @returns {Replay}
 */
export function riverReplay(scene, lines, failed) {
  const steps = readCrossings(scene, lines, failed);
  const view = new RiverView(scene);
  const chapters = steps.flatMap(({trip, solution}, step) =>
    (trip === 0 && solution > 0 ? [{label: `Solution ${solution}`, step}] : []));
  return {
    element: h('div', {class: 'stage'}, view.element),
    steps,
    pace: 0.7,
    chapters,
    draw: (step, phase) => view.draw(steps[step], phase),
    tell(step) {
      const {caption, solution, trip, trips, state} = steps[step];
      /** @type {[string, string][]} */
      const counters = [
        ['Solution', `${figure(solution)} / ${figure(chapters.length)}`],
        ['Trip', `${trip} / ${trips}`],
        ['State', `[${state}]`],
      ];
      return {caption, counters: solution > 0 ? counters : [['Solutions given', figure(chapters.length)]]};
    },
  };
}
