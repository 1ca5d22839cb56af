// Signing in: a token is the whole of a user's identity.
import {h} from '../report/dom.js';
import {storeToken} from './api.js';
import {card, failure, field, form, hint, textOf} from './widgets.js';

/** @import {View} from './types.js' */

/** @param {string} text */
export const isToken = (text) => /^[!-~]+$/.test(text);

/**
 * @param {() => Promise<void>} proceed Called once a token is stored.
 * @param {string} [complaint]
 * @returns {View}
 */
export function signInView(proceed, complaint) {
  /** @param {FormData} values */
  async function work(values) {
    const token = textOf(values, 'token');
    if (!isToken(token)) throw new Error('A token is one word, with no spaces or accents. Copy it again.');
    storeToken(token, values.has('lasting'));
    await proceed();
  }
  const body = card(undefined,
    hint('Paste the token that your instructor gave you.'),
    complaint && failure(complaint),
    form({submit: 'Sign in', doing: 'Signing in…', work},
      field('Token', h('input', {name: 'token', type: 'password', required: true, autocomplete: 'current-password'})),
      h('label', {class: 'check'}, h('input', {name: 'lasting', type: 'checkbox'}), 'Stay signed in on this device')));
  body.classList.add('sign-in');
  return {title: 'Sign in', body};
}
