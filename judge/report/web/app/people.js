// For instructors: import a roster, add users, and hand out or revoke tokens.
import {h} from '../report/dom.js';
import {counted, figure} from '../report/format.js';
import {call, path, queryText, request, storeToken} from './api.js';
import {
  Outlet, card, checkbox, contentsOf, field, findings, form, hint, link, pager, reloadable, saveAs, select, table, tag,
  textOf,
} from './widgets.js';

/** @import {List, Login, Page, RosterPlan, User, Visit} from './types.js' */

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
  /** @param {User} user */
  const remove = ({name}) => outlet.button('Remove', 'Removing…', async () => {
    if (!confirm(`${name} will leave the course and its grades. Their work is kept. Go on?`)) return;
    await request('DELETE', path`users/${name}`);
    await view.reload();
  });
  /** @param {FormData} values */
  async function work(values) {
    location.hash = `#/people${queryText({search: textOf(values, 'search')})}`;
  }
  const search = form({submit: 'Find', doing: '', work},
    field('Name', h('input', {name: 'search', type: 'search', value: query.get('search') ?? ''})));
  const view = await reloadable('Users', async () => {
    /** @type {List<User>} */
    const {items, next} = await call('GET', 'users', {query: {...Object.fromEntries(query), limit: ROWS}, signal});
    return [search, outlet.element, table(items, [
      ['User', ({name}) => link(path`grades/${name}`, name)],
      ['Full name', ({full_name: name}) => name, 'optional'],
      ['Section', ({section}) => section, 'optional'],
      ['Team', ({team}) => team, 'optional'],
      ['Role', ({role, locked}) => [`${role} `, locked && tag('Revoked', 'bad')]],
      ['Change', (user) => (user.name === me.name
        ? renew(user)
        : [!user.locked && revoke(user), renew(user),
            remove(user)]),
      'actions'],
    ], 'There are no more users.'), pager('people', query, next)];
  });
  return view;
}

/** @param {RosterPlan} plan */
function planView({added, existing, changes, absent, ...found}) {
  /** @type {(title: string, count: number, body: Node) => Node | false} */
  const part = (title, count, body) =>
    count > 0 && h('details', {open: count <= 20}, h('summary', {}, `${title}: ${figure(count)}`), body);
  return [
    h('p', {}, `This would add ${counted(added.length, 'student')}; ${existing} already here.`),
    part('New', added.length, table(added, [['User', ({name}) => name], ['Full name', ({full_name: name}) => name]],
      '')),
    part('Changed', changes.length,
      table(changes, [['User', ({student}) => student], ['What', (change) => change.field],
        ['From', ({before}) => before], ['To', ({after}) => after]], '')),
    part('Not in the file, and kept', absent.length, h('p', {}, absent.join(', '))),
    ...findings(found),
  ];
}

/** @param {() => Promise<void>} reload */
function rosterCard(reload) {
  // Tokens cannot be shown again, so no later preview or import replaces them.
  const imported = h('div', {class: 'stack'});

  /** @param {FormData} values */
  async function work(values) {
    const body = await contentsOf(values.get('roster'));
    const query = {encoding: textOf(values, 'encoding'), regroup: String(values.has('regroup'))};
    const outlet = new Outlet();
    const confirmation = outlet.button('Import', 'Importing…', async () => {
      /** @type {RosterPlan} */
      const {added, existing, csv} = await call('POST', 'roster', {query, body});
      preview.remove();
      const onclick = () => saveAs('tokens.csv', new Blob([csv]));
      imported.prepend(h('div', {class: 'stack'},
        h('div', {class: 'row spread'},
          h('p', {}, `Added ${counted(added.length, 'student')}; ${existing} already here.`),
          added.length > 0 && h('button', {type: 'button', onclick}, 'Download the tokens')),
        added.length > 0 && tokensView(added)));
      await reload();
    });
    const plan = await call('POST', 'roster', {query: {...query, preview: 'true'}, body});
    /** @type {HTMLElement} */
    const preview = h('div', {class: 'stack'}, planView(plan), h('div', {}, confirmation), outlet.element);
    return preview;
  }

  return card('Import a roster', hint('A CSV file. Whatever it does not mention stays as it is, and so do tokens.'),
    form({submit: 'Preview', doing: 'Reading…', work},
      field('Roster', h('input', {name: 'roster', type: 'file', required: true})),
      field('Encoding', h('input', {name: 'encoding', placeholder: 'Usually none', size: 10})),
      checkbox('regroup', 'Change the teams of past assignments too')), imported);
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
      field('Role', select('role', ['student', 'assistant', 'instructor', 'worker']))));
}

/** @type {Page} */
export async function peoplePage(visit) {
  const {element, reload} = await userList(visit);
  return {title: 'People', body: [h('div', {class: 'pair'}, rosterCard(reload), additionCard(reload)), element]};
}
