// For instructors: the course file with its deadlines, and the grades that follow from it.
import {h} from '../report/dom.js';
import {counted} from '../report/format.js';
import {call, request} from './api.js';
import {Outlet, contentsOf, field, form, hint, reloadable, saveAs, table, when} from './widgets.js';

/** @import {Course, Grades, Page} from './types.js' */
/** @import {Column} from './widgets.js' */

/** @param {AbortSignal} signal */
function gradesCard(signal) {
  const outlet = new Outlet();
  return reloadable('Grades', async () => {
    /** @type {Grades} */
    const {columns, rows, unjudged} = await call('GET', 'grades', {signal});
    /** @type {Column<string[]>[]} */
    const shown = columns.map((heading, i) => {
      const numeric = rows.every((row) => !Number.isNaN(Number(row[i])));
      return [heading, (row) => row[i], numeric ? 'number' : undefined];
    });
    return [
      unjudged > 0 &&
      h('p', {class: 'notice warn'}, `Still queued, so not counted: ${counted(unjudged, 'submission')}.`),
      h('div', {class: 'row'}, outlet.download('Download grades.csv', 'grades.csv', 'grades.csv')),
      outlet.element,
      table(rows, shown, 'There are no students yet.'),
    ];
  });
}

/**
 * @param {Course} course
 * @param {Node} removal
 */
function courseInForce({text, assignments}, removal) {
  if (text === null) return [hint('Without a course file, a grade is the student’s best score on each problem.')];
  return [
    table(assignments, [
      ['Assignment', ({name}) => name],
      ['Problem', ({problem}) => problem],
      ['Due', ({due}) => due && when(due)],
      ['Points', ({points}) => points, 'number'],
    ], 'The course file names no assignments.'),
    h('div', {class: 'row'},
      h('button', {onclick: () => saveAs('course.json', new Blob([text]))}, 'Download course.json'), removal),
  ];
}

/** @type {Page} */
export async function coursePage({signal}) {
  const reload = async () => {
    await Promise.all([course.reload(), grades.reload()]);
  };
  const outlet = new Outlet();
  const removal = outlet.button('Remove', 'Removing…', async () => {
    if (!confirm('Its deadlines and penalties will no longer apply. Go on?')) return;
    await request('DELETE', 'course');
    await reload();
  });
  /** @param {FormData} values */
  async function work(values) {
    await call('PUT', 'course', {body: await contentsOf(values.get('course'))});
    await reload();
  }
  const upload = form({submit: 'Apply', doing: 'Applying…', work},
    field('A new course file', h('input', {name: 'course', type: 'file', required: true})));
  const [course, grades] = await Promise.all([
    reloadable('Course file', async () =>
      [...courseInForce(await call('GET', 'course', {signal}), removal), outlet.element, upload]),
    gradesCard(signal),
  ]);
  return {title: 'Course', body: [course.element, grades.element]};
}
