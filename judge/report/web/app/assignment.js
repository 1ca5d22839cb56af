// An assignment as one student has it: its rules, their grade, and how that came about.
import {h} from '../report/dom.js';
import {counted, dotted, figure, points} from '../report/format.js';
import {path} from './api.js';
import {hint, link, tag, when} from './widgets.js';

/** @import {Child} from '../report/dom.js' */
/** @import {OwnGrade, OwnGrades} from './types.js' */

export const HOW_TO_SEND =
  'Without it the grade is zero. Send it with your program; if it is not source code, it may also come alone.';

/** @param {OwnGrade} assignment */
export function gradeTag({grade, out_of: most, attempts}) {
  if (grade === null) return tag(attempts > 0 ? 'No grade yet' : 'Not submitted');
  const tone = (grade <= 0 && 'bad') || (most !== null && grade >= most ? 'good' : 'warn');
  return tag(`Grade ${points(grade, most)}`, tone);
}

/** @param {OwnGrade} assignment */
function arithmetic({raw, penalty, written, written_points: byHand, late_days: days}) {
  return raw !== null && dotted(`Program ${figure(raw)}`, Boolean(penalty) && `penalty ${figure(penalty ?? 0)}`,
    byHand > 0 && `by hand ${points(written, byHand)}`, Boolean(days) && counted(days ?? 0, 'late day'));
}

/**
 * @param {OwnGrade} assignment
 * @returns {Node[]}
 */
export function assignmentFacts(assignment) {
  const {due, extended, max_attempts: most, attempts_left: left, required_files: required, submission} = assignment;
  const last = due ? ' The last on time counts, or a late one that is worth more.' : ' The last counts.';
  const byHand = assignment.hand_graded;
  const missing = assignment.attempts > 0 && !assignment.overridden ? assignment.missing_files : [];
  /** @type {[string, Child][]} */
  const facts = [
    ['Due', due && [when(due), extended && ', with your extension']],
    ['Late work', assignment.late_rule],
    ['Attempts', [most === null ? 'No limit.' : `${left} of ${most} left.`,
      assignment.attempt === 'best' ? ' The best counts.' : last]],
    ['Required', required.join(', ')],
    ['Partners', assignment.partners.join(', ')],
    ['Counts', submission !== null && link(path`submissions/${submission}`, `Submission #${submission}`)],
    ['Points', arithmetic(assignment)],
    ['Feedback', byHand !== null && link(path`submissions/${byHand}`, 'The rubric and the comments')],
  ];
  return [
    missing.length > 0 && h('p', {class: 'notice bad', role: 'alert'},
      `No upload has ${missing.join(' or ')}. ${HOW_TO_SEND}`),
    h('dl', {class: 'facts'}, facts.filter(([, value]) => value)
      .flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)])),
    assignment.why.length > 0 && h('p', {class: 'why message'}, assignment.why.join(' ')),
  ].filter((part) => part instanceof Node);
}

/** @type {(assignment: OwnGrade, title?: Child, ...more: Child[]) => HTMLElement} */
export const assignmentCard = (assignment, title = assignment.name, ...more) => h('section', {class: 'card assignment'},
  h('div', {class: 'row spread'}, h('h2', {}, title), gradeTag(assignment)), assignmentFacts(assignment), ...more);

/** @param {OwnGrades} grades */
export function lateDaysLine({late_days: days}) {
  if (!days) return null;
  return hint(days.left === null
    ? `Late days: ${days.budget} for the term. How many are left is known once all late work is judged.`
    : `Late days: ${days.left} of ${days.budget} left.`);
}

/** @type {(grades: OwnGrades, problem: string) => OwnGrade[]} */
export const assignmentsOn = ({has_course: hasCourse, assignments}, problem) =>
  assignments.filter((assignment) => hasCourse && assignment.problem === problem);
