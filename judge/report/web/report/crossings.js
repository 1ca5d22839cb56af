// The states of each solution in a river dialogue, as far as the oracle read them. It knows none of the rules.
import {saidBy} from './dialogue.js';
import {counted} from './format.js';

/** @import {RiverScene, Step} from './types.js' */

/** @typedef {[foxes: number, hens: number, boats: number]} State What is on the left bank. */
/**
 * @typedef {object} Crossing
 * @property {State} before
 * @property {State} state
 * @property {number} solution From 1; 0 if the step is of no solution.
 * @property {number} trip 0 for a solution's first state.
 * @property {number} trips
 * @property {string} caption
 * @property {'left' | 'right'} [unsafe] The bank on which the oracle saw hens eaten.
 */

const STATE = /\[\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*\]/g;

/** @type {(foxes: number, hens: number) => string} */
export const animals = (foxes, hens) => `${counted(foxes, 'fox', 'foxes')}, ${counted(hens, 'hen')}`;

/** @type {(scene: RiverScene, state: State) => boolean} */
const drawable = (scene, state) => [scene.foxes, scene.hens, 1].every((most, i) => state[i] >= 0 && state[i] <= most);

/**
 * @param {State} before
 * @param {State} state
 */
function describeTrip(before, state) {
  const [foxes, hens] = [0, 1].map((kind) => Math.abs(before[kind] - state[kind]));
  const crew = [foxes > 0 && counted(foxes, 'fox', 'foxes'), hens > 0 && counted(hens, 'hen')].filter(Boolean);
  const done = `${state}` === '0,0,0' ? ' Everyone is across.' : '';
  return `The boat takes ${crew.join(' and ') || 'nobody'} ${state[2] === 0 ? 'over' : 'back'}.${done}`;
}

/**
 * @param {RiverScene} scene
 * @param {string} line
 * @param {number} from The line's index.
 * @param {number} solution
 * @returns {(Step & Crossing)[]}
 */
function readSolution(scene, line, from, solution) {
  const fault = solution === scene.answers ? scene.fault : undefined;
  const matches = [...line.matchAll(STATE)];
  /** @type {State} */
  let state = [scene.foxes, scene.hens, 1];
  return Array.from({length: fault ? fault.step + 1 : matches.length}, (_, trip) => {
    const match = matches.at(trip);
    const said = /** @type {State | undefined} */ (match?.slice(1).map(Number));
    const blamed = trip === fault?.step ? fault : undefined;
    const before = state;
    state = blamed?.state ?? (said && drawable(scene, said) ? said : state);
    return {from, to: from, part: match && [match.index, match.index + match[0].length],
      before: trip > 0 ? before : state, state, solution, trip, trips: Math.max(0, matches.length - 1),
      caption: trip > 0 ? describeTrip(before, state) : 'The crossing starts.', unsafe: blamed?.unsafe};
  });
}

/**
 * @param {RiverScene} scene
 * @param {string[]} lines
 * @param {boolean} failed
 * @returns {(Step & Crossing)[]} Never empty.
 */
export function readCrossings(scene, lines, failed) {
  const answers = lines.flatMap((line, at) => (saidBy('>', line)?.startsWith('[') ? [at] : [])).slice(0, scene.answers);
  const steps = answers.flatMap((at, i) => readSolution(scene, lines[at], at, i + 1));
  if (steps.length > 0 && (!failed || scene.fault)) return steps;
  // What went wrong lies in no one trip, so it gets a step of its own, with everyone back at the start.
  /** @type {State} */
  const start = [scene.foxes, scene.hens, 1];
  const to = lines.length - 1;
  return [...steps, {from: Math.min(to, (answers.at(-1) ?? -1) + 1), to, before: start, state: start, solution: 0,
    trip: 0, trips: 0, caption: 'The submission gave no solution.'}];
}
