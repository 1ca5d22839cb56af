// The parts that several pages are made of.
import {fill, h} from '../report/dom.js';
import {ApiError, pause, queryText, request} from './api.js';

/** @import {Child} from '../report/dom.js' */

const TIMES = new Intl.DateTimeFormat(undefined, {
  year: 'numeric', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short',
});

/** @param {string} time RFC 3339. It is shown in the reader's own zone, which is named. */
export const when = (time) => h('time', {datetime: time, title: time}, TIMES.format(new Date(time)));

/** @type {(route: string, ...text: Child[]) => HTMLAnchorElement} */
export const link = (route, ...text) => h('a', {href: `#/${route}`}, ...text);

/** @type {(title: string | undefined, ...body: Child[]) => HTMLElement} */
export const card = (title, ...body) => h('section', {class: 'card'}, title && h('h2', {}, title), ...body);

/** @type {(...text: Child[]) => HTMLElement} */
export const hint = (...text) => h('p', {class: 'muted'}, ...text);

/**
 * What the server found doubtful in a roster or a course file, and the teams that the roster made.
 * @param {{warnings: string[], teams: string[]}} findings
 */
export const findings = ({warnings, teams}) => [
  ...warnings.map((text) => warning(text)),
  teams.length > 0 && h('details', {open: teams.length <= 20},
    h('summary', {}, 'Teams from the roster, who share a grade'),
    h('ul', {}, teams.map((team) => h('li', {}, team)))),
];

/** @type {(text: string, tone?: string) => HTMLElement} */
export const tag = (text, tone = '') => h('span', {class: `verdict ${tone}`}, text);

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const field = (label, input) => h('label', {class: 'field'}, h('span', {}, label), input);

/** @type {(name: string, label: string, checked?: boolean) => HTMLElement} */
export const checkbox = (name, label, checked = false) =>
  h('label', {class: 'check'}, h('input', {name, type: 'checkbox', checked}), label);

/** @type {(...text: Child[]) => HTMLElement} */
export const warning = (...text) => h('p', {class: 'notice warn'}, ...text);

/**
 * @param {string} name
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string | null} [chosen]
 */
export function select(name, choices, chosen) {
  return h('select', {name}, choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    return h('option', {value, selected: value === chosen}, label);
  }));
}

/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child, className?: string]} Column
 */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(Column<Row> | false)[]} columns
 * @param {string} otherwise What to say if there are no rows.
 */
export function table(rows, columns, otherwise) {
  if (rows.length === 0) return hint(otherwise);
  const shown = columns.filter((column) => column !== false);
  /** @param {Row} row */
  const cells = (row) => shown.map(([heading, cell, name]) => h('td', {class: name, 'data-label': heading}, cell(row)));
  // On a phone each row becomes a block of labelled cells, which browsers no longer call a table by themselves.
  return h('div', {class: 'scroll'}, h('table', {class: 'list', role: 'table'},
    h('thead', {}, h('tr', {}, shown.map(([heading, , name]) => h('th', {scope: 'col', class: name}, heading)))),
    h('tbody', {}, rows.map((row) => h('tr', {}, cells(row))))));
}

/**
 * Links to the first and the next page of a list, where there are any.
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {string | null | undefined} next
 */
export function pager(route, query, next) {
  /** @type {(text: string, after?: string) => Node} */
  const to = (text, after) => link(route + queryText({...Object.fromEntries(query), after}), text);
  return (query.has('after') || Boolean(next)) && h('nav', {class: 'row pager', 'aria-label': 'Pages of the list'},
    query.has('after') && to('First page'), next && to('Next page', next));
}

/** @param {unknown} error */
export function failure(error) {
  const details = error instanceof ApiError ? error.details : [];
  return h('div', {class: 'notice bad', role: 'alert'},
    h('p', {class: 'message'}, error instanceof Error ? error.message : String(error)),
    details.length > 0 && h('pre', {}, details.join('\n')));
}

/** Runs a user's actions one at a time, and shows how the last one went. */
export class Outlet {
  element = h('div', {class: 'outlet', role: 'status'});
  #busy = false;

