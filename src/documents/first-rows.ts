import { slicesOf } from '../files/source.js';
import type { Tree, TreeEntry } from '../files/tree.js';
import type { Format } from '../formats/format.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { orUndefined } from '../util/errors.js';
import { partsOf } from './parts.js';

const MIN_ROWS = 10;

/** The text of the rows that start within `length` characters. Undefined if that is every row, or there are none. */
export function firstRowsOf(
  tree: Tree,
  { path }: TreeEntry,
  format: Format | undefined,
  length: number,
): string | undefined {
  if (!format?.partReader) return undefined;
  // A failure is reported later, when the whole file is read.
  return orUndefined(() => {
    let text = '';
    for (const part of partsOf(path, slicesOf(tree.source, tree.absolute(path)), format, DEFAULT_LIMITS)) {
      const offset = part.part?.offset ?? 0;
      text = text.slice(0, offset) + part.text;
      const starts = (part.rows ?? []).map(
        (_, index) => offset + part.lines.startOf(part.lineOfRow(part.firstRow + index) as number),
      );
      const end = starts.find((start, index) => start > length && part.firstRow + index >= MIN_ROWS);
      if (end !== undefined) return text.slice(0, end);
    }
    return undefined;
  });
}
