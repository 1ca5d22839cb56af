// For instructors: the pairs of submissions that are most alike, and any one pair side by side.
import {h} from '../report/dom.js';
import {counted, dotted} from '../report/format.js';
import {call, path} from './api.js';
import {sourceView} from './source.js';
import {problemNames, submissionLink} from './submissions.js';
import {Outlet, card, field, form, hint, select, table, textOf} from './widgets.js';

/** @import {Page, Pair, Similarity} from './types.js' */

/** @param {Pair['a']} side */
const author = ({user, submission: id}) => [`${user} `, submissionLink({id})];

/** @param {Pair} pair */
async function sideBySide(pair) {
  const sides = await Promise.all(/** @type {const} */ (['a', 'b']).map(async (side) => card(undefined,
    h('h2', {}, author(pair[side])),
    await sourceView(pair[side].submission, pair.matches.map((match) => match[side])))));
  return h('div', {class: 'pair'}, sides);
}

/** @type {Page} */
export async function similarityPage({signal}) {
  const comparison = new Outlet();
  /** @param {FormData} values */
  async function work(values) {
    const route = path`problems/${textOf(values, 'problem')}/similarity`;
    /** @type {Similarity} */
    const {compared, total, pairs, skipped} = await call('POST', route,
      {query: {limit: textOf(values, 'limit')}, signal});
    comparison.element.replaceChildren();
    const cut = total > pairs.length && ` These are the ${pairs.length} most alike of ${counted(total, 'pair')}.`;
    return [hint(`Compared ${counted(compared, 'submission')}.`, cut), table(pairs, [
      ['Similarity', ({similarity}) => h('div', {class: 'share'},
        h('strong', {}, `${Math.round(100 * similarity)}%`),
        h('progress', {value: similarity, 'aria-hidden': 'true'}))],
      ['One', ({a}) => author(a)],
      ['Other', ({b}) => author(b)],
      ['Source', (pair) => comparison.button('Compare', 'Loading…', () => sideBySide(pair)), 'actions'],
    ], 'No two are alike.'), skipped.length > 0 && h('details', {},
      h('summary', {}, `Left out: ${counted(skipped.length, 'file')}`),
      skipped.map(({user, file, reason}) => hint(dotted(user, file, reason))))];
  }
  const check = card(undefined,
    hint('Compares each student’s latest program with the others’. A high figure is a reason to look, not proof.'),
    form({submit: 'Check', doing: 'Comparing…', work},
      field('Problem', select('problem', await problemNames(signal))),
      field('Pairs to show', select('limit', ['50', '200', '500']))));
  return {title: 'Similarity', body: [check, comparison.element]};
}
