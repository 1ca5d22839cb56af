// For instructors: import a roster, add users, and hand out or revoke tokens.
import {h} from '../report/dom.js';
import {counted} from '../report/format.js';
import {call, path, request, storeToken} from './api.js';
import {
  Outlet, card, contentsOf, field, findings, form, hint, link, pager, reloadable, saveAs, select, table, tag, textOf,
} from './widgets.js';

/** @import {List, Login, Page, User, Visit} from './types.js' */

const ROWS = 200;

/** @param {Login[]} logins */
function tokensView(logins) {
  return h('div', {class: 'notice warn tokens'},
    h('p', {}, 'Tokens are shown only this once. A token also signs in as a link: ',
      h('code', {}, `${location.origin}${location.pathname}#token=TOKEN`)),
    table(logins, [['User', ({name}) => name], ['Token', ({token}) => h('code', {class: 'token'}, token)]], ''));
}

/** @param {Visit} visit */
async function userList({me, query, signal}) {
  const outlet = new Outlet();
  /** @param {User} user */
  const renew = ({name, tokens}) => outlet.button('New token', 'Making a token…', async () => {
    if (tokens > 0 && !confirm(`The token that ${name} has now will stop working. Go on?`)) return null;
    /** @type {Login} */
    const login = await call('POST', path`users/${name}/tokens`);
    if (name === me.name) storeToken(login.token);
    await view.reload();
    return tokensView([login]);
  });
  /** @param {User} user */
  const revoke = ({name}) => outlet.button('Revoke', 'Revoking…', async () => {
    if (!confirm(`${name} will be unable to sign in until you make a new token. Go on?`)) return;
    await request('DELETE', path`users/${name}/tokens`);
    await view.reload();
  });
  const view = await reloadable('Users', async () => {
    /** @type {List<User>} */
    const {items, next} = await call('GET', 'users', {query: {limit: ROWS, after: query.get('after')}, signal});
    return [outlet.element, table(items, [
      ['User', ({name}) => link(path`submissions?user=${name}`, name)],
      ['Full name', ({full_name: name}) => name, 'optional'],
      ['Section', ({section}) => section, 'optional'],
      ['Role', ({role, tokens}) => [`${role} `, tokens === 0 && tag('Revoked', 'bad')]],
      ['Token', (user) => [user.tokens > 0 && user.name !== me.name && revoke(user), renew(user)], 'actions'],
    ], 'There are no more users.'), pager('people', query, next)];
  });
  return view;
}

/** @param {() => Promise<void>} reload */
function rosterCard(reload) {
  /** @param {FormData} values */
  async function work(values) {
    /** @type {{added: Login[], existing: number, csv: string, warnings: string[], teams: string[]}} */
    const answer = await call('POST', 'roster', {body: await contentsOf(values.get('roster'))});
    const {added, existing, csv} = answer;
    await reload();
    const onclick = () => saveAs('tokens.csv', new Blob([csv]));
    return [
      h('div', {class: 'row spread'},
        h('p', {}, `Added ${counted(added.length, 'student')}; ${existing} already here.`),
        added.length > 0 && h('button', {type: 'button', onclick}, 'Download the tokens')),
      ...findings(answer),
      added.length > 0 && tokensView(added),
    ];
  }
  return card('Import a roster', hint('A CSV file. Students who are here already keep their tokens.'),
    form({submit: 'Import', doing: 'Importing…', work},
      field('Roster', h('input', {name: 'roster', type: 'file', required: true}))));
}

/** @param {() => Promise<void>} reload */
function additionCard(reload) {
  /** @param {FormData} values */
  async function work(values) {
    const json = Object.fromEntries(['name', 'role', 'full_name'].map((name) => [name, textOf(values, name)]));
    const login = await call('POST', 'users', {json});
    await reload();
    return tokensView([login]);
  }
  return card('Add a user', hint('A worker’s token is for ', h('code', {}, 'judge worker'), ' on another machine.'),
    form({submit: 'Add', doing: 'Adding…', work},
      field('User name', h('input', {name: 'name', required: true, size: 8, autocapitalize: 'none'})),
      field('Full name', h('input', {name: 'full_name', size: 10})),
      field('Role', select('role', ['student', 'instructor', 'worker']))));
}

/** @type {Page} */
export async function peoplePage(visit) {
  const {element, reload} = await userList(visit);
  return {title: 'People', body: [h('div', {class: 'pair'}, rosterCard(reload), additionCard(reload)), element]};
}
