import { MEGABYTE } from '../model/limits.js';
import { orUndefined } from '../util/errors.js';
import { type FileContent, type FileSource, sizeOf, slicesOf, targetKind } from './source.js';

/** `longer` means that whole lines were added at the end. */
type Comparison = 'same' | 'longer' | 'other';

/** How a file's bytes in `later` relate to its bytes in `earlier`. A file that either source cannot read is `other`. */
export function compareFile(file: string, earlier: FileSource, later: FileSource): Comparison {
  const contentIn = (source: FileSource): FileContent => ({
    size: sizeOf(source, file),
    slices: slicesOf(source, file),
  });
  const areFiles = [earlier, later].every((source) => targetKind(source, file) === 'file');
  return (areFiles && orUndefined(() => compareContent(contentIn(earlier), contentIn(later)))) || 'other';
}

/** Compares a piece at a time. */
export function compareContent(earlier: FileContent, later: FileContent): Comparison {
  if (later.size < earlier.size) return 'other';
  for (let start = 0; start < earlier.size; start += MEGABYTE) {
    const length = Math.min(MEGABYTE, earlier.size - start);
    if (!earlier.slices(start, length).equals(later.slices(start, length))) return 'other';
  }
  if (later.size === earlier.size) return 'same';
  return earlier.size > 0 && String(earlier.slices(earlier.size - 1, 1)) === '\n' ? 'longer' : 'other';
}
