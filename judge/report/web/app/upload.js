// Choosing or dropping files or a folder, and turning them into the body of one request.
import {fill, h, icon} from '../report/dom.js';
import {counted, dotted, figure} from '../report/format.js';
import {call} from './api.js';
import {tar} from './tar.js';
import {contentsOf, failure} from './widgets.js';

/** @typedef {{name: string, file: File}} Chosen `name` is its path below what was chosen. */

/** Folders that are never part of the work, and often so large that they are not even walked. */
const LITTER = new Set(['.git', '.venv', 'venv', 'node_modules', '__pycache__']);
const NAMES_LISTED = 4;
const ARROW = 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4';

/** @param {number} bytes */
export function byteSize(bytes) {
  return bytes < 1 << 20 ? `${figure(Math.ceil(bytes / 1024))} KiB` : `${figure(bytes / (1 << 20))} MiB`;
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesBelow(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => leaf.file(resolve, reject));
    return [{name: entry.fullPath.slice(1), file}];
  }
  if (LITTER.has(entry.name)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...await Promise.all(batch.map(filesBelow)));
  }
}

/** @param {Iterable<File>} files */
const named = (files) => [...files].map((file) => ({name: file.webkitRelativePath || file.name, file}));

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesBelow))).flat() : named(transfer.files);
}

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * Leaves out of a folder what `judge submit` would. The daemon has the rules.
 * @param {Chosen[]} files
 */
async function withoutFoldersLitter(files) {
  const top = files[0]?.name.match(/^[^/]*\//)?.[0] ?? '';
  if (files.length === 1 && !top) return files;
  const start = files.every(({name}) => name.startsWith(top)) ? top.length : 0;
  const {litter} = await call('POST', 'litter', {json: {names: files.map(({name}) => name.slice(start))}});
  const dropped = new Set(litter);
  return files.filter(({name}) => !dropped.has(name.slice(start)));
}

export class DropZone {
  /** @type {Promise<Chosen[]>} */
  #chosen = Promise.resolve([]);
  #withoutLitter;
  #listing = h('div', {class: 'chosen', role: 'status'});
  /** Names this choice of files, so that the daemon can tell a retry from a second submission. */
  key = '';

  /**
   * A drop anywhere on the page counts, because the browser would otherwise open a file that missed the zone.
   * @param {string} invitation
   * @param {AbortSignal} signal
   * @param {{withoutLitter?: boolean}} options Set for a submission. A pack needs its hidden files.
   */
  constructor(invitation, signal, {withoutLitter = false} = {}) {
    this.#withoutLitter = withoutLitter;
    this.element = h('div', {class: 'drop'},
      icon(ARROW), h('p', {}, invitation),
      h('div', {class: 'row'},
        this.#picker('Choose files', 'multiple'), this.#picker('Choose a folder', 'webkitdirectory')),
      this.#listing);
    for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
      addEventListener(type, (event) => this.#drag(event), {signal});
    }
  }

  /** The one file as it is, or else a tar archive of them all. */
  async upload() {
    const chosen = await this.#chosen;
    if (chosen.length === 0) throw new Error('Choose or drop your files first.');
    const files = await Promise.all(chosen.map(async ({name, file}) => ({name, contents: await contentsOf(file)})));
    const [{name, contents}] = files;
    if (files.length === 1 && !name.includes('/')) return {filename: name, body: contents};
    return {filename: `${name.includes('/') ? name.split('/')[0] : 'files'}.tar`, body: tar(files)};
  }

  /**
   * @param {string} label
   * @param {string} kind
   */
  #picker(label, kind) {
    const input = h('input', {type: 'file', class: 'unseen', [kind]: true});
    input.addEventListener('change', () => {
      this.#take(named(input.files ?? []));
      // Clear the input, or choosing the same file again after an edit would fire no event.
      input.value = '';
    });
    return h('label', {class: 'button'}, label, input);
  }

  /** @param {DragEvent} event */
  async #drag(event) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.element.classList.toggle('over', event.type === 'dragover');
    if (event.type !== 'drop') return;
    this.#take(droppedFiles(event.dataTransfer));
  }

  /** @param {Chosen[] | Promise<Chosen[]>} found */
  #take(found) {
    this.key = randomKey();
    this.#chosen = this.#sort(found).catch((error) => {
      fill(this.#listing, failure(error));
      return [];
    });
  }

  /** @param {Chosen[] | Promise<Chosen[]>} found */
  async #sort(found) {
    const all = (await found).filter(({name}) => !name.split('/').slice(1, -1).some((folder) => LITTER.has(folder)))
      .sort((a, b) => a.name.localeCompare(b.name));
    const files = this.#withoutLitter ? await withoutFoldersLitter(all) : all;
    const size = files.reduce((sum, {file}) => sum + file.size, 0);
    fill(this.#listing,
      h('strong', {}, dotted(counted(files.length, 'file'), byteSize(size))),
      files.slice(0, NAMES_LISTED).map(({name}) => h('code', {}, name)),
      files.length > NAMES_LISTED && h('span', {}, `and ${figure(files.length - NAMES_LISTED)} more`),
      all.length > files.length && h('span', {}, `Left out as litter: ${counted(all.length - files.length, 'file')}`));
    return files;
  }
}
