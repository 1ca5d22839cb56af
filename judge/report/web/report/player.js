// Plays any replay in step with its dialogue. The player keeps the position among the steps, and moves
// it smoothly towards a target. A replay only draws the position that it is given, so scrubbing and
// playing are the same thing.
import {DialogueView} from './dialogue.js';
import {fill, h, icon} from './dom.js';
import {figure, stats} from './format.js';
import {onThemeChange} from './theme.js';

/** @import {Replay} from './types.js' */

const SPEEDS = [0.5, 1, 2, 4, 16, 64, 256, 1024];
const WATCHABLE_SECONDS = 60;
const STILL = matchMedia('(prefers-reduced-motion: reduce)');
const ICONS = {
  start: 'M6 5v14M18 5l-8 7 8 7',
  back: 'M15 5l-7 7 7 7',
  play: 'M9 6v12l9-6z',
  pause: 'M7 6h2v12H7zM15 6h2v12h-2z',
  forward: 'M9 5l7 7-7 7',
  end: 'M18 5v14M6 5l8 7-8 7',
};
const KEYS = [['Space', 'play'], ['← →', 'step'], ['Shift', 'by ten'], ['Home End', 'jump'], ['− +', 'speed']];

/** @type {(label: string, path: string, onclick: () => void) => HTMLButtonElement} */
const control = (label, path, onclick) =>
  h('button', {class: 'quiet', 'aria-label': label, title: label, onclick}, icon(path));

/**
 * The slowest speed, from 1 up, at which the first chapter is soon over.
 * @param {Replay} replay
 */
function suitableSpeed({steps, chapters, pace}) {
  const seconds = (chapters.at(1)?.step ?? steps.length) / pace;
  return SPEEDS.find((speed) => speed >= 1 && seconds / speed <= WATCHABLE_SECONDS) ?? Math.max(...SPEEDS);
}

export class Player extends HTMLElement {
  #replay;
  #failure;
  #dialogue;
  #last;
  #position;
  #target;
  #playing = false;
  #tabbed = false;
  #told = -1;
  #frame = 0;
  #listening = new AbortController();

  #caption = h('p', {class: 'caption', 'aria-live': 'polite'});
  #counters = h('dl', {class: 'stats'});
  #clock = h('span', {class: 'number'});
  #play = h('button', {class: 'primary play', onclick: () => this.#toggle()});
  #scrubber = h('input', {type: 'range', 'aria-label': 'Step'});
  #speed = h('select', {'aria-label': 'Speed'}, SPEEDS.map((value) => h('option', {value}, `${value}×`)));
  #chapter = h('select', {'aria-label': 'Part'});

