// The sliding puzzle's replay: the board beside its goal. A tile is coloured while it is in its goal place.
import {saidBy} from './dialogue.js';
import {fill, h, set, svg} from './dom.js';
import {figure} from './format.js';
import {boardAfter, readSlides} from './slides.js';

/** @import {Replay, TilesScene} from './types.js' */
/** @import {Puzzle} from './slides.js' */

const PITCH = 100;
const LARGEST_SIDE = 30;

class BoardView {
  #puzzle;
  /** By the tile's number. */
  #tiles;

  /**
   * @param {Puzzle} puzzle
   * @param {string} label
   */
  constructor(puzzle, label) {
    this.#puzzle = puzzle;
    this.#tiles = puzzle.goal.map((_, number) => svg('g', {class: 'tile'},
      svg('rect', {x: 4, y: 4, width: PITCH - 8, height: PITCH - 8, rx: 12}),
      svg('text', {x: PITCH / 2, y: PITCH / 2 + 13}, number)));
    const size = puzzle.side * PITCH + 12;
    this.element = svg('svg', {class: 'board', viewBox: `-6 -6 ${size} ${size}`, 'aria-label': label},
      svg('rect', {x: -6, y: -6, width: size, height: size, rx: 20}), this.#tiles.slice(1));
  }

  /**
   * @param {number[]} board
   * @param {number} [arrival] Where the tile that is leaving the blank's place is going.
   * @param {number} [share] How much of the way it has come.
   */
  draw(board, arrival, share = 1) {
    const {side, goal} = this.#puzzle;
    const blank = board.indexOf(0);
    board.forEach((number, place) => {
      const from = place === arrival ? blank : place;
      const x = (from % side) * (1 - share) + (place % side) * share;
      const y = Math.floor(from / side) * (1 - share) + Math.floor(place / side) * share;
      set(this.#tiles[number], {transform: `translate(${Math.round(x * PITCH)} ${Math.round(y * PITCH)})`});
      this.#tiles[number].classList.toggle('home', goal[place] === number && (from === place || share === 1));
    });
  }
}

/**
 * @param {TilesScene} scene
 * @param {string[]} lines
 * @returns {Replay | undefined} Nothing if the judge set no board, or one too large to read.
 */
export function tilesReplay(scene, lines) {
  const steps = readSlides(scene, lines);
  if (steps.length === 0 || steps.some(({puzzle}) => puzzle.side > LARGEST_SIDE)) return undefined;
  const starts = steps.flatMap(({puzzle}, step) => (puzzle === steps[step - 1]?.puzzle ? [] : [step]));
  const boards = figure(Number(saidBy('<', lines[0])));
  const table = h('div', {class: 'puzzle'});
  /** @type {{puzzle: Puzzle, view: BoardView} | undefined} */
  let shown;

  /** @param {Puzzle} puzzle */
  function setUp(puzzle) {
    const [view, goal] = [new BoardView(puzzle, 'The board'), new BoardView(puzzle, 'The goal')];
    goal.draw(puzzle.goal);
    fill(table, view.element, h('figure', {}, h('figcaption', {}, 'Goal'), goal.element));
    return {puzzle, view};
  }

  return {
    element: h('div', {class: 'stage'}, table),
    steps,
    pace: 3,
    chapters: starts.map((step, index) => ({label: `Board ${index + 1}`, step})),
    draw(step, phase) {
      const {puzzle, moves, slid} = steps[step];
      if (shown?.puzzle !== puzzle) shown = setUp(puzzle);
      shown.view.draw(boardAfter(puzzle, moves), slid ? puzzle.blanks[moves - 1] : undefined, 1 - (1 - phase) ** 3);
    },
    tell(step) {
      const {puzzle, moves, caption} = steps[step];
      return {caption, counters: [
        ['Board', `${starts.findLastIndex((start) => start <= step) + 1} / ${boards}`],
        ['Move', `${figure(moves)} / ${figure(puzzle.claimed)}`],
      ]};
    },
  };
}
