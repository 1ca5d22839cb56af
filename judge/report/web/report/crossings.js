// The states of each solution in a river dialogue, up to the first that breaks a rule.
import {saidBy} from './dialogue.js';
import {counted} from './format.js';

/** @import {RiverScene, Step} from './types.js' */

/** @typedef {[foxes: number, hens: number, boats: number]} State What is on the left bank. */
/**
 * @typedef {object} Crossing
 * @property {State} before
 * @property {State} state
 * @property {number} solution From 1; 0 before the first.
 * @property {number} trip 0 for a solution's first state.
 * @property {number} trips
 * @property {string} caption
 * @property {boolean} fault
 */

const STATE = /\[\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*\]/g;

/** @type {(foxes: number, hens: number) => boolean} */
export const unsafe = (foxes, hens) => hens > 0 && foxes > hens;

/** @type {(foxes: number, hens: number) => string} */
export const animals = (foxes, hens) => `${counted(foxes, 'fox', 'foxes')}, ${counted(hens, 'hen')}`;

/** @type {(scene: RiverScene, state: State) => boolean} */
const possible = (scene, [foxes, hens, boats]) =>
  foxes >= 0 && foxes <= scene.foxes && hens >= 0 && hens <= scene.hens && (boats === 0 || boats === 1);

/**
 * The foxes and the hens that leave the boat's bank.
 * @param {State} before
 * @param {State} after
 */
function load(before, after) {
  return [0, 1].map((kind) => (before[2] === 1 ? before[kind] - after[kind] : after[kind] - before[kind]));
}

/**
 * What is wrong with the state that a solution reaches by its trip number `trip`; empty if nothing is.
 * @param {RiverScene} scene
 * @param {State[]} states
 * @param {number} trip
 */
function faultOf(scene, states, trip) {
  const state = states[trip];
  if (!possible(scene, state)) return `There is no such state as [${state}].`;
  if (trip === 0 && `${state}` !== `${[scene.foxes, scene.hens, 1]}`) return 'This is not where a crossing starts.';
  if (trip > 0) {
    const [foxes, hens] = load(states[trip - 1], state);
    if (state[2] === states[trip - 1][2]) return 'The boat did not cross.';
    if (foxes < 0 || hens < 0) return 'Animals crossed against the boat.';
    if (foxes + hens === 0) return 'The boat crossed empty.';
    if (foxes + hens > scene.seats) return `The boat has only ${counted(scene.seats, 'seat')}.`;
  }
  if (unsafe(state[0], state[1])) return 'Foxes outnumber the hens on the left bank.';
  if (unsafe(scene.foxes - state[0], scene.hens - state[1])) return 'Foxes outnumber the hens on the right bank.';
  const first = states.findIndex((old) => old.every((count, i) => count === state[i]));
  if (first < trip) return 'This solution has been here before.';
  return trip === states.length - 1 && `${state}` !== '0,0,0' ? 'It ends before everyone is across.' : '';
}

/**
 * @param {State[]} states
 * @param {number} trip
 */
function describe(states, trip) {
  if (trip === 0) return 'Everyone waits on the left bank.';
  const [foxes, hens] = load(states[trip - 1], states[trip]);
  const crew = [foxes > 0 && counted(foxes, 'fox', 'foxes'), hens > 0 && counted(hens, 'hen')].filter(Boolean);
  const done = trip === states.length - 1 ? ' Everyone is across.' : '';
  return `The boat takes ${crew.join(' and ')} ${states[trip][2] === 0 ? 'over' : 'back'}.${done}`;
}

/**
 * @param {RiverScene} scene
 * @param {string[]} lines
 * @returns {(Step & Crossing)[]} Never empty.
 */
export function readCrossings(scene, lines) {
  /** @type {State} */
  const start = [scene.foxes, scene.hens, 1];
  /** @type {(Step & Crossing)[]} */
  const steps = [];
  let solution = 0;
  lines.forEach((line, from) => {
    const matches = saidBy('>', line)?.startsWith('[') ? [...line.matchAll(STATE)] : [];
    const states = matches.map((match) => /** @type {State} */ (match.slice(1).map(Number)));
    if (states.length > 0) solution++;
    for (let trip = 0, fault = ''; trip < states.length && !fault; trip++) {
      fault = faultOf(scene, states, trip);
      const state = possible(scene, states[trip]) ? states[trip] : states[trip - 1] ?? start;
      const {index, 0: text} = matches[trip];
      steps.push({from, to: from, part: [index, index + text.length], before: states[trip - 1] ?? state, state,
        solution, trip, trips: states.length - 1, caption: fault || describe(states, trip), fault: fault !== ''});
    }
  });
  if (steps.length > 0) return steps;
  return [{from: 0, to: lines.length - 1, before: start, state: start, solution, trip: 0, trips: 0,
    caption: 'The submission gave no solution.', fault: false}];
}
