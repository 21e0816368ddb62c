import { Lines, type Span, trimSpan } from '../util/lines.js';

/** Maps a block's content back to the source, where it also has indents, `>` marks and bullets. */
export class BlockSource {
  private readonly contentLines: Lines;
  private shifts: Map<number, number> | undefined;

  constructor(
    readonly content: string,
    readonly line: number,
    private readonly source: Lines,
    /** For a table cell, the column at which the content starts. */
    private readonly column?: number,
  ) {
    this.contentLines = new Lines(content);
  }

  /** The index in the source of an index in the content. */
  locate(index: number): number {
    const { line, column } = this.contentLines.positionAt(index);
    this.shifts ??= new Map();
    const shift = this.shifts.get(line) ?? this.column ?? this.shiftOf(line);
    this.shifts.set(line, shift);
    // In a cell, each | was written \|.
    const escapes = this.column === undefined ? 0 : this.content.slice(0, index + 1).split('|').length - 1;
    return this.source.startOf(this.line + line - 1) + Math.max(0, shift + column - 1 + escapes);
  }

  /** The span of the source for a span of the content. */
  spanOf({ start, end }: Span): Span {
    return { start: this.locate(start), end: end > start ? this.locate(end - 1) + 1 : this.locate(start) };
  }

  /** As `spanOf`, without the surrounding white space. */
  trimmedSpanOf(start = 0, end = this.content.length): Span {
    return this.spanOf(trimSpan(this.content, { start, end }));
  }

  private shiftOf(line: number): number {
    const content = this.contentLines.textOf(line);
    const trimmed = content.trimStart();
    const found = this.source.textOf(this.line + line - 1).lastIndexOf(trimmed);
    return found < 0 ? 0 : found - (content.length - trimmed.length);
  }
}
