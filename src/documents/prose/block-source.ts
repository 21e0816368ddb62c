import { Lines } from '../../model/lines.js';

/** Finds the content of a block in the source, from which the parser took indents, `>` marks and bullets. */
export class BlockSource {
  private readonly contentLines: Lines;
  private shifts: Map<number, number> | undefined;

  constructor(
    readonly content: string,
    readonly line: number,
    private readonly source: Lines,
    /** For a table cell, where in its line the content starts. */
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
    return this.source.startOf(this.line + line - 1) + Math.max(0, shift + column - 1);
  }

  private shiftOf(line: number): number {
    const content = this.contentLines.textOf(line);
    const trimmed = content.trimStart();
    const found = this.source.textOf(this.line + line - 1).lastIndexOf(trimmed);
    return found < 0 ? 0 : found - (content.length - trimmed.length);
  }
}
