// Loads KaTeX and CodeMirror from the daemon, for the pages that need them.
import {h} from '../report/dom.js';

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {string} file Below static/. */
function load(file) {
  const address = `static/${file}`;
  const promise = loading.get(file) ?? new Promise((resolve, reject) => {
    const onerror = () => {
      loading.delete(file);
      reject(new Error(`${file} could not be loaded.`));
    };
    // A library's styles come before our own, which may then override them.
    document.head.prepend(file.endsWith('.css')
      ? h('link', {rel: 'stylesheet', href: address, onload: resolve, onerror})
      : h('script', {src: address, onload: resolve, onerror}));
  });
  loading.set(file, promise);
  return promise;
}

/** @returns {Promise<any>} */
export async function katex() {
  await Promise.all([load('katex/katex.js'), load('katex/katex.min.css')]);
  return Reflect.get(window, 'katex');
}

/** @returns {Promise<any>} */
export async function codeMirror() {
  await Promise.all([load('codemirror/lib/codemirror.js'), load('codemirror/lib/codemirror.css')]);
  await load('codemirror/addon/mode/simple.js');
  await Promise.all(['clike', 'javascript', 'python', 'rust'].map((mode) =>
    load(`codemirror/mode/${mode}/${mode}.js`)));
  return Reflect.get(window, 'CodeMirror');
}
