// The mouse's replay: the maze, and over it the start, the cheese, the latest trail and the mouse itself.
import {h, set, svg} from './dom.js';
import {figure} from './format.js';
import {MazeView} from './maze.js';
import {cheese, mouse} from './sprites.js';
import {HEADINGS, readTrek} from './trek.js';

/** @import {MouseScene, Replay} from './types.js' */
/** @import {TrekStep} from './trek.js' */

const TRAIL_STEPS = 90;
/** In CSS pixels: in a large maze, the mouse and the cheese are drawn larger than a cell. */
const SMALLEST_SPRITE = 22;

/** @param {TrekStep} step */
function caption({act, heading}) {
  const {name} = HEADINGS[heading];
  return {
    start: 'The mouse wakes up, knowing nothing.',
    move: `Moves ${name}.`,
    bump: `Bumps into a wall to the ${name}.`,
    sniff: 'Sniffs: no cheese here.',
    smell: 'Sniffs: cheese!',
    found: 'Says that it has found the cheese.',
    none: 'Says that no cheese can be reached.',
    refused: 'The judge refused this line.',
  }[act];
}

/** Everything that moves, in SVG whose unit is a cell. */
class Actors {
  #mouse = mouse();
  #trail = svg('polyline', {class: 'trail'});
  #bump = svg('path', {class: 'bump'});
  #scent = svg('circle', {class: 'scent'});
  #blamed = svg('rect', {class: 'blamed'});
  #fault;
  #cheeses;
  #cols;
  #steps;
  #size = 1;

  /**
   * @param {MouseScene} scene
   * @param {TrekStep[]} steps
   */
  constructor(scene, steps) {
    this.#cols = scene.cols;
    this.#steps = steps;
    this.#fault = scene.fault;
    const smells = steps.flatMap(({act, news, cell}, step) => (act === 'smell' && news ? [[cell, step]] : []));
    this.#cheeses = scene.cheese.map(([y, x]) => ({
      x, y, sprite: cheese(), smelt: smells.find(([cell]) => cell === y * scene.cols + x)?.[1] ?? Infinity,
    }));
    this.element = svg('svg', {viewBox: `-.5 -.5 ${scene.cols} ${scene.rows}`},
      svg('circle', {class: 'start', cx: scene.start[1], cy: scene.start[0], r: 0.28}),
      this.#fault && this.#blamed,
      this.#trail, this.#cheeses.map(({sprite}) => sprite), this.#scent, this.#bump, this.#mouse);
  }

  /** @param {number} side A cell's side, in CSS pixels. */
  fit(side) {
    this.#size = Math.max(1, SMALLEST_SPRITE / side);
    this.element.classList.toggle('crowded', this.#size > 1.5);
    for (const line of [this.#trail, this.#bump]) set(line, {'stroke-width': 0.11 * this.#size});
    const [row, col] = this.#fault?.cell ?? [0, 0];
    const box = 0.88 * this.#size;
    set(this.#blamed, {x: col - box / 2, y: row - box / 2, width: box, height: box, 'stroke-width': 0.07 * this.#size});
    for (const {x, y, sprite} of this.#cheeses) {
      set(sprite, {transform: `translate(${x} ${y}) scale(${this.#size / 100})`});
    }
  }

  /**
   * @param {number} step
   * @param {number} phase
   */
  draw(step, phase) {
    const {act, cell, heading} = this.#steps[step];
    const {dx, dy} = HEADINGS[heading];
    const [cx, cy] = this.#place(cell);
    const ahead = act === 'move' ? phase - 1 : Number(act === 'bump') * 0.16 * Math.sin(Math.PI * phase);
    const here = [cx + dx * ahead, cy + dy * ahead];
    const behind = this.#steps.slice(Math.max(0, step - TRAIL_STEPS), step).map((old) => this.#place(old.cell));
    set(this.#mouse, {transform: `translate(${here}) rotate(${90 * heading}) scale(${this.#size / 96})`});
    set(this.#trail, {points: [...behind, here].join(' ')});
    set(this.#bump, {d: act === 'bump' && `M${cx + (dx - dy) / 2} ${cy + (dy - dx) / 2}l${dy} ${dx}`});
    set(this.#scent, {cx, cy, r: act === 'sniff' || act === 'smell' ? this.#size * (0.2 + 0.26 * phase) : 0});
    for (const {sprite, smelt} of this.#cheeses) sprite.classList.toggle('smelt', step >= smelt);
  }

  /** @param {number} cell */
  #place(cell) {
    return [cell % this.#cols, Math.floor(cell / this.#cols)];
  }
}

/** @param {HTMLElement} maze */
function legend(maze) {
  /** @type {(name: string, text: string) => Node} */
  const key = (name, text) => h('span', {}, h('i', {class: name}), text);
  const onchange = () => maze.classList.toggle('blind');
  return h('div', {class: 'row legend'},
    key('found', 'Walls found'), key('floor', 'Visited'), key('sniffs', 'Sniffed'),
    h('label', {}, h('input', {type: 'checkbox', checked: true, onchange}), h('i', {class: 'truth'}), 'True maze'));
}

/**
 * @param {MouseScene} scene
 * @param {string[]} lines
 * @returns {Replay}
 */
export function mouseReplay(scene, lines) {
  const steps = readTrek(scene, lines);
  const ofAll = scene.reachable ? ` / ${figure(scene.reachable)}` : '';
  const maze = new MazeView(scene, steps);
  const actors = new Actors(scene, steps);
  maze.element.append(actors.element);
  return {
    element: h('div', {class: 'stage'}, maze.element, legend(maze.element)),
    steps,
    pace: 6,
    chapters: [],
    fit: (width) => actors.fit(maze.fit(width - 8, Math.max(280, Math.min(560, innerHeight - 340)))),
    draw(step, phase) {
      maze.show(step);
      actors.draw(step, phase);
    },
    tell(step) {
      const now = steps[step];
      return {
        caption: caption(now),
        counters: [
          ['Moves', figure(now.moves)],
          ['Cells visited', figure(now.visited) + ofAll],
          ['Cells sniffed', figure(now.sniffed) + ofAll],
        ],
      };
    },
  };
}
