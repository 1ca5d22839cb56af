// Submitted files, with numbered lines.
import {h} from '../report/dom.js';
import {call, path} from './api.js';
import {byteSize} from './upload.js';
import {hint} from './widgets.js';

/** @import {List, SourceFile, Span} from './types.js' */

/**
 * @param {SourceFile} file
 * @param {Span[]} spans
 */
function fileView({name, size, text}, spans) {
  /** @param {number} line */
  const marked = (line) =>
    spans.some((span) => span.file === name && span.first_line <= line && line <= span.last_line);
  const lines = text?.replace(/\n$/, '').split('\n')
    .map((line, i) => h(marked(i + 1) ? 'mark' : 'span', {}, `${line}\n`));
  return h('section', {class: 'source'},
    h('h3', {}, h('code', {}, name)),
    lines ? h('pre', {tabindex: 0}, lines) : hint(`${byteSize(size)}, not shown.`));
}

/**
 * @param {number} submission
 * @param {Span[]} [spans] Lines to mark.
 */
export async function sourceView(submission, spans = []) {
  /** @type {List<SourceFile>} */
  const {items} = await call('GET', path`submissions/${submission}/files`);
  return items.map((file) => fileView(file, spans));
}
