// The course file as a form. It changes only the keys that it shows, so all else in the file stays.
import {fill, h} from '../report/dom.js';
import {field, form, hint, select} from './widgets.js';

/** @typedef {Record<string, any>} Settings */

/**
 * How one key is shown: `read` gives the control's text, and `write` the key's value, or undefined for none.
 * @typedef {object} Kind
 * @property {() => HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @property {(value: any) => string} [read]
 * @property {(text: string) => unknown} [write]
 */

/** @type {(placeholder?: string) => Kind} */
const words = (placeholder) => ({control: () => h('input', {placeholder})});

/** @type {(placeholder?: string) => Kind} */
const number = (placeholder) =>
  ({control: () => h('input', {type: 'number', min: 0, step: 'any', placeholder}), write: Number});

/** @type {(choices: (string | [string, string])[]) => Kind} */
const choice = (choices) => ({control: () => select('', choices)});

/** @param {string} text */
const commaList = (text) => text.split(',').map((part) => part.trim()).filter(Boolean);

/** @type {(placeholder?: string) => Kind} */
const list = (placeholder) => ({...words(placeholder), read: (value) => [value].flat().join(', '), write: commaList});

/** @type {(placeholder: string, read: (item: any) => string, write: (line: string) => unknown) => Kind} */
const lines = (placeholder, read, write) => ({
  control: () => h('textarea', {rows: 3, placeholder}),
  read: (items) => items.map(read).join('\n'),
  write: (text) => text.split('\n').filter((line) => line.trim()).map(write),
});

/** @param {Settings} assignment */
const nameOf = (assignment) => assignment.name ?? assignment.problem;

/** @param {string} line */
function criterion(line) {
  const [, name, points] = line.match(/^(.+):\s*(\d+(?:[.,]\d+)?)\s*$/) ?? [];
  if (!name) throw new Error(`Write each line of a rubric as “Style: 5”, not as “${line}”.`);
  return {name: name.trim(), points: Number(points.replace(',', '.'))};
}

/**
 * @param {any} object
 * @param {string[]} keys
 * @param {unknown} value
 */
function put(object, [key, ...rest], value) {
  if (rest.length > 0) put(object[key] ??= {}, rest, value);
  else object[key] = value;
  if (object[key] === undefined || JSON.stringify(object[key]) === '{}') delete object[key];
}

/**
 * Fields for some keys of an object. `apply` writes back those that were changed.
 * @param {Settings} object
 * @param {[key: string, label: string, kind: Kind][]} keys A key may be a path, as in `late.percent`.
 */
function fieldsFor(object, keys) {
  const bound = keys.map(([key, label, {control, read = String, write = String}]) => {
    const value = key.split('.').reduce((inner, part) => inner?.[part], object) ?? null;
    const input = Object.assign(control(), {name: key, value: value === null ? '' : read(value)});
    let saved = input.value;
    function apply() {
      if (input.value !== saved) put(object, key.split('.'),
        input.value.trim() ? write(input.value.trim()) : undefined);
      saved = input.value;
    }
    return {element: field(label, input), apply};
  });
  return {element: h('div', {class: 'form-grid'}, bound.map(({element}) => element)),
    apply: () => bound.forEach(({apply}) => apply())};
}

/**
 * The keys that the course sets for all assignments, and that one may set for itself.
 * @param {string} usual What an empty field means.
 * @returns {[string, string, Kind][]}
 */
const policies = (usual) => [
  ['attempt', 'Attempt that counts', choice([['', usual || 'The last'], ['last', 'The last'], ['best', 'The best']])],
  ['max_attempts', 'Most attempts', number(usual || 'No limit')],
  ['required_files', 'Required files', list(usual || 'None')],
  ['late.percent', 'Late: % once', number()],
  ['late.percent_per_day', 'Late: % a day', number()],
  ['late.percent_per_hour', 'Late: % an hour', number()],
  ['late.of', 'Late: % of', choice([['', 'The points'], ['points', 'The points'], ['score', 'What was earned']])],
  ['late.grace_minutes', 'Late: minutes of grace', number()],
  ['late.max_days', 'Late: last day', number()],
];

/**
 * @param {Settings} assignment
 * @param {string[]} problems
 * @param {() => void} remove
 */
function assignmentFields(assignment, problems, remove) {
  const time = words('2030-02-10 23:59');
  const fields = fieldsFor(assignment, [
    ['name', 'Name', words('As the problem')],
    ['problem', 'Problem', choice([...new Set([assignment.problem, ...problems])])],
    ['groups', 'Test groups', list('All')],
    ['points', 'Points for the program', number('The pack’s')],
    ['opens', 'Opens', time], ['due', 'Due', time],
    ['late_days', 'Most late days to spend', number('All')],
    ...policies('As the course'),
    ['written.points', 'Points by hand', number('The rubric’s sum')],
    ['written.rubric', 'Rubric', lines('Style: 5\nReport: 10', ({name, points}) => `${name}: ${points}`, criterion)],
    ['partners', 'Partners, a team a line', lines('The roster’s teams', (team) => team.join(', '), commaList)],
    ['gradebook_column', 'Gradebook column', words('Found by name')],
  ]);
  const summary = h('summary', {}, nameOf(assignment));
  const element = h('details', {class: 'assignment-form'}, summary,
    h('div', {class: 'stack'}, fields.element,
      hint('Any late field here replaces the course’s whole late rule.'),
      h('div', {}, h('button', {type: 'button', onclick: remove}, 'Remove this assignment'))));
  function apply() {
    fields.apply();
    fill(summary, nameOf(assignment));
  }
  return {element, apply};
}

/**
 * @param {Settings | null} stored
 * @param {string[]} problems
 * @param {(settings: Settings, names: Record<string, string>) => Promise<Node[]>} save `names` has each
 *   assignment's name by the one that is stored, so that its extensions and grades follow it.
 */
export function courseForm(stored, problems, save) {
  const settings = stored ?? {time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone, assignments: []};
  const own = fieldsFor(settings, [
    ['name', 'Course name', words()], ['time_zone', 'Time zone', words('Europe/Berlin')],
    ['late_days', 'Late days for the term', number('None')], ...policies(''),
  ]);
  const holder = h('div', {class: 'stack'});
  /** @type {Map<Settings, () => void>} */
  const assignments = new Map();
  const storedNames = new Map(settings.assignments.map((/** @type {Settings} */ one) => [one, nameOf(one)]));

  /** @param {Settings} assignment */
  function add(assignment) {
    const {element, apply} = assignmentFields(assignment, problems, () => {
      assignments.delete(assignment);
      element.remove();
    });
    assignments.set(assignment, apply);
    return holder.appendChild(element);
  }

  function addNew() {
    const element = add({problem: problems[0]});
    element.open = true;
    element.querySelector('input')?.focus();
  }

  async function work() {
    for (const apply of [own.apply, ...assignments.values()]) apply();
    const kept = [...assignments.keys()];
    const names = kept.flatMap((one) => (storedNames.has(one) ? [[storedNames.get(one), nameOf(one)]] : []));
    const outcome = await save({...settings, assignments: kept}, Object.fromEntries(names));
    for (const one of kept) storedNames.set(one, nameOf(one));
    return outcome;
  }

  settings.assignments.forEach(add);
  return form({submit: 'Save the course', doing: 'Saving…', work},
    h('div', {class: 'stack whole'}, own.element, h('h3', {}, 'Assignments'), holder),
    h('button', {type: 'button', onclick: addNew}, 'Add an assignment'));
}