  /**
   * It opens on the last step, which is where the verdict was decided.
   * @param {Replay} replay
   * @param {string[]} lines
   * @param {string} failure Why the test failed, which is then the last step's caption; or empty.
   */
  constructor(replay, lines, failure) {
    super();
    this.#replay = replay;
    this.#failure = failure;
    this.#position = this.#target = this.#last = replay.steps.length - 1;
    this.#dialogue = new DialogueView(lines, 0, (line) => {
      const step = replay.steps.findIndex(({to}) => to >= line);
      this.#seek(step < 0 ? this.#last : step);
    });
    this.#scrubber.max = String(this.#last);
    this.#scrubber.addEventListener('input', () => this.#seek(this.#scrubber.valueAsNumber));
    this.#chapter.addEventListener('change', () => this.#seek(Number(this.#chapter.value)));
    this.#speed.value = String(suitableSpeed(replay));
    this.#clock.style.minWidth = `${2 * figure(this.#last).length + 2}ch`;
    fill(this.#chapter, replay.chapters.map(({label, step}) => h('option', {value: step}, label)));
  }

  connectedCallback() {
    Object.assign(this, {tabIndex: 0, role: 'group', ariaLabel: 'Replay'});
    this.#build();
    this.#setPlaying(false);
    this.#listening = new AbortController();
    const {signal} = this.#listening;
    document.addEventListener('keydown', (event) => this.#press(event), {signal});
    document.addEventListener('mousedown', () => {
      this.#tabbed = false;
    }, {signal});
    onThemeChange(() => this.#fit(), signal);
    addEventListener('resize', () => this.#fit(), {signal});
    this.#fit();
  }

  disconnectedCallback() {
    this.#listening.abort();
    cancelAnimationFrame(this.#frame);
  }

  #build() {
    fill(this,
      h('div', {class: 'row controls'},
        control('To the start', ICONS.start, () => this.#seek(0)),
        control('Step back', ICONS.back, () => this.#step(-1)),
        this.#play,
        control('Step forward', ICONS.forward, () => this.#step(1)),
        control('To the end', ICONS.end, () => this.#seek(this.#last)),
        this.#scrubber, this.#clock, this.#replay.chapters.length > 1 && this.#chapter, this.#speed),
      this.#replay.element,
      h('div', {class: 'script'}, this.#dialogue.element),
      h('div', {class: 'row spread'}, this.#caption, this.#counters),
      h('p', {class: 'row legend keys'}, KEYS.map(([key, use]) => h('span', {}, h('kbd', {}, key), use))));
  }

  #fit() {
    this.#replay.fit?.(this.#replay.element.clientWidth);
    this.#told = -1;
    this.#show();
  }

  /**
   * A control keeps its own keys only if it was reached with Tab. After a click they are still the player's.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const {target, key} = event;
    if (!(target instanceof Element) || event.ctrlKey || event.altKey || event.metaKey) return;
    if (key === 'Tab') this.#tabbed = true;
    const ours = target.matches('body, h1, .top *, .result *');
    const theirs = key === ' ' ? 'select, button, summary, [type=checkbox]' : 'select, pre, .dialogue';
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ' ': () => this.#toggle(),
      ArrowLeft: () => this.#step(-stride),
      ArrowRight: () => this.#step(stride),
      Home: () => this.#seek(0),
      End: () => this.#seek(this.#last),
      '-': () => this.#shiftSpeed(-1),
      '+': () => this.#shiftSpeed(1),
      '=': () => this.#shiftSpeed(1),
    };
    const action = actions[key];
    if (!action || !ours || (this.#tabbed && target.matches(theirs))) return;
    event.preventDefault();
    action();
  }

  /** @param {number} by */
  #shiftSpeed(by) {
    this.#speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed.selectedIndex + by));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#play.title = this.#play.ariaLabel = playing ? 'Pause' : 'Play';
    this.#caption.ariaLive = playing ? 'off' : 'polite';
    fill(this.#play, icon(playing ? ICONS.pause : ICONS.play));
  }

  #toggle() {
    if (this.#playing) {
      this.#seek(Math.ceil(this.#position));
      return;
    }
    if (this.#position === this.#last) {
      // After a fault, what is worth seeing again is the solution or board that led to it.
      this.#position = this.#failure ? this.#replay.chapters.at(-1)?.step ?? 0 : 0;
    }
    this.#setPlaying(true);
    this.#glideTo(this.#last);
  }

  /**
   * Stops, and shows a step at once.
   * @param {number} step
   */
  #seek(step) {
    cancelAnimationFrame(this.#frame);
    this.#setPlaying(false);
    this.#position = this.#target = Math.max(0, Math.min(this.#last, step));
    this.#show();
  }

  /** @param {number} by */
  #step(by) {
    const from = Math.ceil(this.#position);
    if (by !== 1 || from === this.#last) {
      this.#seek(from + by);
      return;
    }
    // A single step forward is animated. It starts just past the step before, so the counters change at once.
    this.#seek(from);
    this.#position += 1e-6;
    this.#glideTo(from + 1);
  }

  /** @param {number} target */
  #glideTo(target) {
    cancelAnimationFrame(this.#frame);
    this.#target = target;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const seconds = Math.min(now - before, 250) / 1000;
      before = now;
      const advance = seconds * this.#replay.pace * Number(this.#speed.value);
      this.#position = Math.min(this.#target, this.#position + advance);
      this.#show();
      if (this.#position < this.#target) this.#frame = requestAnimationFrame(tick);
      else this.#setPlaying(false);
    };
    tick();
  }

  #show() {
    const step = Math.ceil(this.#position);
    if (step !== this.#told) this.#tell(step);
    this.#replay.draw(step, STILL.matches ? 1 : 1 - (step - this.#position));
  }

  /** @param {number} step */
  #tell(step) {
    this.#told = step;
    this.#dialogue.follow(this.#replay.steps[step]);
    const {caption, counters} = this.#replay.tell(step);
    const failed = step === this.#last && this.#failure !== '';
    fill(this.#caption, failed ? this.#failure : caption);
    this.#caption.classList.toggle('bad', failed);
    this.classList.toggle('failed', failed);
    fill(this.#counters, stats(counters));
    fill(this.#clock, `${figure(step)} / ${figure(this.#last)}`);
    this.#scrubber.valueAsNumber = step;
    this.#chapter.selectedIndex = this.#replay.chapters.findLastIndex((chapter) => chapter.step <= step);
  }
}

customElements.define('judge-player', Player);
