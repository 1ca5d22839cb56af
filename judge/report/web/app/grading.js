// Hand grading: what is left to grade, one submission's sheet, and what its students see once it is released.
import {h} from '../report/dom.js';
import {figure, points} from '../report/format.js';
import {call, path, request} from './api.js';
import {annotate, sourceView} from './source.js';
import {submissionLink} from './submissions.js';
import {
  Outlet, card, field, form, hint, link, numberInput, numberOf, reloadable, select, table, tag, textOf, warning, when,
} from './widgets.js';

/** @import {GradingProgress, HandGrade, LineComment, List, Page, Submission} from './types.js' */

/**
 * @param {string} assignment
 * @param {number} [after]
 */
async function goToNext(assignment, after) {
  const {submission, ungraded} = await call('POST', 'grading/next', {query: {assignment, after}});
  if (ungraded === 0) return hint('Nothing is left to grade.');
  if (submission === null) return hint('Others are grading all that is left.');
  if (submission === after) return hint('This is the only one left.');
  location.hash = path`#/grading/${submission}?assignment=${assignment}`;
  return null;
}

/** @type {Page} */
export async function gradingPage({me, signal}) {
  const outlet = new Outlet();
  /** @param {GradingProgress} progress */
  const release = ({assignment, released, ungraded}) => outlet.button(released ? 'Hold back' : 'Release', 'Saving…',
    async () => {
      if (!released && ungraded > 0 && !confirm(`${ungraded} are not graded yet. Release the others now?`)) return;
      await request(released ? 'DELETE' : 'PUT', 'course/release', {query: {assignment}});
      await view.reload();
    });
  const view = await reloadable(undefined, async () => {
    /** @type {List<GradingProgress>} */
    const {items} = await call('GET', 'grading', {signal});
    return [table(items, [
      ['Assignment', ({assignment}) => assignment],
      ['Graded', ({graded}) => figure(graded), 'number'],
      ['To grade', ({ungraded}) => figure(ungraded), 'number'],
      ['Not judged yet', ({unjudged}) => figure(unjudged), 'number'],
      ['For students', ({released}) => (released ? tag('Released', 'good') : tag('Held back', 'warn'))],
      ['Action', (one) => [outlet.button('Grade the next', 'Looking…', () => goToNext(one.assignment)),
        me.role === 'instructor' && release(one)], 'actions'],
    ], 'No assignment has points to give by hand. Give one a rubric on the Course page.'), outlet.element];
  });
  return {title: 'Hand grading', body: view.element};
}

/** What a grader has typed and not saved. It outlasts a look at another page, but not someone else's save. */
class Draft {
  #key;

