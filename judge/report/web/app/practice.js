// Practice runs of the editor's code or of the chosen files, on the samples or on the reader's own input.
import {h} from '../report/dom.js';
import {resultView} from '../report/result-view.js';
import {call, path} from './api.js';
import {tar} from './tar.js';
import {Outlet, card, field, hint, select} from './widgets.js';

/** @import {Editor} from './editor.js' */
/** @import {DropZone} from './upload.js' */
/** @import {ProblemDetail} from './types.js' */

const INPUT = '.own-input';

/**
 * @param {ProblemDetail} problem
 * @param {Editor} editor
 * @param {DropZone} zone
 */
export function practiceCard({name, practice, interactive}, editor, zone) {
  if (!practice.samples && !practice.own_input) return null;
  const outlet = new Outlet();
  const source = select('source', [['editor', 'The editor’s code'], ['chosen', 'The files chosen under Submit']]);
  const input = h('textarea', {name: 'input', rows: 5, spellcheck: 'false'}, practice.example);

  /** @param {boolean} onOwnInput */
  async function run(onOwnInput) {
    const {filename, body, language} = source.value === 'editor'
      ? editor.upload()
      : {...await zone.upload(),
          language: ''};
    const withInput = tar([{name: filename, contents: body}, {name: INPUT, contents: new Blob([input.value])}]);
    const result = await call('POST', path`problems/${name}/practice`,
      {query: {filename, language, input: onOwnInput ? INPUT : ''}, body: onOwnInput ? withInput : body});
    const view = resultView(result);
    view.classList.add('practice');
    view.classList.toggle('unchecked', result.reason === 'unchecked');
    return view;
  }

  return card('Practice',
    hint('A practice run uses no attempt, and changes no grade.'),
    practice.own_input && field(interactive ? 'Your own test, in the form of the problem’s tests' : 'Your own input',
      input),
    h('div', {class: 'row fields'}, field('Run', source),
      practice.samples && outlet.button('Run on the samples', 'Running…', () => run(false)),
      practice.own_input && outlet.button('Run on my input', 'Running…', () => run(true))),
    outlet.element);
}
