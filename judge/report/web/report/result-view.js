// A whole result: the summary, the groups with a button for each test, and the chosen test.
import {fill, h, svg} from './dom.js';
import {VERDICT_TITLES, badge, dotted, duration, figure, hintNotice, memory, points} from './format.js';
import {testView} from './test-view.js';

/** @import {Flag, Group, Result, Test} from './types.js' */
/** @typedef {(test: Test) => Promise<Test>} Rerun Runs a test again, keeping its whole dialogue. */
/** @typedef {{rerun?: Rerun, first?: string}} Options `first` names the test to open on. */

/** @param {Result} result */
function scoreRing({score, max_score: most}) {
  const text = points(score, null);
  const share = most ? Math.max(0, score ?? 0) / most : 0;
  const circle = {cx: 50, cy: 50, r: 45, pathLength: 1, transform: 'rotate(-90 50 50)'};
  const label = score === null ? 'No score' : `Score ${points(score, most)}`;
  return svg('svg', {class: 'ring', viewBox: '0 0 100 100', role: 'img', 'aria-label': label},
    svg('circle', circle),
    svg('circle', {...circle, class: 'earned', 'stroke-dasharray': `${share} 1`}),
    svg('text', {class: 'score', x: 50, y: most ? 54 : 59, 'font-size': Math.min(28, 108 / text.length)}, text),
    most ? svg('text', {class: 'most', x: 50, y: 70}, `of ${figure(most)}`) : null);
}

/** @param {Result} result */
function summary(result) {
  const limits = result.time_limit_ms > 0 &&
    `limits ${duration(result.time_limit_ms)}, ${memory(result.memory_limit_kib)}`;
  return h('section', {class: 'card summary', 'data-verdict': result.verdict},
    scoreRing(result),
    h('div', {},
      h('h2', {}, result.reason === 'unchecked' ? 'Not checked' : VERDICT_TITLES[result.verdict]),
      result.message && h('p', {class: 'message'}, result.message),
      hintNotice(result.hint),
      h('p', {class: 'muted'}, dotted(result.problem, result.language, result.reason, limits))));
}

/** @param {Flag} flag */
function flagItem({rule, message, file, line, test}) {
  const place = dotted(line ? `${file}:${line}` : file, test);
  return h('li', {}, h('span', {class: 'verdict warn'}, rule), ' ', message, ' ',
    place && h('code', {class: 'muted'}, place));
}

/** @param {Result} result */
function remarks({verdict, compiler_output: output, notes, flags}) {
  /** @type {(title: string, open: boolean, body: Node) => Node} */
  const part = (title, open, body) => h('details', {open}, h('summary', {}, title), body);
  const parts = [
    output && part('Compiler output', verdict === 'CE', h('pre', {}, output)),
    flags.length > 0 && part('Flags, which change no score', true, h('ul', {}, flags.map(flagItem))),
    notes.length > 0 && part('Notes on the files', true, h('ul', {}, notes.map((note) => h('li', {}, note)))),
  ];
  return parts.some(Boolean) && h('section', {class: 'card remarks'}, parts);
}

/**
 * @param {Group} group
 * @param {HTMLElement[]} chips
 */
function groupView(group, chips) {
  const unrun = group.total - chips.length;
  return h('section', {class: 'group', 'data-verdict': group.verdict},
    h('header', {},
      h('h3', {}, group.name),
      group.max_score !== 0 && h('span', {class: 'number'}, points(group.score, group.max_score)),
      badge(group.verdict)),
    group.max_score ? h('progress', {value: group.score, max: group.max_score, 'aria-hidden': 'true'}) : null,
    h('div', {class: 'row'}, chips, unrun > 0 && h('span', {class: 'muted'}, `${unrun} not run`)));
}

/**
 * The innermost group that holds a test.
 * @param {Test} test
 * @param {Group[]} groups
 */
function groupOf(test, groups) {
  return groups.filter(({path}) => test.name.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length).at(0);
}

/**
 * The test that was asked for; else the failure, or the one that lost most marks; else the sample with most to watch.
 * @param {Result} result
 * @param {string} [wanted]
 */
function firstShown({tests, failed_test: failed, weakest_test: weakest}, wanted) {
  const named = [wanted, failed, weakest].flatMap((name) => tests.filter((test) => test.name === name));
  const replays = tests.filter((test) => test.scene && !test.secret)
    .sort((a, b) => (b.dialogue?.length ?? 0) - (a.dialogue?.length ?? 0));
  return named[0] ?? tests.find((test) => (test.marks ?? 1) < 1) ?? replays[0] ?? tests[0];
}

/**
 * An offer to fetch a secret test's scene and whole dialogue, which a stored result lacks.
 * @param {Test} test
 * @param {Rerun} rerun
 * @param {(whole: Test) => void} done
 */
function rerunOffer(test, rerun, done) {
  const status = h('span', {class: 'muted message', role: 'status'});
  const button = h('button', {}, 'Run again for a replay');
  button.addEventListener('click', () => {
    button.disabled = true;
    fill(status, 'Running…');
    rerun(test).then(done, (/** @type {Error} */ error) => {
      button.disabled = false;
      fill(status, error.message);
    });
  });
  return h('div', {class: 'row'}, button, status);
}

/**
 * @param {Result} result
 * @param {Options} options
 */
function testBrowser(result, {rerun, first}) {
  const detail = h('section', {class: 'card test'});
  const chips = result.tests.map((test) => {
    const group = groupOf(test, result.groups);
    const label = `${test.name}: ${VERDICT_TITLES[test.verdict]}`;
    const onclick = () => {
      show(test);
      detail.firstElementChild?.scrollIntoView({block: 'nearest'});
    };
    const attributes = {class: 'chip', 'data-verdict': test.verdict, 'aria-label': label, title: label, onclick};
    return {test, group, button: h('button', attributes, test.name.slice(group ? group.path.length + 1 : 0))};
  });
  /** @param {Test} chosen */
  function show(chosen) {
    for (const {test, button} of chips) button.ariaCurrent = String(test === chosen);
    const offer = rerun && chosen.secret && rerunOffer(chosen, rerun, (whole) => {
      if (offer && offer.isConnected) fill(detail, testView(whole));
    });
    const [heading, ...rest] = testView(chosen);
    fill(detail, heading, offer, rest);
  }
  /** @param {Group} [group] */
  const chipsOf = (group) => chips.filter((chip) => chip.group === group).map((chip) => chip.button);
  show(firstShown(result, first));
  const list = h('nav', {class: 'card groups', 'aria-label': 'Tests'},
    h('header', {class: 'row spread'}, h('h2', {}, 'Tests'),
      result.groups.some((group) => group.max_score !== 0) && h('span', {class: 'muted'}, 'points by group')),
    result.groups.map((group) => groupView(group, chipsOf(group))),
    chipsOf().length > 0 && h('div', {class: 'row'}, chipsOf()));
  return [list, detail];
}

/**
 * @param {Result} result
 * @param {Options} options
 */
export function resultView(result, options = {}) {
  return h('div', {class: 'result'},
    summary(result), result.tests.length > 0 && testBrowser(result, options), remarks(result));
}
