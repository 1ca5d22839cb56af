// One submission: its verdicts as they arrive, and then the same view as a self-contained report's.
import {fill, h, set} from '../report/dom.js';
import {VERDICT_TITLES, counted, dotted} from '../report/format.js';
import {resultView} from '../report/result-view.js';
import {call, getPatiently, path} from './api.js';
import {assignmentCard, assignmentsOn} from './assignment.js';
import {releasedHandGrades} from './grading.js';
import {startRejudge} from './rejudges.js';
import {sourceView} from './source.js';
import {Outlet, card, failure, hint, link, when} from './widgets.js';

/** @import {Test} from '../report/types.js' */
/** @import {OwnGrades, Page, ProblemDetail, Progress, SubmissionDetail, Visit} from './types.js' */

const WAIT_SECONDS = 25;

class ProgressView {
  #status = h('h2', {class: 'working', role: 'status'});
  #bar = h('progress', {'aria-label': 'Tests judged'});
  #tests = h('div', {class: 'row arrivals'});
  element = card(undefined, this.#status, this.#bar, this.#tests);

  /** @param {string} text */
  say(text) {
    fill(this.#status, text);
  }

  /** @param {Progress} progress */
  show({stage, ahead, total, tests}) {
    this.say(dotted(stage.charAt(0).toUpperCase() + stage.slice(1),
      ahead > 0 && `${counted(ahead, 'submission')} ahead`,
      tests.length > 0 && `${tests.length} of ${counted(total, 'test')}`));
    set(this.#bar, {value: tests.length, max: total || 1});
    fill(this.#tests, tests.map(({name, verdict}) =>
      h('span', {class: 'chip', 'data-verdict': verdict, title: VERDICT_TITLES[verdict]},
        name.replace(/^secret\//, ''), verdict !== 'AC' && ` ${verdict}`)));
  }
}

/**
 * An upload without a program may well be meant so: it brings a required file.
 * @type {typeof resultView}
 */
function outcomeView(result, options) {
  if (result.reason !== 'unreadable_submission') return resultView(result, options);
  return h('div', {class: 'card'}, h('h2', {}, 'Stored, but not judged as a program'),
    h('p', {}, 'Its files count as required files, if the course has any. It uses no attempt.'),
    h('p', {class: 'notice warn message'}, result.message));
}

/**
 * Shows the progress until there is a result.
 * @param {SubmissionDetail} submission
 * @param {ProgressView} view
 * @param {AbortSignal} signal
 */
async function awaitResult(submission, view, signal) {
  let latest = submission;
  while (!latest.result) {
    if (latest.progress) view.show(latest.progress);
    latest = await getPatiently(path`submissions/${latest.id}`, {wait: WAIT_SECONDS, seen: latest.revision}, signal,
      () => view.say('The server is away. Your submission is safe; trying again'));
  }
  return latest.result;
}

/**
 * @param {SubmissionDetail} submission
 * @param {Visit} visit
 * @param {() => Promise<void>} onJudged
 */
async function verdicts(submission, {staff, signal}, onJudged) {
  /** @type {(test: Test) => Promise<Test>} */
  const rerun = (test) => call('POST', path`submissions/${submission.id}/replay`, {query: {test: test.name}, signal});
  /** @type {ProblemDetail | false} */
  const problem = staff && await call('GET', path`problems/${submission.problem}`, {signal});
  const options = problem && problem.interactive ? {rerun} : {};
  if (submission.result) return outcomeView(submission.result, options);
  const progress = new ProgressView();
  const holder = h('div', {}, progress.element);
  awaitResult(submission, progress, signal)
    .then((result) => fill(holder, outcomeView(result, options),
      h('p', {class: 'unseen', role: 'alert'}, VERDICT_TITLES[result.verdict])))
    .then(onJudged)
    .catch((error) => fill(holder, failure(error)));
  return holder;
}

/**
 * @param {SubmissionDetail} submission
 * @param {Visit} visit
 */
function filesCard({id, problem, filename}, {me}) {
  const outlet = new Outlet();
  return card(undefined,
    h('div', {class: 'row spread'},
      h('h2', {}, filename),
      h('div', {class: 'row'},
        outlet.button('Show the source', 'Loading…', () => sourceView(id)),
        outlet.download('Download', path`submissions/${id}/source`, filename),
        me.role === 'instructor' &&
        outlet.button('Rejudge', 'Starting…', () => startRejudge({problem, submission: id})))),
    outlet.element);
}

/**
 * A score is not yet a grade, so the grade stands above it.
 * @param {SubmissionDetail} submission
 * @param {Visit} visit
 */
async function gradeCards({id, problem, user}, {staff, signal}) {
  /** @type {OwnGrades | null} */
  const grades = await call('GET', staff ? path`users/${user}/grades` : 'me/grades', {signal}).catch(() => null);
  return (grades ? assignmentsOn(grades, problem) : []).map((one) => assignmentCard(one, one.name,
    one.submission !== null && one.submission !== id && hint('The submission on this page is not the one that counts.'),
    staff && one.written_points > 0 && link(path`grading/${id}?assignment=${one.name}`, 'Grade it by hand')));
}

/** @type {Page} */
export async function submissionPage(visit) {
  /** @type {SubmissionDetail} */
  const submission = await call('GET', path`submissions/${visit.subject}`, {signal: visit.signal});
  const {id, user, problem, submitted_at: time, pack_version: version} = submission;
  const grades = h('div', {class: 'stack'});
  const showGrades = async () => fill(grades, await gradeCards(submission, visit));
  const [byHand] = await Promise.all([!visit.staff && releasedHandGrades(id), showGrades()]);
  return {
    title: `Submission #${id}`,
    beside: hint(`${user} · `, link(path`problems/${problem}`, problem), ' · ', when(time),
      version && [' · pack ', h('code', {title: version}, version.slice(0, 8))]),
    body: [grades, await verdicts(submission, visit, showGrades), ...byHand || [], filesCard(submission, visit)],
  };
}
