// For staff: the class's grades, a course site's gradebook, and one student's grades with their adjustments.
import {fill, h} from '../report/dom.js';
import {counted, figure} from '../report/format.js';
import {call, path, request} from './api.js';
import {assignmentCard, lateDaysLine} from './assignment.js';
import {changesCard} from './changes.js';
import {
  Outlet, card, contentsOf, field, form, hint, link, numberInput, numberOf, saveAs, select, table, textOf, warning,
} from './widgets.js';

/** @import {Grades, OwnGrade, OwnGrades, Page} from './types.js' */
/** @import {Column} from './widgets.js' */

const ROWS = 100;

/**
 * Every assignment's grade, or all the columns of one.
 * @param {Grades} grades
 * @param {string} chosen
 * @returns {Column<string[]>[]}
 */
function gradeColumns({columns, assignments}, chosen) {
  /** @type {(heading: string, place: number, kind?: string) => Column<string[]>} */
  const column = (heading, place, kind = 'number') => [heading, (row) => row[place], kind];
  if (!chosen) return assignments.map((name, i) => column(name, 3 + 5 * i));
  const first = 3 + 5 * assignments.indexOf(chosen);
  const written = columns.indexOf(`${chosen} written`, 3 + 5 * assignments.length);
  return [
    column('Grade', first), column('Raw', first + 1), column('Penalty', first + 2),
    ...(written < 0 ? [] : [column('Written', written)]),
    ['Submission', (row) => row[first + 3] && link(path`submissions/${row[first + 3]}`, `#${row[first + 3]}`)],
    column('Note', first + 4, 'message'),
  ];
}

/**
 * Only some rows are shown at once, as a browser takes seconds to lay out a whole class.
 * @param {Grades} grades
 */
function gradesCard(grades) {
  const search = h('input', {name: 'search', type: 'search'});
  const chosen = select('assignment', [['', 'All'], ...grades.assignments]);
  const holder = h('div', {class: 'stack grades'});
  function show(most = ROWS) {
    const sought = search.value.trim().toLowerCase();
    const rows = grades.rows.filter((row) => row.slice(0, 3).join('\n').toLowerCase().includes(sought));
    fill(holder, table(rows.slice(0, most), [
      ['Student', ([id]) => link(path`grades/${id}`, id)], ['Name', (row) => row[1]],
      ['Section', (row) => row[2], 'optional'],
      ...gradeColumns(grades, chosen.value),
    ], 'There are no such students.'), rows.length > most && h('div', {class: 'row'},
      hint(`These are ${figure(most)} of ${figure(rows.length)}.`),
      h('button', {onclick: () => show(most + ROWS)}, 'Show more')));
  }
  for (const control of [search, chosen]) control.addEventListener('input', () => show());
  chosen.addEventListener('change', () => show());
  show();
  const outlet = new Outlet();
  return card(undefined,
    grades.unjudged > 0 && warning(`Still queued, so not counted: ${counted(grades.unjudged, 'submission')}.`),
    h('div', {class: 'row fields'}, field('Find a student', search), field('Assignment', chosen),
      outlet.download('Download grades.csv', 'grades.csv', 'grades.csv')), outlet.element, holder);
}

/** @param {string[]} assignments */
function gradebookCard(assignments) {
  /** @param {FormData} values */
  async function work(values) {
    const chosen = values.get('gradebook');
    const query = {assignment: textOf(values, 'only'), column: textOf(values, 'column'),
      encoding: textOf(values, 'encoding')};
    /** @type {{file: string, filled: string[], warnings: string[]}} */
    const {file, filled, warnings} = await call('POST', 'gradebook', {query, body: await contentsOf(chosen)});
    const bytes = Uint8Array.from(atob(file.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
    saveAs(`filled-${chosen instanceof File ? chosen.name : 'gradebook.csv'}`, new Blob([bytes]));
    return [h('p', {class: 'notice good'}, `Filled in: ${filled.join(', ')}. Import the file on your course site.`),
      ...warnings.map((text) => warning(text))];
  }
  return card('Fill in a gradebook', hint('An export from Canvas, Moodle or Blackboard. Only the grades in it change.'),
    form({submit: 'Fill in', doing: 'Filling in…', work},
      field('Export', h('input', {name: 'gradebook', type: 'file', required: true})),
      field('Fill in', select('only', [['', 'Every assignment'], ...assignments])),
      field('Its column', h('input', {name: 'column', placeholder: 'Found by name', size: 12})),
      field('Encoding', h('input', {name: 'encoding', placeholder: 'Usually none', size: 10}))));
}

/** @type {Page} */
export async function gradesPage({signal}) {
  /** @type {Grades} */
  const grades = await call('GET', 'grades', {signal});
  return {title: 'Grades', body: [gradebookCard(grades.assignments), gradesCard(grades)]};
}

/**
 * @param {string} student
 * @param {OwnGrade} assignment
 * @param {() => Promise<void>} reload
 */
function adjustments(student, {name, due, extended, overridden, out_of: most}, reload) {
  /** @type {(method: string, kind: string, json?: object) => Promise<void>} */
  async function send(method, kind, json) {
    await request(method, path`users/${student}/${kind}`, {query: {assignment: name}, json});
    await reload();
  }
  /** @param {FormData} values */
  function extend(values) {
    const until = textOf(values, 'until');
    return send('PUT', 'extension',
      {until: /^\d+(\.\d+)?$/.test(until) ? Number(until) : until, note: textOf(values, 'why')});
  }
  /** @param {FormData} values */
  async function override(values) {
    const grade = numberOf(values, 'grade');
    if ((grade ?? 0) > (most ?? Infinity) && !confirm(`That is more than the full grade of ${most}. Go on?`)) return;
    await send('PUT', 'override', {grade, note: textOf(values, 'note')});
  }
  const outlet = new Outlet();
  return h('details', {class: 'adjust'}, h('summary', {}, 'Extend or override'), h('div', {class: 'stack'},
    due && form({submit: 'Extend', doing: 'Saving…', work: extend},
      field('Days, or a time in the course’s zone', h('input', {name: 'until', required: true, placeholder: '2'})),
      field('Why, for staff', h('input', {name: 'why'}))),
    form({submit: 'Override', doing: 'Saving…', work: override},
      field('Grade', numberInput('grade')), field('Note, for the student', h('input', {name: 'note', required: true}))),
    h('div', {class: 'row'},
      extended && outlet.button('Take back the extension', 'Saving…', () => send('DELETE', 'extension')),
      overridden && outlet.button('Take back the override', 'Saving…', () => send('DELETE', 'override'))),
    outlet.element));
}

/** @type {Page} */
export async function studentGradesPage(visit) {
  const {me, subject: student, signal} = visit;
  const cards = h('div', {class: 'tiles'});
  const days = h('div');
  const changes = await changesCard(path`grades/${student}`, visit, student);
  async function show() {
    /** @type {OwnGrades} */
    const grades = await call('GET', path`users/${student}/grades`, {signal});
    const reload = async () => void await Promise.all([show(), changes.reload()]);
    fill(days, lateDaysLine(grades));
    fill(cards, grades.assignments.map((one) =>
      assignmentCard(one, one.name, grades.has_course && me.role === 'instructor' &&
      adjustments(student, one, reload))));
  }
  await show();
  return {
    title: `Grades of ${student}`,
    beside: h('div', {class: 'row'}, days, link(path`submissions?user=${student}`, 'Their submissions')),
    body: [cards, changes.element],
  };
}
