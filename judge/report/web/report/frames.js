// The replay of a pack's own oracle: the grids that it drew, each beside the lines that led to it.
import {fill, h, set} from './dom.js';
import {counted, figure} from './format.js';

/** @import {Frame, FramesScene, Grid, Replay, Step} from './types.js' */
/** @typedef {Step & Frame & {grid: Grid, colors: Record<string, string>}} FrameStep */

/** In CSS pixels. */
const LARGEST_CELL = 48;

class GridView {
  element = h('div', {class: 'grid', role: 'img'});
  /** @type {{element: HTMLElement, shows: string}[]} */
  #cells = [];
  #rows = 0;
  #columns = 0;
  /** The most characters in a cell so far. */
  #letters = 1;
  #width = 0;

  /** @param {number} width */
  fit(width) {
    this.#width = width;
    const shape = Math.max(1, 0.45 * this.#letters);
    const height = Math.max(280, Math.min(560, innerHeight - 340));
    const side = Math.min(LARGEST_CELL, width / shape / this.#columns, height / this.#rows);
    Object.assign(this.element.style, {gridTemplateColumns: `repeat(${this.#columns}, ${side * shape}px)`,
      gridAutoRows: `${side}px`, fontSize: `${0.55 * side}px`});
  }

  /**
   * Touches only the cells that change.
   * @param {FrameStep} frame
   */
  show({grid, colors, marks}) {
    const rows = grid.map((row) => [...row].map(String));
    this.#reshape(rows);
    const marked = new Set(marks?.map(String));
    this.#cells.forEach((cell, i) => {
      const place = [Math.floor(i / this.#columns), i % this.#columns];
      const text = rows[place[0]][place[1]] ?? '';
      const color = Object.hasOwn(colors, text) && colors[text];
      const mark = marked.has(`${place}`) && 'marked';
      const shows = `${color} ${mark} ${text}`;
      if (shows === cell.shows) return;
      cell.shows = shows;
      set(cell.element, {'data-color': color, class: mark});
      fill(cell.element, text);
    });
  }

  /** @param {string[][]} rows */
  #reshape(rows) {
    const columns = Math.max(0, ...rows.map((row) => row.length));
    const letters = Math.max(this.#letters, ...rows.flat().map((text) => text.length));
    if (rows.length === this.#rows && columns === this.#columns && letters === this.#letters) return;
    [this.#rows, this.#columns, this.#letters] = [rows.length, columns, letters];
    this.#cells = Array.from({length: rows.length * columns}, () => ({element: h('span'), shows: ''}));
    fill(this.element, this.#cells.map(({element}) => element));
    this.element.ariaLabel = `A grid of ${rows.length} by ${columns}`;
    this.fit(this.#width);
  }
}

/**
 * A frame's lines end where the submission next speaks. The frames are those of the last pass.
 * @param {FramesScene} scene
 * @param {string[]} lines
 * @param {boolean} failed
 * @returns {FrameStep[]}
 */
function readFrames({frames}, lines, failed) {
  const start = lines.lastIndexOf('---') + 1;
  const turns = lines.flatMap((line, at) => (at >= start && line.startsWith('>') ? [at] : []));
  /** @type {FrameStep} */
  let step = {from: start, to: start - 1, heard: 0, grid: [], colors: {}};
  const steps = frames.map((frame) => {
    const to = (turns[frame.heard] ?? lines.length) - 1;
    const from = to > step.to ? Math.max(step.to + 1, Math.min(to, turns[frame.heard - 1] ?? start)) : step.from;
    step = {...frame, from, to, grid: frame.grid ?? step.grid, colors: frame.colors ?? step.colors};
    return step;
  });
  return failed && step.to < lines.length - 1 ? [...steps, {...step, from: step.to + 1, to: lines.length - 1}] : steps;
}

/**
 * @param {FramesScene} scene
 * @param {string[]} lines
 * @param {boolean} failed
 * @returns {Replay}
 */
export function framesReplay(scene, lines, failed) {
  const steps = readFrames(scene, lines, failed);
  const view = new GridView();
  let shown = -1;
  return {
    element: h('div', {class: 'stage'}, view.element,
      scene.omitted > 0 && h('p', {class: 'legend'}, `This starts after ${counted(scene.omitted, 'frame')}.`)),
    steps,
    pace: 2,
    chapters: [],
    fit: (width) => view.fit(width - 8),
    draw(step) {
      if (step !== shown) view.show(steps[shown = step]);
    },
    tell: (step) => ({
      caption: steps[step].caption ?? '',
      counters: Object.entries(steps[step].counters ?? {})
        .map(([name, value]) => [name, Number.isInteger(value) ? figure(Number(value)) : String(value)]),
    }),
  };
}
