// One test: its verdict and feedback, then a replay, or else the drawing, the difference and the dialogue.
import {DialogueView} from './dialogue.js';
import {h} from './dom.js';
import {VERDICT_TITLES, badge, counted, dotted, duration, figure, hintNotice, memory} from './format.js';
import {framesReplay} from './frames.js';
import {mouseReplay} from './mouse.js';
import {Player} from './player.js';
import {riverReplay} from './river.js';
import {tilesReplay} from './tiles.js';

/** @import {Difference, Replay, Test} from './types.js' */

/**
 * @param {Test} test
 * @returns {Replay | undefined} Nothing unless the test has a scene and all of a dialogue that suits it.
 */
function replayOf({scene: drawn, dialogue, dialogue_omitted: omitted, verdict, reason}) {
  if (!drawn || !dialogue || omitted) return undefined;
  // A limit or a crash may outrank what the oracle made of the last line.
  const scene = drawn.fault?.reason === reason ? drawn : {...drawn, fault: undefined};
  switch (scene.kind) {
    case 'mouse': return mouseReplay(scene, dialogue);
    case 'river': return riverReplay(scene, dialogue, verdict !== 'AC');
    case 'tiles': return tilesReplay(scene, dialogue);
    case 'frames': return framesReplay(scene, dialogue, verdict !== 'AC');
    default: return undefined;
  }
}

/**
 * Both lines, with what lies between their common start and their common end marked.
 * @param {Difference} difference
 */
function differenceView({line, expected, got}) {
  const [ours, theirs] = [expected, got].map((text) => [...text.replace('\n', '↵')]);
  const shorter = Math.min(ours.length, theirs.length);
  let head = 0;
  while (head < shorter && ours[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < shorter && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  /** @type {(label: string, tone: string, letters: string[]) => Node[]} */
  const side = (label, tone, letters) => [
    h('span', {class: 'muted'}, label),
    h('pre', {class: tone},
      letters.length === 0 && h('i', {class: 'muted'}, 'nothing'),
      letters.slice(0, head).join(''),
      h('mark', {}, letters.slice(head, letters.length - tail).join('')),
      letters.slice(letters.length - tail).join('')),
  ];
  return h('div', {class: 'difference'},
    h('h3', {}, `First difference, on line ${figure(line)}`),
    side('Expected', 'good', ours), side('Got', 'bad', theirs));
}

/**
 * @param {string} title
 * @param {Node} body
 */
const section = (title, body) => h('details', {open: true}, h('summary', {}, title), body);

/**
 * With a space after the speaker's mark, and without the CR of a CRLF, which is forgiven.
 * @param {string} line
 */
const legible = (line) => (line === '---' ? line : `${line[0]} ${line.slice(1).replace(/\r$/, '')}`);

/** @param {Test} test */
function evidence(test) {
  const {dialogue_omitted: omitted = 0, drawing, difference} = test;
  const dialogue = test.dialogue?.map(legible);
  const replay = replayOf({...test, dialogue});
  const failure = test.verdict === 'AC' ? '' : test.message || VERDICT_TITLES[test.verdict];
  if (dialogue && replay) return [new Player(replay, dialogue, failure)];
  const title = omitted > 0 ? `Dialogue, after ${counted(omitted, 'earlier line')}` : 'Dialogue';
  const view = dialogue && new DialogueView(dialogue, omitted);
  if (test.verdict !== 'AC') view?.openAtEnd();
  return [
    test.input && section('Input', h('pre', {}, test.input)),
    test.output && section('Output', h('pre', {}, test.output)),
    difference && differenceView(difference),
    drawing && h('pre', {class: 'drawing'}, drawing),
    view && section(title, view.element),
  ];
}

/**
 * In an img element, an SVG picture can run no script and load nothing.
 * @param {string} title
 * @param {string[]} [urls]
 */
function pictures(title, urls = []) {
  const images = urls.filter((url) => url.startsWith('data:image/')).map((src) => h('img', {src, alt: title}));
  return images.length > 0 && section(title, h('div', {class: 'row pictures'}, images));
}

/** @param {Test} test */
function measurements(test) {
  return dotted(
    test.score !== undefined && `${counted(test.score, 'point')} from the validator`,
    test.wall_ms > 0 && dotted(`${duration(test.cpu_ms)} CPU`, memory(test.memory_kib)));
}

/**
 * @param {Test} test
 * @returns {Node[]}
 */
export function testView(test) {
  const withheld = test.secret && !test.message && test.wall_ms === 0;
  return [
    h('header', {class: 'row spread'},
      h('div', {class: 'row'},
        badge(test.verdict), h('h2', {}, test.name), test.reason && h('code', {class: 'muted'}, test.reason)),
      h('span', {class: 'muted'}, measurements(test))),
    withheld && h('p', {class: 'notice'}, 'This test is secret: only its verdict, its reason and any hint are shown.'),
    test.message && h('p', {class: 'notice message', 'data-verdict': test.verdict}, test.message),
    hintNotice(test.hint),
    test.verdict === 'AC' && test.marks !== undefined && h('p', {class: 'muted marks'},
      `This test earned ${figure(100 * test.marks)}% of its marks. Its group’s points follow from its tests’ marks.`),
    ...evidence(test),
    pictures('The validator’s picture', test.team_images),
    pictures('The validator’s picture for staff', test.judge_images),
    test.stderr && section('Standard error', h('pre', {}, test.stderr)),
    test.judge_message && section('The validator’s message for staff', h('pre', {}, test.judge_message)),
  ].filter((part) => part instanceof Node);
}
