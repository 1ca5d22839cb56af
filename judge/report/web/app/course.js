// For staff: the course's rules, as a form or as a course file, and the record of their changes.
import {fill, h} from '../report/dom.js';
import {call, request} from './api.js';
import {changesCard} from './changes.js';
import {courseForm} from './course-form.js';
import {problemNames} from './submissions.js';
import {DropZone} from './upload.js';
import {Outlet, card, findings, form, hint, link, saveAs, table, warning, when} from './widgets.js';

/** @import {Course, Page} from './types.js' */

/**
 * @param {Course} course
 * @param {(() => Promise<void>) | false} reload Called once it is removed; false if the reader may not remove it.
 */
function courseInForce({text, assignments, warnings, teams}, reload) {
  if (text === null) return [hint('Without a course file, a grade is the student’s best score on each problem.')];
  const outlet = new Outlet();
  const removal = reload && outlet.button('Remove', 'Removing…', async () => {
    if (!confirm('Its rules will no longer apply, and each problem that is not withdrawn opens. Go on?')) return;
    await request('DELETE', 'course');
    await reload();
  });
  return [
    table(assignments, [
      ['Assignment', ({name}) => name],
      ['Problem', ({problem}) => problem],
      ['Opens', ({opens}) => opens && when(opens)],
      ['Due', ({due}) => due && when(due)],
      ['Attempts', ({max_attempts: most}) => most, 'number'],
      ['Points', ({points}) => points, 'number'],
      ['By hand', ({written_points: points}) => points || null, 'number'],
    ], 'The course file names no assignments.'),
    ...findings({warnings, teams}),
    reload && hint('To give an extension or override a grade, choose the student under ', link('grades', 'Grades'),
      '.'),
    h('div', {class: 'row'},
      h('button', {onclick: () => saveAs('course.json', new Blob([text]))}, 'Download course.json'),
      outlet.download('Download with extensions and hand grades', 'course/export', 'course.tar.gz'), removal),
    outlet.element,
  ];
}

/** @type {Page} */
export async function coursePage(visit) {
  const {signal} = visit;
  const mayChange = visit.me.role === 'instructor';
  /** @type {[Course, string[], Awaited<ReturnType<typeof changesCard>>]} */
  const [stored, problems, changes] = await Promise.all([
    call('GET', 'course', {signal}), problemNames(signal), changesCard('course', visit)]);
  const [summary, rules] = [h('div', {class: 'stack in-force'}), h('div')];
  let {revision} = stored;

  /**
   * @param {Course} course
   * @param {boolean} withForm
   */
  function show(course, withForm = true) {
    revision = course.revision;
    fill(summary, courseInForce(course, mayChange && (async () => {
      show(await call('GET', 'course'));
      await changes.reload();
    })));
    if (withForm) fill(rules, courseForm(course.settings, problems, save));
  }

  /** @type {Parameters<typeof courseForm>[2]} */
  async function save(settings, names) {
    const query = {revision, names: JSON.stringify(names)};
    /** @type {Course} */
    const course = await call('PUT', 'course', {query, body: new Blob([JSON.stringify(settings, null, 2)])});
    show(course, false);
    await changes.reload();
    return [h('p', {class: 'notice good'}, 'Saved.'), ...course.warnings.map((text) => warning(text))];
  }

  const zone = new DropZone('Drop course.json, with any tables of points that it names', signal);
  async function work() {
    show(await call('PUT', 'course', {body: (await zone.upload()).body}));
    await changes.reload();
    return h('p', {class: 'notice good'}, 'Applied.');
  }

  show(stored);
  return {title: 'Course', body: [
    card('In force', summary),
    mayChange && card('Rules',
      hint('Times are in the course’s zone. Saving writes the course file anew, without any comments.'),
      rules),
    mayChange && card('Or upload a course file', zone.element, form({submit: 'Apply', doing: 'Applying…', work})),
    changes.element,
  ]};
}
