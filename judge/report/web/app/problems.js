// The list of problems, and one problem: its statement, the form that submits, and the reader's own tries.
import {h} from '../report/dom.js';
import {counted, dotted, duration, figure, memory, points} from '../report/format.js';
import {call, path} from './api.js';
import {outcome, submissionLink, submissionTable} from './submissions.js';
import {DropZone, byteSize} from './upload.js';
import {Outlet, card, field, form, hint, link, select, tag, textOf, when} from './widgets.js';

/** @import {Deadline, List, Page, Problem, ProblemDetail, Visit} from './types.js' */

/** @param {Deadline} deadline */
function deadlineLine({assignment, due, points: worth}) {
  const passed = due !== null && new Date(due) < new Date();
  return hint(h('strong', {}, assignment), worth !== null && ` · ${counted(worth, 'point')}`,
    due && [passed ? ' · was due ' : ' · due ', when(due)]);
}

/** @param {Problem} problem */
function standing({open, solved, best_score: best}) {
  if (!open) return tag('Withdrawn', 'warn');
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
export async function problemListPage({me, signal}) {
  /** @type {List<Problem>} */
  const {items} = await call('GET', 'problems', {signal});
  if (items.length > 0) return {title: 'Problems', body: h('div', {class: 'tiles'}, items.map(problemTile))};
  const advice = me.role === 'instructor'
    ? hint('There are none yet. ', link('packs', 'Load the bundled packs, or one of your own'), '.')
    : hint('No problem is open yet.');
  return {title: 'Problems', body: card(undefined, advice)};
}

/** @param {ProblemDetail} problem */
function statement({statement_html: markup, statement_file: file, samples}) {
  // The one place where markup is taken from the daemon, which renders it with raw HTML off.
  const {body} = new DOMParser().parseFromString(markup, 'text/html');
  body.querySelector(':scope > h1:first-child')?.remove();
  for (const table of body.querySelectorAll('table')) {
    table.replaceWith(h('div', {class: 'scroll'}, table.cloneNode(true)));
  }
  const absent = file ? `The statement is the file ${file}.` : 'This problem has no statement.';
  return h('article', {class: 'card statement'},
    markup.trim() ? [...body.childNodes] : hint(absent),
    samples.map(({name, input, answer}) => h('div', {class: 'pair'},
      h('div', {}, h('h3', {}, `Input of ${name}`), h('pre', {}, input)),
      h('div', {}, h('h3', {}, 'Answer'), h('pre', {}, answer)))));
}

/**
 * @param {ProblemDetail} problem
 * @param {Visit} visit
 */
function submitCard(problem, {me, signal}) {
  const zone = new DropZone('Drop a file, a folder or an archive', signal);
  /** @param {FormData} values */
  async function work(values) {
    const {filename, body} = await zone.upload();
    if (body.size > me.max_upload_bytes) {
      throw new Error(`This upload is ${byteSize(body.size)}, and the limit is ${byteSize(me.max_upload_bytes)}. ` +
        'Leave out data and built programs.');
    }
    const language = textOf(values, 'language');
    const {id} = await call('POST', 'submissions', {
      query: {problem: problem.name, filename, language}, body, headers: {'Idempotency-Key': `${zone.key}-${language}`},
    });
    if (!signal.aborted) location.hash = path`#/submissions/${id}`;
  }
  /** @type {[string, string][]} */
  const languages = problem.languages.map(({id, name}) => [id, name]);
  return card('Submit', problem.deadlines.map(deadlineLine), zone.element,
    form({submit: 'Submit', doing: 'Sending…', work},
      field('Language', select('language', [['', 'Detect'], ...languages]))));
}

/** @param {ProblemDetail} problem */
function downloads({name, attachments, statement_file: file}) {
  const outlet = new Outlet();
  const buttons = [
    attachments.length > 0 && outlet.download('Starter files', path`problems/${name}/attachments`, `${name}.tar.gz`),
    file && outlet.download(file, path`problems/${name}/statement`, file),
  ];
  return buttons.some(Boolean) && card('Downloads', h('div', {class: 'row'}, buttons), outlet.element);
}

/** @type {Page} */
export async function problemPage(visit) {
  const {me, subject: name, signal} = visit;
  /** @type {[ProblemDetail, HTMLElement]} */
  const [problem, tries] = await Promise.all([
    call('GET', path`problems/${name}`, {signal}),
    submissionTable('Your latest submissions', {problem: name, user: me.name, limit: 5}, signal, [
      ['No.', submissionLink],
      ['Verdict', outcome],
      ['Score', ({score, max_score: most}) => points(score, most), 'number'],
    ]),
  ]);
  const limits = dotted(problem.interactive && 'Interactive',
    problem.time_limit_ms !== null && `${duration(problem.time_limit_ms)} a test`, memory(problem.memory_limit_kib));
  return {
    title: problem.title,
    beside: h('div', {class: 'row'}, hint(limits), standing(problem)),
    body: h('div', {class: 'columns'},
      h('aside', {}, submitCard(problem, visit), tries, downloads(problem)), statement(problem)),
  };
}
