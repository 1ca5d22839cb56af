// The record of who changed what in the course, and when.
import {call} from './api.js';
import {pager, reloadable, table, when} from './widgets.js';

/** @import {CourseChange, List, Visit} from './types.js' */

/**
 * @param {string} route Of the page that shows it.
 * @param {Visit} visit
 * @param {string} [student]
 */
export function changesCard(route, {query, signal}, student) {
  return reloadable('Changes', async () => {
    /** @type {List<CourseChange>} */
    const {items, next} = await call('GET', 'course/changes',
      {query: {student, after: query.get('after'), limit: 20}, signal});
    return [table(items, [
      ['When', ({made_at: time}) => when(time)],
      ['By', ({made_by: user}) => user],
      !student && ['For', (change) => change.student],
      ['Change', ({text}) => text, 'message'],
    ], 'There are none.'), pager(route, query, next)];
  });
}
