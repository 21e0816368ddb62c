import { dirname, join, resolve } from 'node:path';
import { disk } from '../../files/disk.js';
import { sizeOf, slicesOf, targetKind } from '../../files/source.js';
import { orUndefined } from '../../util/errors.js';
import { MEDIA, type Shown, type ToolResult } from './evidence.js';

// Reads the files that an event names in place of their text.

/** From each end of a longer file. */
const MAX_END_BYTES = 240_000;

/** Undefined unless the path is a file that can be read. */
function readEnds(file: string): { text: string; isCut: boolean } | undefined {
  return orUndefined(() => {
    if (targetKind(disk, file) !== 'file') return undefined;
    const [size, slices] = [sizeOf(disk, file), slicesOf(disk, file)];
    const isCut = size > 2 * MAX_END_BYTES;
    const parts = isCut ? [slices(0, MAX_END_BYTES), slices(size - MAX_END_BYTES, MAX_END_BYTES)] : [slices(0, size)];
    return { text: parts.join('\n…\n'), isCut };
  });
}

/** For an output that the client cut and saved in a file. `shown` is what is left of it, in case the file is gone. */
export function savedOutput(file: string | undefined, shown: string): Pick<ToolResult, 'output' | 'isCut'> {
  const saved = file === undefined ? undefined : readEnds(file);
  return saved ? { output: saved.text, isCut: saved.isCut } : { output: shown, isCut: true };
}

/** Empty if there is no such file. */
export function shownFile(file: string): Shown[] {
  const { text, isCut } = readEnds(file) ?? {};
  if (text === undefined) return [];
  if (text.startsWith('%PDF')) return [{ kind: 'hidden', what: MEDIA, file }];
  if (text.includes('\0')) return [{ kind: 'hidden', what: MEDIA }];
  return [{ kind: 'shown', text, file }, ...(isCut ? [{ kind: 'hidden', what: 'a very long file' } as const] : [])];
}

/** The files that a text attaches with `@`. */
export function attachedFiles(text: string, cwd: string): Shown[] {
  const names = Array.from(text.matchAll(/(?<!\S)@(?:"([^"]+)"|(\S+))/g), ([, quoted, bare = '']) => quoted ?? bare);
  return names.flatMap((name) => shownFile(resolve(cwd, name.replace(/#L\d.*|[.,;:!?)]+$/, ''))));
}

/** The files with these names, in the folder and above it. */
export function instructionsAbove(folder: string, names: readonly string[]): Shown[] {
  const outer = dirname(folder) === folder ? [] : instructionsAbove(dirname(folder), names);
  return [...outer, ...names.flatMap((name) => shownFile(join(folder, name)))];
}