  /**
   * @param {string} doing What to say meanwhile.
   * @param {() => Promise<Child | void>} work Gives what to show afterwards.
   * @param {boolean} reveal Whether to scroll to that.
   */
  async run(doing, work, reveal = true) {
    if (this.#busy) return;
    this.#busy = true;
    fill(this.element, h('p', {class: 'muted working'}, doing));
    try {
      fill(this.element, await work() ?? null);
    } catch (error) {
      fill(this.element, failure(error));
    } finally {
      this.#busy = false;
    }
    if (reveal) this.element.scrollIntoView({block: 'nearest'});
  }

  /**
   * The second click of a double click is ignored: by then the first may have shown a token that it would replace.
   * @type {(label: string, doing: string, work: () => Promise<Child | void>) => HTMLButtonElement}
   */
  button = (label, doing, work) => h('button', {type: 'button',
    onclick: (/** @type {MouseEvent} */ {detail}) => detail < 2 && this.run(doing, work)}, label);

  /** @type {(label: string, route: string | (() => string), filename: string) => HTMLButtonElement} */
  download = (label, route, filename) => this.button(label, 'Downloading…', async () =>
    saveAs(filename, await (await request('GET', typeof route === 'string' ? route : route())).blob()));
}

/**
 * A form whose outcome is shown below it.
 * @param {{submit: string, doing: string, work: (values: FormData) => Promise<Child | void>}} action
 * @param {Child[]} fields
 */
export function form({submit, doing, work}, ...fields) {
  const outlet = new Outlet();
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  const element = h('form', {},
    h('div', {class: 'row fields'}, ...fields, h('button', {class: 'primary', onclick}, submit)), outlet.element);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    outlet.run(doing, () => work(new FormData(element)));
  });
  return element;
}

/** @type {(values: FormData, name: string) => string} */
export const textOf = (values, name) => String(values.get(name) ?? '').trim();

/** @type {(values: FormData, name: string) => number | undefined} */
export const numberOf = (values, name) => (textOf(values, name) === '' ? undefined : Number(values.get(name)));

/** @type {(name: string, value?: number | null, most?: number) => HTMLInputElement} */
export const numberInput = (name, value, most) =>
  h('input', {name, type: 'number', min: 0, max: most, step: 'any', value: value ?? ''});

/**
 * A file's bytes, read now: a browser refuses a file that has changed since it was chosen.
 * @param {FormDataEntryValue | null} chosen
 */
export async function contentsOf(chosen) {
  if (!(chosen instanceof File)) throw new Error('Choose a file first.');
  try {
    return new Blob([await chosen.arrayBuffer()]);
  } catch {
    throw new Error(`${chosen.name} has changed or moved since you chose it. Choose it again.`);
  }
}

/**
 * @param {string} filename
 * @param {Blob} contents
 */
export function saveAs(filename, contents) {
  const href = URL.createObjectURL(new Blob([contents], {type: 'application/octet-stream'}));
  h('a', {href, download: filename}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A card that can load its contents again.
 * @param {string | undefined} title
 * @param {() => Promise<Child>} load
 */
export async function reloadable(title, load) {
  const element = card(title);
  const reload = async () => fill(element, title && h('h2', {}, title), await load());
  await reload();
  return {element, reload};
}

/**
 * Reloads a card now and then, for as long as it is `stale`, but not while it has the focus or the tab is hidden.
 * @param {{element: HTMLElement, reload: () => Promise<void>}} view
 * @param {{ms: number, signal: AbortSignal, stale?: () => boolean}} options
 */
export async function keepFresh({element, reload}, {ms, signal, stale = () => true}) {
  try {
    while (stale()) {
      await pause(ms, signal);
      if (document.hidden || element.contains(document.activeElement)) continue;
      const scrolled = element.querySelector('.scroll')?.scrollLeft ?? 0;
      // If the daemon is unreachable the card stays as it is, and the next round tries again.
      await reload().catch(() => {});
      element.querySelector('.scroll')?.scrollTo(scrolled, 0);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
