// The lines between judge and submission. Only the rows in view exist, so their number costs nothing.
import {fill, h} from './dom.js';

/** @import {Step} from './types.js' */

const ROW_HEIGHT = 22;
const ROWS_DRAWN = 48;
const LONGEST_ROW = 5000;
/** In CSS pixels, a little more than the truth. */
const LETTER_WIDTH = 7.8;
/** Browsers cap an element's height. Past this, a pixel of scrolling moves the rows by more than one. */
const TALLEST = 8e6;

/**
 * The words of a line, if `speaker` said it.
 * @param {'<' | '>'} speaker
 * @param {string | undefined} line
 */
export function saidBy(speaker, line) {
  return line?.startsWith(speaker) ? line.slice(1).trim() : undefined;
}

/**
 * As much of a line as a row holds. If the part to be marked lies beyond the view, what comes before it is cut.
 * @param {string} line
 * @param {number} columns How many characters are in view.
 * @param {[number, number]} [part]
 */
function excerpt(line, columns, [begin, end] = [0, 0]) {
  const speaker = '> '.length;
  const first = end > columns ? Math.min(begin, end - columns + speaker + 1) : 0;
  const last = Math.max(end, first + LONGEST_ROW);
  return [
    first > speaker && `${line.slice(0, speaker)}…`,
    line.slice(first > speaker ? first : 0, begin),
    end > begin && h('mark', {}, line.slice(begin, end)),
    line.slice(end, last),
    last < line.length && '…',
  ];
}

export class DialogueView {
  #rows = h('div', {class: 'rows'});
  #lines;
  #omitted;
  #height;
  /** @type {Step | undefined} */
  #now;
  #drawnAt = 0;

  /**
   * @param {string[]} lines
   * @param {number} omitted How many lines came before these.
   * @param {(line: number) => void} [pick] Called with the index of a line that is clicked.
   */
  constructor(lines, omitted, pick) {
    this.#lines = lines;
    this.#omitted = omitted;
    this.#height = Math.min(lines.length * ROW_HEIGHT, TALLEST);
    const spacer = h('div');
    spacer.style.height = `${this.#height}px`;
    const label = 'Dialogue: the judge’s lines start with <, the submission’s with >';
    this.element = h('div', {class: 'dialogue', tabindex: 0, role: 'group', 'aria-label': label},
      spacer, this.#rows);
    this.element.style.setProperty('--digits', String(String(omitted + lines.length).length));
    this.element.addEventListener('scroll', () => {
      if (this.element.scrollTop !== this.#drawnAt) this.#draw();
    });
    // Listen for mousedown, because during a replay a row is replaced before a whole click can land on it.
    this.#rows.addEventListener('mousedown', ({target}) => {
      const number = target instanceof Element && target.closest('.line')?.getAttribute('data-number');
      if (number) pick?.(Number(number) - omitted - 1);
    });
    this.#draw();
  }

  /**
   * Marks a step's lines, and brings them to the middle.
   * @param {Step} step
   */
  follow(step) {
    this.#now = step;
    const middle = ((step.from + step.to + 1) / 2) * ROW_HEIGHT;
    this.element.scrollTop = (middle - this.element.clientHeight / 2) / this.#stretch();
    this.element.scrollLeft = 0;
    this.#draw();
  }

  /** Scrolls to the last line as soon as the view has a size. */
  openAtEnd() {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      this.element.scrollTop = this.#height;
      this.#draw();
    });
    observer.observe(this.element);
  }

  /** Pixels of rows for each pixel scrolled. */
  #stretch() {
    const view = this.element.clientHeight;
    return this.#height < TALLEST ? 1 : (this.#lines.length * ROW_HEIGHT - view) / (TALLEST - view);
  }

  #draw() {
    this.#drawnAt = this.element.scrollTop;
    const offset = this.#drawnAt * this.#stretch();
    const first = Math.floor(offset / ROW_HEIGHT);
    this.#rows.style.top = `${this.#drawnAt - (offset % ROW_HEIGHT)}px`;
    const numbering = String(this.#omitted + this.#lines.length).length + 4;
    const columns = Math.floor(this.element.clientWidth / LETTER_WIDTH) - numbering;
    const shown = this.#lines.slice(first, first + ROWS_DRAWN);
    fill(this.#rows, shown.map((line, i) => this.#row(line, first + i, Math.max(8, columns))));
  }

  /**
   * @param {string} line
   * @param {number} index
   * @param {number} columns
   */
  #row(line, index, columns) {
    const part = index === this.#now?.from ? this.#now.part : undefined;
    const row = h('div', {class: 'line', 'data-number': this.#omitted + index + 1},
      h('span', {}, excerpt(line, columns, part)));
    row.classList.add(line.startsWith('>') ? 'submission' : 'judge');
    if (this.#now && index >= this.#now.from) row.classList.add(index > this.#now.to ? 'later' : 'now');
    return row;
  }
}
