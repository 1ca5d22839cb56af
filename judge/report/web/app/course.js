// For instructors: the course file with its deadlines, and the grades that follow from it.
import {h} from '../report/dom.js';
import {counted} from '../report/format.js';
import {call, request} from './api.js';
import {DropZone} from './upload.js';
import {Outlet, card, findings, form, hint, reloadable, saveAs, table, when} from './widgets.js';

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
function courseInForce({text, assignments, warnings, teams}, removal) {
  if (text === null) return [hint('Without a course file, a grade is the student’s best score on each problem.')];
  return [
    table(assignments, [
      ['Assignment', ({name}) => name],
      ['Problem', ({problem}) => problem],
      ['Due', ({due}) => due && when(due)],
      ['Points', ({points}) => points, 'number'],
    ], 'The course file names no assignments.'),
    ...findings({warnings, teams}),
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
  const zone = new DropZone('Drop course.json, with any tables of extensions or points that it names', signal);
  async function work() {
    await call('PUT', 'course', {body: (await zone.upload()).body});
    await reload();
  }
  const upload = card('Set the course file', zone.element, form({submit: 'Apply', doing: 'Applying…', work}));
  const [course, grades] = await Promise.all([
    reloadable('Course file', async () =>
      [...courseInForce(await call('GET', 'course', {signal}), removal), outlet.element]),
    gradesCard(signal),
  ]);
  return {title: 'Course', body: [h('div', {class: 'pair'}, course.element, upload), grades.element]};
}
