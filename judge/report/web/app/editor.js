// An editor for a problem's starter code. What is typed stays in this browser, by user, problem and language.
import {fill, h} from '../report/dom.js';
import {call, path} from './api.js';
import {codeMirror} from './libraries.js';
import {tar} from './tar.js';
import {randomKey} from './upload.js';
import {Outlet, field, hint, select} from './widgets.js';

/** @import {ProblemDetail} from './types.js' */
/** @typedef {{name: string, text: string}} TextFile */

/** @type {Record<string, string>} */
const MODES = {
  c: 'text/x-csrc', cpp: 'text/x-c++src', h: 'text/x-c++src', hpp: 'text/x-c++src', cs: 'text/x-csharp',
  java: 'text/x-java', js: 'javascript', mjs: 'javascript', py: 'python', rs: 'rust',
};

export class Editor {
  /** @type {TextFile[]} */
  #files = [];
  /** @type {any} CodeMirror's editor. */
  #view;
  #key = randomKey();
  #outlet = new Outlet();
  #fileChoice = select('file', []);
  #area = h('div', {class: 'editor'});
  #languageChoice;
  #problem;
  #draftName;
  /** The language of the files that are shown. */
  language = '';

  /**
   * @param {ProblemDetail} problem
   * @param {string} user
   */
  constructor(problem, user) {
    this.#problem = problem.name;
    this.#draftName = JSON.stringify(['judge-draft', user, problem.name]);
    this.#languageChoice = select('editor-language', problem.languages.map(({id, name}) => [id, name]));
    this.#languageChoice.addEventListener('change', () =>
      this.#outlet.run('Loading…', () => this.#open(this.#languageChoice.value)));
    this.#fileChoice.addEventListener('change', () => this.#showFile());
    const reset = this.#outlet.button('Start again', 'Loading…', async () => {
      if (confirm('This replaces your code with the starter code. Go on?')) await this.#open(this.language, true);
    });
    this.element = h('div', {class: 'stack'},
      h('div', {class: 'row fields'}, field('Write in', this.#languageChoice), field('File', this.#fileChoice), reset),
      this.#area, hint('Your code is kept in this browser. To leave the editor by keyboard, press Escape, then Tab.'),
      this.#outlet.element);
  }

  /** Call it once the element is in the page, which CodeMirror must measure. */
  start() {
    return this.#outlet.run('Loading…', async () => {
      this.#view = (await codeMirror())(this.#area, {lineNumbers: true, indentUnit: 4, screenReaderLabel: 'Your code'});
      this.#indentWithTab();
      this.#view.on('changes', () => this.#save());
      const last = localStorage.getItem(this.#draftName) ?? '';
      await this.#open([...this.#languageChoice.options].some(({value}) => value === last) ? last : '');
    }, false);
  }

  /** The code, ready to be sent. `key` names this very text, so that a retry is no second submission. */
  upload() {
    if (this.#files.length === 0) throw new Error('The editor has not loaded yet.');
    const files = this.#files.map(({name, text}) => ({name, contents: new Blob([text])}));
    const sent = files.length === 1 && !files[0].name.includes('/')
      ? {filename: files[0].name, body: files[0].contents}
      : {filename: 'editor.tar', body: tar(files)};
    return {...sent, language: this.language, key: this.#key};
  }

  /** Tab indents only once the reader has typed or clicked, so that tabbing through the page changes nothing. */
  #indentWithTab() {
    /** @param {boolean} on */
    const indenting = (on) => this.#view.setOption('extraKeys', {
      Tab: on && (() => this.#view.execCommand(this.#view.somethingSelected() ? 'indentMore' : 'insertSoftTab')),
      'Shift-Tab': on && 'indentLess',
      Esc: () => indenting(false),
    });
    for (const event of ['inputRead', 'mousedown']) this.#view.on(event, () => indenting(true));
    this.#view.on('blur', () => indenting(false));
    indenting(false);
  }

  /**
   * @param {string} wanted Empty for the problem's usual language.
   * @param {boolean} afresh
   */
  async #open(wanted, afresh = false) {
    /** @type {{language: string, files: TextFile[]}} */
    const {language, files} = await call('GET', path`problems/${this.#problem}/starter`, {query: {language: wanted}});
    if (afresh) localStorage.removeItem(this.#draftName + language);
    this.#files = JSON.parse(localStorage.getItem(this.#draftName + language) ?? 'null') ?? files;
    this.language = this.#languageChoice.value = language;
    this.#key = randomKey();
    fill(this.#fileChoice, this.#files.map(({name}) => h('option', {}, name)));
    this.#showFile();
  }

  #showFile() {
    const {name, text} = this.#files[this.#fileChoice.selectedIndex];
    const blank = this.#view.getDoc().copy(false);
    blank.setValue(text);
    blank.clearHistory();
    this.#view.swapDoc(blank);
    this.#view.setOption('mode', MODES[name.split('.').at(-1) ?? ''] ?? null);
  }

  #save() {
    this.#files[this.#fileChoice.selectedIndex].text = this.#view.getValue();
    this.#key = randomKey();
    localStorage.setItem(this.#draftName, this.language);
    localStorage.setItem(this.#draftName + this.language, JSON.stringify(this.#files));
  }
}
