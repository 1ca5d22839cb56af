// The boards of a tiles dialogue and the moves made on each, as far as the oracle followed them.
import {saidBy} from './dialogue.js';

/** @import {Step, TilesScene} from './types.js' */

/**
 * @typedef {object} Puzzle
 * @property {number} side
 * @property {number[]} start Row by row, 0 for the blank.
 * @property {number[]} goal
 * @property {number[]} blanks The blank's place at the start and after each move.
 * @property {number} claimed How many moves the answer holds.
 */
/** @typedef {Step & {puzzle: Puzzle, moves: number, slid: boolean, caption: string}} Slide */

/** @type {Readonly<Record<string, {name: string, dx: number, dy: number} | undefined>>} */
const MOVES = {
  U: {name: 'up', dx: 0, dy: -1},
  D: {name: 'down', dx: 0, dy: 1},
  L: {name: 'left', dx: -1, dy: 0},
  R: {name: 'right', dx: 1, dy: 0},
};

/**
 * @param {Puzzle} puzzle
 * @param {number} moves
 */
export function boardAfter({start, blanks}, moves) {
  const board = [...start];
  for (let i = 0; i < moves; i++) board[blanks[i]] = board[blanks[i + 1]];
  board[blanks[moves]] = 0;
  return board;
}

/**
 * @param {string[]} lines
 * @param {number} at
 * @returns {Puzzle | undefined} The puzzle, if the judge sets one in the three lines from `at`.
 */
function puzzleAt(lines, at) {
  const [sides, start, goal] = [0, 1, 2].map((i) => saidBy('<', lines[at + i])?.split(/\s+/).map(Number) ?? []);
  const [side] = sides;
  if (sides.length !== 1 || start.length !== side ** 2 || goal.length !== side ** 2) return undefined;
  return {side, start, goal, blanks: [start.indexOf(0)], claimed: 0};
}

/**
 * How many of an answer's moves the oracle made, and what it found then.
 * @param {TilesScene} scene
 * @param {number} board Counted from 0.
 */
function rulingOn({answers, fault}, board) {
  if (answers === undefined) return {moves: Infinity, caption: 'The moves end here.'};
  if (board < answers) return {moves: Infinity, caption: 'Solved.'};
  return {moves: fault?.moves ?? 0, caption: 'The moves end here.', blamesMove: fault?.reason === 'illegal_move'};
}

/**
 * Appends the steps of an answer, and records its moves in the puzzle.
 * @param {Slide[]} steps
 * @param {Puzzle} puzzle
 * @param {string} answer The whole line of the dialogue.
 * @param {number} line Its index.
 * @param {ReturnType<typeof rulingOn>} ruling
 */
function readAnswer(steps, puzzle, answer, line, ruling) {
  const {side, blanks} = puzzle;
  /** @type {(caption: string, marks?: Partial<Slide>) => void} */
  const add = (caption, marks) => {
    steps.push({from: line, to: line, puzzle, moves: blanks.length - 1, slid: false, caption, ...marks});
  };
  const word = /^(>\s*MOVES\s*)\b([UDLR]*)\s*$/i.exec(answer);
  if (/^>\s*UNSOLVABLE\s*$/i.test(answer)) return add('The submission says that this board cannot be solved.');
  if (!word) return add('The judge refused this line.');
  /** @type {() => [number, number]} */
  const nextLetter = () => [word[1].length + blanks.length - 1, word[1].length + blanks.length];
  puzzle.claimed = word[2].length;
  const letters = word[2].slice(0, ruling.moves).toUpperCase();
  for (const {name, dx, dy} of [...letters].flatMap((letter) => MOVES[letter] ?? [])) {
    const blank = blanks[blanks.length - 1];
    const [x, y] = [blank % side + dx, Math.floor(blank / side) + dy];
    if (x < 0 || x >= side || y < 0 || y >= side) break; // nothing off the board can be drawn
    const part = nextLetter();
    blanks.push(y * side + x);
    add(`The blank goes ${name}.`, {part, slid: true});
  }
  return add(ruling.caption, {part: ruling.blamesMove ? nextLetter() : undefined});
}

/**
 * @param {TilesScene} scene
 * @param {string[]} lines
 * @returns {Slide[]}
 */
export function readSlides(scene, lines) {
  /** @type {Slide[]} */
  const steps = [];
  let boards = 0;
  lines.forEach((line, at) => {
    const puzzle = puzzleAt(lines, at);
    const current = steps.at(-1);
    if (puzzle) {
      boards++;
      steps.push({from: at, to: at + 2, puzzle, moves: 0, slid: false, caption: 'A new board.'});
    } else if (saidBy('>', line) && current) {
      readAnswer(steps, current.puzzle, line, at, rulingOn(scene, boards - 1));
    }
  });
  return steps;
}
