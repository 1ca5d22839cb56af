// Packs several files into one upload, as a GNU tar archive, whose names may have any length.

const BLOCK = 512;
const NAME_ROOM = 100;
const encoder = new TextEncoder();
const LONG_LINK = encoder.encode('././@LongLink');

/**
 * @param {Uint8Array} name
 * @param {'0' | 'L'} type A file, or the long name of the file that follows.
 * @param {Blob} contents
 * @returns {BlobPart[]}
 */
function entry(name, type, contents) {
  const header = new Uint8Array(BLOCK);
  /** @type {(offset: number, text: string) => void} */
  const put = (offset, text) => header.set(encoder.encode(text), offset);
  header.set(name.subarray(0, NAME_ROOM));
  put(100, '0000644');
  put(124, contents.size.toString(8).padStart(11, '0'));
  put(148, ' '.repeat(8));
  put(156, type);
  put(257, 'ustar  ');
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  put(148, `${checksum.toString(8).padStart(6, '0')}\0`);
  return [header, contents, new Uint8Array((BLOCK - contents.size % BLOCK) % BLOCK)];
}

/** @param {{name: string, contents: Blob}[]} files */
export function tar(files) {
  const entries = files.flatMap(({name, contents}) => {
    const bytes = encoder.encode(name);
    const longName = bytes.length < NAME_ROOM ? [] : entry(LONG_LINK, 'L', new Blob([name, '\0']));
    return [...longName, ...entry(bytes, '0', contents)];
  });
  return new Blob([...entries, new Uint8Array(2 * BLOCK)]);
}
