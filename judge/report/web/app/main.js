// The daemon's pages. The address after # names one: #/submissions/7. A page is a function that fetches what it
// needs and gives back a view, so a reload, a bookmark and the back button all work.
import {fill, h} from '../report/dom.js';
import {themeButton} from '../report/theme.js';
import {ApiError, call, forgetToken, storeToken, storedToken} from './api.js';
import {coursePage} from './course.js';
import {packsPage} from './packs.js';
import {peoplePage} from './people.js';
import {problemListPage, problemPage} from './problems.js';
import {rejudgeListPage, rejudgePage} from './rejudges.js';
import {scoreboardPage} from './scoreboard.js';
import {isToken, signInView} from './sign-in.js';
import {similarityPage} from './similarity.js';
import {submissionPage} from './submission.js';
import {submissionListPage} from './submissions.js';
import {failure, hint} from './widgets.js';

/** @import {Me, Page, View} from './types.js' */

/** @type {{name: string, label: string, page: Page, itemPage?: Page, staff?: boolean}[]} */
const SECTIONS = [
  {name: 'problems', label: 'Problems', page: problemListPage, itemPage: problemPage},
  {name: 'submissions', label: 'Submissions', page: submissionListPage, itemPage: submissionPage},
  {name: 'scoreboard', label: 'Scoreboard', page: scoreboardPage},
  {name: 'packs', label: 'Packs', page: packsPage, staff: true},
  {name: 'people', label: 'People', page: peoplePage, staff: true},
  {name: 'course', label: 'Course', page: coursePage, staff: true},
  {name: 'rejudges', label: 'Rejudges', page: rejudgeListPage, itemPage: rejudgePage, staff: true},
  {name: 'similarity', label: 'Similarity', page: similarityPage, staff: true},
];

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Me} me */
const sectionsFor = (me) => SECTIONS.filter(({staff}) => !staff || me.role === 'instructor');

/** Takes the token out of a sign-in link, and out of the browser's history. */
function takeTokenFromAddress() {
  const token = location.hash.match(/^#token=(.*)/)?.[1];
  if (token === undefined) return;
  if (isToken(token)) storeToken(token, true);
  history.replaceState(null, '', '#/problems');
}

class App {
  #visit = new AbortController();
  #theme = themeButton();

  async navigate() {
    this.#visit.abort();
    this.#visit = new AbortController();
    const {signal} = this.#visit;
    part('main').ariaBusy = 'true';
    const view = await this.#load(signal).catch((error) => (signal.aborted ? undefined : this.#explain(error)));
    if (view && !signal.aborted) this.#show(view);
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async #load(signal) {
    takeTokenFromAddress();
    if (!storedToken()) return this.#signIn();
    const address = new URL(location.hash.replace(/^#\/*/, '/'), location.origin);
    const [, name, subject = ''] = address.pathname.split('/');
    /** @type {Me} */
    const me = await call('GET', 'me', {signal});
    const section = sectionsFor(me).find((candidate) => candidate.name === (name || 'problems'));
    this.#frame(me, section?.name);
    const page = subject ? section?.itemPage : section?.page;
    if (!page) return {title: 'No such page', body: hint('Choose one from the menu.')};
    return page({me, subject: decodeURIComponent(subject), query: address.searchParams, signal});
  }

  /**
   * @param {unknown} error
   * @returns {View}
   */
  #explain(error) {
    if (error instanceof ApiError && error.status === 401) {
      forgetToken();
      return this.#signIn('That token is not valid. If it has been revoked, ask your instructor for a new one.');
    }
    const again = h('p', {}, h('button', {onclick: () => this.navigate()}, 'Try again'));
    return {title: 'This page could not be shown', body: [failure(error), again]};
  }

  /** @param {string} [complaint] */
  #signIn(complaint) {
    fill(part('#menu'));
    fill(part('#account'), this.#theme);
    return signInView(() => this.navigate(), complaint);
  }

  /**
   * @param {Me} me
   * @param {string} [current]
   */
  #frame(me, current) {
    const onclick = () => {
      forgetToken();
      this.navigate();
    };
    fill(part('#menu'), sectionsFor(me).map(({name, label}) =>
      h('a', {href: `#/${name}`, 'aria-current': name === current && 'page'}, label)));
    fill(part('#account'),
      h('span', {class: 'muted'}, me.name), h('button', {class: 'quiet', onclick}, 'Sign out'), this.#theme);
    part('#menu').querySelector('[aria-current]')?.scrollIntoView({block: 'nearest', inline: 'center'});
  }

  /** @param {View} view */
  #show({title, beside, body}) {
    const heading = h('h1', {tabindex: -1}, title);
    document.title = `${title} · judge`;
    fill(part('main'), h('header', {class: 'row spread'}, heading, beside), body);
    part('main').ariaBusy = 'false';
    scrollTo(0, 0);
    // Screen readers announce the new page, and Tab goes on from its top.
    heading.focus({preventScroll: true});
  }
}

const app = new App();
addEventListener('hashchange', () => app.navigate());
// Clicking a link to the current page loads it again, as it would on any other site.
addEventListener('click', ({target}) => {
  if (target instanceof Element && target.closest('a')?.href === location.href) app.navigate();
});
app.navigate();
