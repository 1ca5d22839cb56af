// The maze, as a stack of canvases: the cells that the mouse has visited, the true walls, and the walls and
// sniffs that it has found. Going from one step to another paints only the difference, so a frame's cost does
// not grow with the length of the trek. Only the walls and sniffs are painted afresh, on going back.
import {fill, h} from './dom.js';
import {wallsOf} from './trek.js';

/** @import {MouseScene} from './types.js' */
/** @import {TrekStep} from './trek.js' */

const LARGEST_CELL = 64;
const SOLID = 15;
/** In CSS pixels: the room for a row's or a column's number. report.css leaves the margins for them. */
const NUMBER_ROOM = 26;

/** @param {string} name Its class, which gives it its colour. */
function layer(name) {
  return /** @type {CanvasRenderingContext2D} */ (h('canvas', {class: name}).getContext('2d'));
}

/**
 * Numbers from 1, as messages count. Where cells are small, only round ones are given.
 * @param {number} count
 * @param {number} side A cell's side, in CSS pixels.
 * @param {'top' | 'left'} along
 */
function numbers(count, side, along) {
  const every = [1, 2, 5, 10, 20, 50, 100].find((stride) => stride * side >= NUMBER_ROOM) ?? 200;
  return Array.from({length: Math.floor(count / every)}, (_, i) => {
    const number = h('span', {}, (i + 1) * every);
    number.style[along] = `${((i + 1) * every - 0.5) * side}px`;
    return number;
  });
}

export class MazeView {
  #rowNumbers = h('div', {class: 'numbers down'});
  #columnNumbers = h('div', {class: 'numbers across'});
  #floor = layer('floor');
  #truth = layer('truth');
  #sniffs = layer('sniffs');
  #found = layer('found');
  #scene;
  #steps;
  /** One pixel a cell, the more opaque the more often it was entered. */
  #heat;
  #visits;
  #shown = -1;
  /** A cell's side and a wall's thickness, in device pixels. */
  #side = 1;
  #wall = 1;

  /**
   * @param {MouseScene} scene
   * @param {TrekStep[]} steps
   */
  constructor(scene, steps) {
    this.#scene = scene;
    this.#steps = steps;
    this.#heat = new ImageData(scene.cols, scene.rows);
    this.#visits = new Uint32Array(scene.rows * scene.cols);
    Object.assign(this.#floor.canvas, {width: scene.cols, height: scene.rows});
    this.element = h('div', {class: 'maze', role: 'img', 'aria-label': `A maze of ${scene.rows} by ${scene.cols}`},
      [this.#floor, this.#truth, this.#sniffs, this.#found].map(({canvas}) => canvas),
      this.#rowNumbers, this.#columnNumbers);
  }

  /**
   * Takes as much of the room as its shape allows, and the present colours.
   * @param {number} width
   * @param {number} height
   * @returns {number} A cell's side, in CSS pixels.
   */
  fit(width, height) {
    const {rows, cols} = this.#scene;
    const room = Math.min((width - NUMBER_ROOM) / cols, height / rows, LARGEST_CELL);
    const exact = room * devicePixelRatio;
    this.#side = Math.max(2, Math.floor(exact));
    this.#wall = Math.max(1, Math.round(this.#side / 11));
    const side = exact < 4 ? room : this.#side / devicePixelRatio;
    Object.assign(this.element.style, {width: `${side * cols}px`, height: `${side * rows}px`});
    for (const context of [this.#truth, this.#sniffs, this.#found]) this.#resize(context, side / this.#side);
    fill(this.#rowNumbers, numbers(rows, side, 'top'));
    fill(this.#columnNumbers, numbers(cols, side, 'left'));
    this.#tintFloor();
    this.#paintTruth();
    this.#paintNews(0, this.#shown);
    return side;
  }

  /** @param {number} step */
  show(step) {
    if (step === this.#shown) return;
    for (let i = this.#shown + 1; i <= step; i++) this.#tread(i, 1);
    for (let i = this.#shown; i > step; i--) this.#tread(i, -1);
    this.#floor.putImageData(this.#heat, 0, 0);
    if (step < this.#shown) {
      for (const context of [this.#sniffs, this.#found]) {
        context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      }
    }
    this.#paintNews(step < this.#shown ? 0 : this.#shown + 1, step);
    this.#shown = step;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} scale CSS pixels for each of its own.
   */
  #resize(context, scale) {
    const {canvas} = context;
    canvas.width = this.#scene.cols * this.#side + this.#wall;
    canvas.height = this.#scene.rows * this.#side + this.#wall;
    const overhang = `${-Math.floor(this.#wall / 2) * scale}px`;
    Object.assign(canvas.style,
      {left: overhang, top: overhang, width: `${canvas.width * scale}px`, height: `${canvas.height * scale}px`});
    context.fillStyle = getComputedStyle(canvas).color;
  }

  #tintFloor() {
    const colour = getComputedStyle(this.#floor.canvas).color.match(/\d+/g)?.slice(0, 3).map(Number) ?? [];
    for (let at = 0; at < this.#heat.data.length; at += 4) this.#heat.data.set(colour, at);
    this.#floor.putImageData(this.#heat, 0, 0);
  }

  /**
   * @param {number} step
   * @param {1 | -1} by
   */
  #tread(step, by) {
    const {act, cell} = this.#steps[step];
    if (act !== 'move' && act !== 'start') return;
    const visits = this.#visits[cell] += by;
    this.#heat.data[4 * cell + 3] = visits && Math.min(150, 36 + 17 * Math.log2(visits));
  }

  #paintTruth() {
    const {rows, cols} = this.#scene;
    for (let cell = 0; cell < rows * cols; cell++) {
      const walls = wallsOf(this.#scene, cell);
      const [row, col] = [Math.floor(cell / cols), cell % cols];
      if (walls === SOLID && cell !== this.#steps[0].cell) {
        this.#truth.fillRect(col * this.#side, row * this.#side, this.#side, this.#side);
      }
      // A wall to the east or south is the next cell's to paint, if there is one.
      const own = walls & (1 | 8 | (col === cols - 1 ? 2 : 0) | (row === rows - 1 ? 4 : 0));
      for (let side = 0; side < 4; side++) if (own & (1 << side)) this.#paintWall(this.#truth, cell, side);
    }
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  #paintNews(first, last) {
    for (let i = first; i <= last; i++) {
      const {news, act, cell, heading} = this.#steps[i];
      if (!news) continue;
      if (act === 'bump') this.#paintWall(this.#found, cell, heading);
      else this.#paintSniff(cell);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} cell
   * @param {number} heading
   */
  #paintWall(context, cell, heading) {
    const x = (cell % this.#scene.cols + Number(heading === 1)) * this.#side;
    const y = (Math.floor(cell / this.#scene.cols) + Number(heading === 2)) * this.#side;
    const long = this.#side + this.#wall;
    if (heading % 2 === 0) context.fillRect(x, y, long, this.#wall);
    else context.fillRect(x, y, this.#wall, long);
  }

  /** @param {number} cell */
  #paintSniff(cell) {
    const x = (cell % this.#scene.cols + 0.5) * this.#side + this.#wall / 2;
    const y = (Math.floor(cell / this.#scene.cols) + 0.5) * this.#side + this.#wall / 2;
    const radius = Math.max(0.5, this.#side / 16);
    if (radius < 1) {
      this.#sniffs.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      return;
    }
    this.#sniffs.beginPath();
    this.#sniffs.arc(x, y, radius, 0, 2 * Math.PI);
    this.#sniffs.fill();
  }
}
