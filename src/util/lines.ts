/** A stretch of text, by offset. `end` is the offset after its last character. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const START_OF_FILE: Span = { start: 0, end: 0 };

export function shiftSpan({ start, end }: Span, distance: number): Span {
  return { start: start + distance, end: end + distance };
}

/** The span without the white space at its ends. */
export function trimSpan(text: string, { start, end }: Span): Span {
  const trimmedEnd = start + text.slice(start, end).trimEnd().length;
  return { start: trimmedEnd - text.slice(start, trimmedEnd).trimStart().length, end: trimmedEnd };
}

/** Both count from 1. Columns count UTF-16 code units, as editors and SARIF do. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Counts the leading items that pass the test, by binary search. */
export function partitionPoint<Item>(items: readonly Item[], isBefore: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Turns offsets into lines and back, in a text whose lines end in LF. The index is built on first use. */
export class Lines {
  private knownStarts: number[] | undefined;

  constructor(
    readonly text: string,
    /** Above 1 if the text is a later part of its file. */
    readonly firstLine = 1,
  ) {}

  private get starts(): readonly number[] {
    if (this.knownStarts) return this.knownStarts;
    const starts = [0];
    for (let end = this.text.indexOf('\n'); end >= 0; end = this.text.indexOf('\n', end + 1)) starts.push(end + 1);
    this.knownStarts = starts;
    return starts;
  }

  positionAt(offset: number): Position {
    if (offset === 0) return { line: this.firstLine, column: 1 };
    const line = this.firstLine - 1 + partitionPoint(this.starts, (start) => start <= offset);
    return { line, column: offset - this.startOf(line) + 1 };
  }

  /** For a line past the last, returns the end of the text. */
  startOf(line: number): number {
    return this.starts[line - this.firstLine] ?? this.text.length;
  }

  /** From the start of one line to the last visible character of another. */
  spanOf(line: number, lastLine = line): Span {
    const start = this.startOf(line);
    return { start, end: start + this.text.slice(start, this.startOf(lastLine + 1)).trimEnd().length };
  }

  textOf(line: number): string {
    const next = this.starts[line - this.firstLine + 1];
    return this.text.slice(this.startOf(line), next === undefined ? undefined : next - 1);
  }
}
