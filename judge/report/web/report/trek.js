// What a mouse did, step by step, read from its dialogue. A cell is row * cols + column.
import {saidBy} from './dialogue.js';

/** @import {MouseScene, Step} from './types.js' */

/** In the order of the bits in a scene's walls. */
export const HEADINGS = [
  {letter: 'N', name: 'north', dx: 0, dy: -1},
  {letter: 'E', name: 'east', dx: 1, dy: 0},
  {letter: 'S', name: 'south', dx: 0, dy: 1},
  {letter: 'W', name: 'west', dx: -1, dy: 0},
];

/** @typedef {'start' | 'move' | 'bump' | 'sniff' | 'smell' | 'found' | 'none' | 'refused'} Act */

/**
 * @typedef {object} Standing How things stand after a step.
 * @property {Act} act
 * @property {number} cell
 * @property {number} heading An index of HEADINGS.
 * @property {number} moves Moves tried so far, into walls too.
 * @property {number} visited Different cells so far.
 * @property {number} sniffed Different cells so far.
 * @property {boolean} news Whether this is the first bump into this wall, or the first sniff of this cell.
 */
/** @typedef {Step & Standing} TrekStep */

/** @type {Readonly<Record<string, Act | undefined>>} */
const ACTS = {
  'MOVE OK': 'move',
  'MOVE WALL': 'bump',
  'SNIFF NO': 'sniff',
  'SNIFF YES': 'smell',
  'FOUND ': 'found',
  'NONE ': 'none',
};

// What is known of a cell is a bit set: the four walls' bits, and these two.
const VISITED = 16;
const SNIFFED = 32;

/**
 * @param {MouseScene} scene
 * @param {string[]} lines
 * @returns {TrekStep[]}
 */
export function readTrek({rows, cols, start}, lines) {
  const known = new Uint8Array(rows * cols);
  /** @type {(cell: number, fact: number) => boolean} */
  const learn = (cell, fact) => known[cell] !== (known[cell] |= fact);
  const cell = start[0] * cols + start[1];
  learn(cell, VISITED);
  /** @type {TrekStep[]} */
  const steps = [{from: 0, to: 0, act: 'start', cell, heading: 0, moves: 0, visited: 1, sniffed: 0, news: false}];
  lines.forEach((line, from) => {
    const [verb, letter] = saidBy('>', line)?.toUpperCase().split(/\s+/) ?? [];
    if (!verb) return;
    const reply = saidBy('<', lines[from + 1]);
    const act = ACTS[`${verb} ${reply ?? ''}`] ?? 'refused';
    const step = {...steps[steps.length - 1], from, to: reply ? from + 1 : from, act, news: false};
    if (act === 'move' || act === 'bump') {
      step.heading = HEADINGS.findIndex((heading) => heading.letter === letter[0]);
      step.moves++;
    }
    if (act === 'move') step.cell += HEADINGS[step.heading].dy * cols + HEADINGS[step.heading].dx;
    if (act === 'bump') step.news = learn(step.cell, 1 << step.heading);
    if (act === 'sniff' || act === 'smell') {
      step.news = learn(step.cell, SNIFFED);
      step.sniffed += Number(step.news);
    }
    step.visited += Number(learn(step.cell, VISITED));
    steps.push(step);
  });
  return steps;
}

/**
 * @param {MouseScene} scene
 * @param {number} cell
 * @returns {number} The bits of the cell's walls.
 */
export function wallsOf({walls, cols}, cell) {
  return parseInt(walls[Math.floor(cell / cols)][cell % cols], 16);
}
