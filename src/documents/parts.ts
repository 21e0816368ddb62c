import type { Slices } from '../files/source.js';
import { readUnlessConflict } from '../formats/conflict.js';
import { decodePieces, EncodingError } from '../formats/decode.js';
import type { Format } from '../formats/format.js';
import { isReadFailure, ParseError, type PartReader } from '../formats/reader.js';
import { type Limits, MEGABYTE } from '../model/limits.js';
import { NeedsWholeFile } from '../util/errors.js';
import { Lines } from '../util/lines.js';
import { Document, type FilePart } from './document.js';

/** Small enough that a part's rows are freed in the young generation, where garbage collection is cheap. */
export const PART_BYTES = 32 * 1024;
const MAX_PART_MB = 32;

/**
 * A file of rows as a series of documents. An unreadable document ends the series, and stands for the whole file.
 * Throws NeedsWholeFile.
 */
export function* partsOf(path: string, slices: Slices, format: Format, limits: Limits): Generator<Document, undefined> {
  const read = format.partReader?.(limits) as PartReader;
  let part: FilePart = { filePlace: undefined, firstRow: 0, firstLine: 1, offset: 0 };
  let pending = '';
  let retryLength = 0;
  try {
    for (const { text, isLast } of decodePieces(slices, PART_BYTES, format.encoding)) {
      pending += text;
      if (pending.length < retryLength && !isLast) continue;
      const lines = new Lines(isLast ? pending : pending.slice(0, pending.lastIndexOf('\n') + 1), part.firstLine);
      const content = readUnlessConflict(lines.text, () => read(lines, isLast));
      // Doubling the length before each retry keeps the time linear for a very long row.
      retryLength = content ? 0 : 2 * pending.length;
      if (!content && pending.length > MAX_PART_MB * MEGABYTE)
        throw new NeedsWholeFile(
          `a row near line ${part.firstLine + 1} goes on for over ${MAX_PART_MB} MB, as it would after an unclosed quote`,
        );
      if (!content || (content.rows.length === 0 && part.filePlace)) continue;
      const document = new Document(path, format, lines.text, content, limits, part);
      yield document;
      // The line feed stays, so that a reader never mistakes the start of a part for the start of a file.
      const used = content.length - 1;
      pending = pending.slice(used);
      part = {
        filePlace: document.place,
        firstRow: part.firstRow + content.rows.length,
        firstLine: document.positionAt(used).line,
        offset: part.offset + used,
      };
    }
  } catch (error) {
    if (!isReadFailure(error)) throw error;
    const text = error instanceof EncodingError ? pending + error.textBefore : pending;
    const failure = error instanceof EncodingError ? new ParseError(error.message, text.length) : error;
    yield new Document(path, format, text, failure, limits, { ...part, filePlace: undefined });
  }
}
