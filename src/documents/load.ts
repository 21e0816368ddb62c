import { LimitError } from '../model/errors.js';
import type { Limits } from '../model/limits.js';
import { type Tree, type TreeEntry, whyUnreadable } from '../sources/tree.js';
import { decode, EncodingError } from './decode.js';
import { Document } from './document.js';
import type { Format } from './format.js';
import { extensionOf, formatOf } from './formats.js';
import { isReadFailure, ParseError } from './reader.js';
import { onlyProse, textFormat } from './text.js';

const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';
const MEGABYTE = 1024 * 1024;

/** Reads a file in the given format, or else by its extension. What goes wrong is in the document's `problems`. */
export function loadDocument(tree: Tree, entry: TreeEntry, limits: Limits, chosen?: Format): Document {
  const format = chosen ?? formatOf(entry.path);
  try {
    if (!format) throw reservedExtension(entry.path);
    return parseDocument(entry.path, decode(readBytes(tree, entry, limits, format)), format, limits);
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return new Document(
      entry.path,
      format ?? textFormat,
      error instanceof EncodingError ? error.textBefore : '',
      error,
      limits,
    );
  }
}

/** Takes text whose lines end in LF. */
export function parseDocument(path: string, text: string, format: Format, limits: Limits): Document {
  try {
    if (text.startsWith(LFS_POINTER))
      throw new ParseError(
        'this is a Git LFS pointer, and not the content; fetch that with git lfs pull',
        0,
        LFS_POINTER.length,
      );
    return new Document(path, format, text, format.read(text, limits, path), limits);
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return new Document(path, format, text, error, limits);
  }
}

/**
 * For text that is in no file, such as an answer. Data may stand in a fence, and prose that opens with `---` and has no
 * frontmatter is still prose.
 */
export function parseMessage(path: string, message: string, format: Format, limits: Limits): Document {
  const text = message.replace(/\r\n?/g, '\n');
  const [, before, , inside] = /^(\s*(`{3,}|~{3,})).*(\n[\s\S]*)\n[ \t]*\2\s*$/.exec(text) ?? [];
  const data = inside === undefined || format.readProse ? text : before?.replace(/[^\n]/g, '') + inside;
  const document = parseDocument(path, data, format, limits);
  return document.isReadable || !format.readProse
    ? document
    : new Document(path, format, document.text, onlyProse(), limits);
}

function reservedExtension(path: string): ParseError {
  return new ParseError(
    `.${extensionOf(path)} files are kept for a later reader; to check this one as plain text, set "format": "text" in its entry`,
  );
}

function readBytes(tree: Tree, entry: TreeEntry, limits: Limits, format: Format): Buffer {
  if (entry.kind === 'blocked') throw new ParseError(`cannot be read: ${entry.reason}`);
  const setting = format.sizeLimit;
  let bytes: Buffer | number;
  try {
    const { source } = tree;
    bytes = (source.borrow ?? source.read).call(source, tree.absolute(entry.path), limits[setting] * MEGABYTE);
  } catch (error) {
    throw new ParseError(`cannot be read: ${whyUnreadable(error)}`);
  }
  if (typeof bytes !== 'number') return bytes;
  const size = Math.ceil((bytes / MEGABYTE) * 1000) / 1000;
  throw new LimitError(
    `the file is ${size} MB, over the limit of ${limits[setting]}; shorten it, or raise limits.${setting}`,
  );
}