  /**
   * @param {number} submission
   * @param {HandGrade} sheet It gets what was typed before.
   */
  constructor(submission, sheet) {
    this.#key = JSON.stringify(['judge-sheet', submission, sheet.assignment]);
    this.seen = sheet.graded_at ?? 'none';
    const {seen, entered} = JSON.parse(sessionStorage.getItem(this.#key) ?? '{}');
    this.restored = seen === this.seen;
    if (this.restored) Object.assign(sheet, entered);
  }

  /** @param {object} entered */
  keep(entered) {
    sessionStorage.setItem(this.#key, JSON.stringify({seen: this.seen, entered}));
  }

  /** @param {string | null | undefined} time */
  saved(time) {
    this.seen = time ?? this.seen;
    sessionStorage.removeItem(this.#key);
  }
}

/**
 * The source, with a way to comment on a line: by a click on it, or by its number.
 * @param {number} submission
 * @param {LineComment[]} earlier
 */
async function commentedSource(submission, earlier) {
  const files = await sourceView(submission);
  /** @type {Map<HTMLTextAreaElement, {file: string, line: number}>} */
  const boxes = new Map();
  /** @param {LineComment} comment */
  function add({file, line, text}) {
    const box = h('textarea', {rows: 2, 'aria-label': `Comment on line ${line} of ${file}`});
    box.value = text;
    boxes.set(box, {file, line});
    annotate(files, {file, line}, h('div', {class: 'comment'}, box));
    return box;
  }
  earlier.forEach(add);
  for (const section of files) {
    section.addEventListener('click', ({target}) => {
      const line = target instanceof HTMLElement && getSelection()?.isCollapsed ? Number(target.dataset.line) : 0;
      if (line) add({file: section.dataset.file ?? '', line, text: ''}).focus();
    });
  }
  /** @param {FormData} values */
  const work = async (values) =>
    add({file: textOf(values, 'file'), line: Number(values.get('line')), text: ''}).focus();
  const element = card('Source', hint('Click a line to comment on it. An empty comment is dropped.'),
    form({submit: 'Comment on it', doing: '', work},
      field('File', select('file', files.map((section) => section.dataset.file ?? ''))),
      field('Line', h('input', {name: 'line', type: 'number', min: 1, required: true}))), files);
  element.classList.add('commentable');
  const comments = () => [...boxes].map(([box, place]) => ({...place, text: box.value.trim()})).filter(({text}) =>
    text);
  return {element, comments};
}

/**
 * @param {HandGrade} sheet
 * @param {number} id
 * @param {Awaited<ReturnType<typeof commentedSource>>} source
 * @param {Draft} draft
 */
function rubricCard(sheet, id, source, draft) {
  const {assignment, rubric} = sheet;
  const outlet = new Outlet();
  const remark = h('textarea', {rows: 4});
  remark.value = sheet.comment;

  /** @param {FormData} values */
  const entered = (values) => ({
    points: Object.fromEntries(rubric.map(({name}, i) => [name, numberOf(values, `points-${i}`)])),
    comment: remark.value,
    comments: source.comments(),
  });

  /** @param {FormData} values */
  async function save(values) {
    /** @type {List<HandGrade>} */
    const {items} = await call('PUT', path`submissions/${id}/hand-grades`,
      {query: {assignment, seen: draft.seen}, json: entered(values)});
    const saved = items.find((one) => one.assignment === assignment);
    draft.saved(saved?.graded_at);
    return saved?.total === null
      ? warning('Saved, but it counts only once every criterion has its points.')
      : h('p', {class: 'notice good'}, `Saved: ${points(saved?.total, null)} in all.`);
  }

  /** @param {FormData} values */
  const work = async (values) => [await save(values), await goToNext(assignment, id)];
  const fields = form({submit: 'Save and go on', doing: 'Saving…', work},
    rubric.map(({name, points: most}, i) =>
      field(`${name}, of ${figure(most)}`, numberInput(`points-${i}`, sheet.points[name], most))),
    field('Comment', remark), outlet.button('Save', 'Saving…', () => save(new FormData(fields))));
  for (const part of [fields, source.element]) {
    part.addEventListener('input', () => draft.keep(entered(new FormData(fields))));
  }
  return card(assignment,
    draft.restored && warning('This is what you last typed here. It is not saved yet.'),
    sheet.graded_at && hint(`Saved by ${sheet.graded_by}, `, when(sheet.graded_at)),
    sheet.counted_on !== null && sheet.counted_on !== id && warning('These students have a hand grade on ',
      link(path`grading/${sheet.counted_on}?assignment=${assignment}`, `#${sheet.counted_on}`),
      '. This one replaces it.'),
    sheet.released && warning('This assignment is released, so students see a grade as soon as it is saved.'),
    fields, outlet.element);
}

/** @type {Page} */
export async function gradingSheetPage({subject, query, signal}) {
  /** @type {[Submission, List<HandGrade>]} */
  const [submission, {items}] = await Promise.all([
    call('GET', path`submissions/${subject}`, {signal}),
    call('GET', path`submissions/${subject}/hand-grades`, {signal})]);
  const sheet = items.find(({assignment}) => assignment === query.get('assignment'));
  if (!sheet) throw new Error('That assignment has no points to give by hand for this submission.');
  const {id, user, filename, score, max_score: most} = submission;
  const draft = new Draft(id, sheet);
  const source = await commentedSource(id, sheet.comments);
  const outlet = new Outlet();
  return {
    title: `Grading ${user}`,
    beside: h('div', {class: 'row'}, hint(submissionLink(submission), ` · scored ${points(score, most)} · `,
      link(path`submissions?user=${user}&problem=${submission.problem}`, 'their other uploads')),
    outlet.download('Download', path`submissions/${id}/source`, filename), outlet.element),
    body: h('div', {class: 'columns'}, h('aside', {}, rubricCard(sheet, id, source, draft)), source.element),
  };
}

/**
 * What students see of a submission's hand grades.
 * @param {number} id
 */
export async function releasedHandGrades(id) {
  /** @type {List<HandGrade>} */
  const {items} = await call('GET', path`submissions/${id}/hand-grades`);
  return Promise.all(items.map(async (sheet) => {
    const files = sheet.comments.length > 0 ? await sourceView(id) : [];
    for (const comment of sheet.comments) annotate(files, comment, h('div', {class: 'comment message'}, comment.text));
    return card(`${sheet.assignment}: ${points(sheet.total, null)} by hand`,
      sheet.counted_on !== id && warning('This hand grade does not count now.'),
      table(Object.entries(sheet.points), [
        ['Criterion', ([name]) => name],
        ['Points', ([name, earned]) => points(earned, sheet.rubric.find((one) => one.name === name)?.points), 'number'],
      ], ''), sheet.comment && h('p', {class: 'notice message'}, sheet.comment), files);
  }));
}
