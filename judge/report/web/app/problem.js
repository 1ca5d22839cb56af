// One problem: its statement, the ways to try and to submit a program, and the reader's own grade and tries.
import {h} from '../report/dom.js';
import {dotted, duration, memory, points} from '../report/format.js';
import {call, path, queryText} from './api.js';
import {HOW_TO_SEND, assignmentCard, assignmentsOn} from './assignment.js';
import {Editor} from './editor.js';
import {deadlineLine, standing} from './home.js';
import {practiceCard} from './practice.js';
import {statementView} from './statement.js';
import {outcome, submissionLink, submissionTable} from './submissions.js';
import {DropZone, byteSize} from './upload.js';
import {Outlet, card, field, form, hint, select, textOf, warning} from './widgets.js';

/** @import {OwnGrade, OwnGrades, Page, ProblemDetail, Upload, Visit} from './types.js' */

/**
 * @param {Upload & {language: string, key: string}} upload
 * @param {Visit} visit
 */
async function submit({filename, body, language, key}, {me, subject: problem, signal}) {
  if (body.size > me.max_upload_bytes) {
    throw new Error(`This upload is ${byteSize(body.size)}, and the limit is ${byteSize(me.max_upload_bytes)}. ` +
      'Leave out data and built programs.');
  }
  const {id} = await call('POST', 'submissions', {
    query: {problem, filename, language}, body, headers: {'Idempotency-Key': `${key}-${language}`},
  });
  if (!signal.aborted) location.hash = path`#/submissions/${id}`;
}

/** @param {OwnGrade[]} assignments */
function requiredFiles(assignments) {
  const names = [...new Set(assignments.flatMap(({missing_files: missing}) => missing))];
  return names.length > 0 && warning('Also required: ', h('strong', {}, names.join(', ')), `. ${HOW_TO_SEND}`);
}

/**
 * @param {ProblemDetail} problem
 * @param {DropZone} zone
 * @param {OwnGrade[]} assignments
 * @param {Visit} visit
 */
function submitCard(problem, zone, assignments, visit) {
  /** @param {FormData} values */
  const work = async (values) =>
    submit({...await zone.upload(), language: textOf(values, 'language'), key: zone.key}, visit);
  /** @type {[string, string][]} */
  const languages = problem.languages.map(({id, name}) => [id, name]);
  return card('Submit', visit.staff && problem.deadlines.map(deadlineLine), requiredFiles(assignments), zone.element,
    form({submit: 'Submit', doing: 'Sending…', work},
      field('Language', select('language', [['', 'Detect'], ...languages]))));
}

/**
 * @param {ProblemDetail} problem
 * @param {Editor} editor
 */
function downloads({name, attachments, statement_file: file}, editor) {
  const outlet = new Outlet();
  const handout = () => path`problems/${name}/handout` + queryText({language: editor.language});
  return card('Downloads', h('div', {class: 'row'},
    outlet.download('Handout', handout, `${name}-handout.tar.gz`),
    attachments.length > 0 && outlet.download('Starter files', path`problems/${name}/attachments`, `${name}.tar.gz`),
    file && outlet.download(file, path`problems/${name}/statement`, file)), outlet.element);
}

/** @type {Page} */
export async function problemPage(visit) {
  const {me, staff, subject: name, signal} = visit;
  /** @type {[ProblemDetail, OwnGrades | false, HTMLElement]} */
  const [problem, grades, tries] = await Promise.all([
    call('GET', path`problems/${name}`, {signal}),
    !staff && call('GET', 'me/grades', {signal}),
    submissionTable('Latest submissions', {problem: name, user: staff ? me.name : '', limit: 5}, signal, [
      ['No.', submissionLink],
      ['Verdict', outcome],
      ['Score', ({score, max_score: most}) => points(score, most), 'number'],
    ]),
  ]);
  const assignments = grades ? assignmentsOn(grades, name) : [];
  const zone = new DropZone('Drop a file, a folder or an archive', signal, {withoutLitter: true});
  const editor = new Editor(problem, me.name);
  const outlet = new Outlet();
  const send = outlet.button('Submit this code', 'Sending…', () => submit(editor.upload(), visit));
  const limits = dotted(problem.interactive && 'Interactive',
    problem.time_limit_ms !== null && `${duration(problem.time_limit_ms)} a test`, memory(problem.memory_limit_kib));
  return {
    title: problem.title,
    beside: h('div', {class: 'row'}, hint(limits), standing(problem)),
    body: [
      h('div', {class: 'columns'},
        h('aside', {}, assignments.map((one) => assignmentCard(one)), submitCard(problem, zone, assignments, visit),
          tries, downloads(problem, editor)),
        await statementView(problem)),
      card('Editor', editor.element, requiredFiles(assignments), h('div', {class: 'row'}, send), outlet.element),
      practiceCard(problem, editor, zone),
    ],
    shown: () => editor.start(),
  };
}
