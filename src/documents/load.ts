import { isUtf8 } from 'node:buffer';
import { slicesOf } from '../files/source.js';
import { type Tree, type TreeEntry, whyUnreadable } from '../files/tree.js';
import { readUnlessConflict } from '../formats/conflict.js';
import { decode, EncodingError } from '../formats/decode.js';
import type { Format } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { type Content, isReadFailure, NoTextError, ParseError } from '../formats/reader.js';
import { onlyProse } from '../formats/text.js';
import { type Limits, MAX_WHOLE_MB, MEGABYTE } from '../model/limits.js';
import { LimitError, orUndefined } from '../util/errors.js';
import { demandMemory } from '../util/memory.js';
import { Document } from './document.js';
import { PART_BYTES, partsOf } from './parts.js';

const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';

/** A file that is to be read a part at a time. */
export interface LargeFile {
  readonly parts: Generator<Document, undefined>;
  /** Reads the whole file instead. `reason` is shown if the file is too large for that. */
  whole(reason: string): Document;
}

/** Reads a file in the given format, or else by its extension. Failures are in the document's `problems`. */
export function loadDocument(
  tree: Tree,
  entry: TreeEntry,
  limits: Limits,
  chosen?: Format,
  reason = 'a rule needs all of it',
): Document {
  const format = chosen ?? formatOf(entry.path);
  return orUnreadable(entry, format, limits, () => {
    const limit = Math.min(limits[format.sizeLimit], MAX_WHOLE_MB);
    const bytes = readBytes(tree, entry, limit * MEGABYTE);
    if (typeof bytes === 'number') throw tooLarge(bytes, limit, format, limits, reason);
    return parseBytes(entry, bytes, format, limits);
  });
}

/** As `loadDocument`, but a file of rows that is larger than one part is returned unread. */
export function loadOrStream(tree: Tree, entry: TreeEntry, limits: Limits, format: Format): Document | LargeFile {
  const whole = (reason?: string): Document => loadDocument(tree, entry, limits, format, reason);
  if (!format.partReader) return whole();
  return orUnreadable(entry, format, limits, () => {
    const bytes = readBytes(tree, entry, Math.min(PART_BYTES, limits.data_mb * MEGABYTE));
    if (typeof bytes !== 'number') return parseBytes(entry, bytes, format, limits);
    if (limits.setsDataSize && bytes > limits.data_mb * MEGABYTE) throw tooLarge(bytes, limits.data_mb, format, limits);
    const slices = readable(() => slicesOf(tree.source, tree.absolute(entry.path)));
    return {
      parts: partsOf(entry.path, (start, length) => readable(() => slices(start, length)), format, limits),
      whole,
    };
  });
}

function orUnreadable<Loaded>(
  { path }: Pick<TreeEntry, 'path'>,
  format: Format,
  limits: Limits,
  load: () => Loaded,
): Loaded | Document {
  try {
    return load();
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return new Document(path, format, error instanceof EncodingError ? error.textBefore : '', error, limits);
  }
}

function parseBytes({ path }: Pick<TreeEntry, 'path'>, bytes: Buffer, format: Format, limits: Limits): Document {
  demandMemory(bytes.length);
  const encoding = format.encoding ?? declaredEncoding(bytes, format);
  const isPointer = format.extract && bytes.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER;
  const extracted = isPointer ? undefined : format.extract?.(bytes, limits, encoding);
  const document = parseDocument(path, extracted?.text ?? decode(bytes, encoding), format, limits);
  document.original = extracted?.original;
  return document;
}

/** Text that is valid UTF-8 is that, since a file that was saved again often keeps its old declaration. */
function declaredEncoding(bytes: Buffer, { declaration }: Format): string | undefined {
  const label = declaration && !isUtf8(bytes) ? declaration.exec(bytes.toString('latin1', 0, 2048))?.[1] : undefined;
  return label && orUndefined(() => new TextDecoder(label).encoding);
}

/** Takes text whose lines end in LF. */
export function parseDocument(path: string, text: string, format: Format, limits: Limits): Document {
  try {
    if (text.startsWith(LFS_POINTER))
      throw new NoTextError(
        'this is a Git LFS pointer, and not the content; fetch that with git lfs pull',
        0,
        LFS_POINTER.length,
      );
    const read = (): Content => format.read(text, limits, path);
    const isProse = format.readProse && !format.isDataOnly;
    return new Document(path, format, text, isProse ? read() : readUnlessConflict(text, read), limits);
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    return new Document(path, format, text, error, limits);
  }
}

/**
 * For text that is not a file, such as an answer. Data may be in a fence, and prose that opens with `---` and has no
 * frontmatter is still prose.
 */
export function parseMessage(path: string, message: string, format: Format, limits: Limits): Document {
  if (format.extract)
    return orUnreadable({ path }, format, limits, () => parseBytes({ path }, Buffer.from(message), format, limits));
  const text = message.replace(/\r\n?/g, '\n');
  const [, before, , inside] = /^(\s*(`{3,}|~{3,})).*(\n[\s\S]*)\n[ \t]*\2\s*$/.exec(text) ?? [];
  const data = inside === undefined || format.readProse ? text : before?.replace(/[^\n]/g, '') + inside;
  const document = parseDocument(path, data, format, limits);
  const mayBeThematicBreak = !document.isReadable && format.readProse && /^(?:---|\+\+\+)/.test(text);
  return mayBeThematicBreak ? new Document(path, format, document.text, onlyProse(), limits) : document;
}

function readBytes(tree: Tree, entry: TreeEntry, maxBytes: number): Buffer | number {
  if (entry.kind === 'blocked') throw new ParseError(`cannot be read: ${entry.reason}`);
  const { source } = tree;
  return readable(() => (source.borrow ?? source.read).call(source, tree.absolute(entry.path), maxBytes));
}

function readable<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new ParseError(`cannot be read: ${whyUnreadable(error)}`);
  }
}

function tooLarge(
  bytes: number,
  limit: number,
  { sizeLimit, partReader }: Format,
  limits: Limits,
  reason?: string,
): LimitError {
  const size = Math.ceil((bytes / MEGABYTE) * 1000) / 1000;
  const couldBeStreamed = partReader && !(limits.setsDataSize && size > limits.data_mb);
  const cause = couldBeStreamed ? ` for a file that cannot be streamed, since ${reason}` : '';
  const advice = limit < limits[sizeLimit] ? 'split it' : `shorten it, or raise limits.${sizeLimit}`;
  return new LimitError(`the file is ${size} MB, over the limit of ${limit}${cause}; ${advice}`);
}
