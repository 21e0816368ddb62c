export type EntryKind = 'file' | 'folder' | 'link' | 'special';

export interface SourceEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

/** Where files come from. Paths are absolute. `list` and `read` throw errors with Node's codes. */
export interface FileSource {
  /** What is at the path, without following a link there. */
  kindOf(path: string): EntryKind | undefined;
  list(folder: string): SourceEntry[];
  /** The bytes, or only the size if that is over `maxBytes`. */
  read(file: string, maxBytes: number): Buffer | number;
  /** A faster `read`, whose bytes are valid only until the next read. */
  borrow?(file: string, maxBytes: number): Buffer | number;
  /** For reading a large file piece by piece. Call `slicesOf`, which works for every source. */
  slices?(file: string): Slices;
  /** The path with every link followed; undefined if a link dangles or loops. */
  realPath(path: string): string | undefined;
}

/** What is at the path once links are followed. */
export function targetKind(source: FileSource, path: string): EntryKind | undefined {
  const kind = source.kindOf(path);
  if (kind !== 'link') return kind;
  const real = source.realPath(path);
  return real === undefined ? 'link' : source.kindOf(real);
}

/** Gives `length` bytes of one file from `start` on, or fewer at its end. */
export type Slices = (start: number, length: number) => Buffer;

/** Bytes that may be too many to hold. */
export interface FileContent {
  readonly size: number;
  readonly slices: Slices;
}

export function contentOfBytes(bytes: Buffer): FileContent {
  return { size: bytes.length, slices: (start, length) => bytes.subarray(start, start + length) };
}

export function slicesOf(source: Pick<FileSource, 'read' | 'slices'>, file: string): Slices {
  if (source.slices) return source.slices(file);
  return contentOfBytes(source.read(file, Number.POSITIVE_INFINITY) as Buffer).slices;
}

export function sizeOf(source: FileSource, file: string): number {
  const bytes = source.read(file, 0);
  return typeof bytes === 'number' ? bytes : bytes.length;
}
