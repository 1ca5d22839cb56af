// The first page: a student's assignments with their grades, and the problems that are no assignment.
import {h} from '../report/dom.js';
import {counted, dotted, figure} from '../report/format.js';
import {call, path} from './api.js';
import {assignmentCard, lateDaysLine} from './assignment.js';
import {card, hint, link, tag, when} from './widgets.js';

/** @import {Deadline, List, OwnGrades, Page, Problem} from './types.js' */

/** @param {Deadline} deadline */
export function deadlineLine({assignment, opens, due, points: worth}) {
  const passed = due !== null && new Date(due) < new Date();
  return hint(h('strong', {}, assignment), worth !== null && ` · ${counted(worth, 'point')}`,
    opens !== null && new Date(opens) > new Date() && [' · opens ', when(opens)],
    due && [passed ? ' · was due ' : ' · due ', when(due)]);
}

/**
 * The best score is not shown for an assignment, where it may not be the grade.
 * @param {Problem} problem
 */
export function standing({open, solved, best_score: best, deadlines}) {
  if (!open) return tag('Withdrawn', 'warn');
  if (deadlines.length > 0) return null;
  if (solved) return tag(dotted('Solved', best !== null && figure(best)), 'good');
  return best !== null && tag(`Best ${figure(best)}`);
}

/** @param {Problem} problem */
function problemTile(problem) {
  return h('a', {class: 'card problem', href: path`#/problems/${problem.name}`},
    h('div', {class: 'row spread'}, h('code', {class: 'muted'}, problem.name), standing(problem)),
    h('h2', {}, problem.title),
    problem.deadlines.map(deadlineLine));
}

/** @type {Page} */
export async function homePage({me, staff, signal}) {
  /** @type {[List<Problem>, OwnGrades | false]} */
  const [{items}, grades] = await Promise.all([
    call('GET', 'problems', {signal}), !staff && call('GET', 'me/grades', {signal})]);
  if (grades && grades.has_course) {
    const cards = grades.assignments.map((one) => assignmentCard(one,
      items.some(({name}) => name === one.problem) ? link(path`problems/${one.problem}`, one.name) : one.name));
    const others = items.filter(({deadlines}) => deadlines.length === 0);
    return {title: 'Assignments', beside: lateDaysLine(grades), body: [
      cards.length > 0 ? h('div', {class: 'tiles'}, cards) : card(undefined, hint('No assignment is open yet.')),
      others.length > 0 && h('h2', {}, 'Problems that are not graded'),
      others.length > 0 && h('div', {class: 'tiles'}, others.map(problemTile)),
    ]};
  }
  if (items.length > 0) return {title: 'Problems', body: h('div', {class: 'tiles'}, items.map(problemTile))};
  const advice = me.role === 'instructor'
    ? hint('There are none yet. ', link('packs', 'Load the bundled packs, or one of your own'), '.')
    : hint('No problem is open yet.');
  return {title: 'Problems', body: card(undefined, advice)};
}
