// Signing in, with a token or through the course's provider, and the account's own page.
import {h} from '../report/dom.js';
import {call, hasLastingToken, storeToken} from './api.js';
import {Outlet, card, checkbox, failure, field, form, hint, textOf} from './widgets.js';

/** @import {Login, Page, View} from './types.js' */

const PENDING_KEY = 'judge-sign-in';

/** @param {string} text */
const isToken = (text) => /^[!-~]+$/.test(text);

/** @param {boolean} lasting */
async function goToProvider(lasting) {
  const {url, state, verifier} = await call('POST', 'sign-in');
  sessionStorage.setItem(PENDING_KEY, JSON.stringify({state, verifier, lasting, page: location.hash}));
  location.assign(url);
}

/** @param {URLSearchParams} answer */
async function returnFromProvider(answer) {
  const {state, verifier, lasting, page} = JSON.parse(sessionStorage.getItem(PENDING_KEY) ?? '{}');
  sessionStorage.removeItem(PENDING_KEY);
  history.replaceState(null, '', location.pathname + (page || '#/problems'));
  if (state !== answer.get('state')) throw new Error('That sign-in was not started in this tab. Sign in again.');
  if (!answer.has('code')) {
    throw new Error(`The provider did not sign you in: ${answer.get('error_description') ?? answer.get('error')}`);
  }
  /** @type {Login} */
  const {token} = await call('POST', 'session', {json: {code: answer.get('code'), verifier}});
  storeToken(token, lasting);
}

/** Signs in with what the address holds, if anything, and takes that out of the address bar and the history. */
export async function signInFromAddress() {
  const answer = new URLSearchParams(location.search);
  if (answer.has('state')) return returnFromProvider(answer);
  const token = location.href.match(/[#/?&]token=([^&#]*)/)?.[1];
  if (token === undefined) return;
  history.replaceState(null, '', `${location.pathname}#/problems`);
  if (isToken(token)) storeToken(token, !hasLastingToken());
}

/**
 * @param {() => Promise<void>} proceed Called once a token is stored.
 * @param {unknown} [complaint]
 * @returns {Promise<View>}
 */
export async function signInView(proceed, complaint) {
  const {provider} = await call('GET', 'sign-in').catch(() => ({}));
  const lasting = checkbox('lasting', 'Stay signed in on this device');
  const isLasting = () => Boolean(lasting.querySelector('input')?.checked);

  /** @param {FormData} values */
  async function work(values) {
    const token = textOf(values, 'token');
    if (!isToken(token)) throw new Error('A token is one word, with no spaces or accents. Copy it again.');
    storeToken(token, isLasting());
    await proceed();
  }

  const input = h('input', {name: 'token', type: 'password', required: true, autocomplete: 'current-password'});
  const body = card(undefined,
    Boolean(complaint) && failure(complaint),
    provider && form({submit: 'Sign in with your school account', doing: 'Going there…',
      work: () => goToProvider(isLasting())}, lasting),
    hint(provider ? 'Or paste a token, if you have one.' : 'Paste the token that your instructor gave you.'),
    form({submit: 'Sign in', doing: 'Signing in…', work}, field('Token', input), !provider && lasting));
  body.classList.add('sign-in');
  return {title: 'Sign in', body};
}

/** @type {Page} */
export async function accountPage({me}) {
  const outlet = new Outlet();
  const make = outlet.button('Make a token', 'Making a token…', async () => {
    /** @type {Login} */
    const {token} = await call('POST', 'me/token');
    const server = `${location.origin}${location.pathname}`.replace(/\/$/, '');
    return h('div', {class: 'notice warn'},
      h('p', {}, 'It is shown only this once: ', h('code', {class: 'token'}, token)),
      h('pre', {}, `judge submit my-work/ --server ${server} --token ${token}`));
  });
  return {
    title: 'Your account',
    beside: hint([me.full_name, me.name, me.role].filter(Boolean).join(' · ')),
    body: card('A token for the command line',
      hint('It is for ', h('code', {}, 'judge submit'), ' and ', h('code', {}, 'judge init --server'),
        '. A new one replaces the last that you made here. Whoever has it can act as you.'),
      h('div', {class: 'row'}, make), outlet.element),
  };
}
