import type { Value } from '../model/value.js';
import { type Lines, partitionPoint, type Span, START_OF_FILE } from '../util/lines.js';
import type { BlockSource } from './block-source.js';

/** A part of the prose. `line` counts from 1 within the source, and decides which section holds the part. */
export interface Part {
  readonly line: number;
}

/** Gives a span of the source. Lazy, since the span takes a search and only a finding needs it. */
export type Locate = () => Span;

/** Text that stands outside the plain text, at `start`. */
export interface Mark extends Part {
  readonly start: number;
  readonly text: string;
}

export interface Heading extends Part, Span {
  readonly level: number;
  readonly title: string;
  /** The first line below the heading. */
  readonly nextLine: number;
}

export interface Link extends Part, Span {
  readonly url: string;
  readonly isImage: boolean;
  readonly locate: Locate;
}

/** A stretch of the plain text that has its own source: a cell, or the value of a field or an item. */
export interface Excerpt extends Span {
  /** Includes the key or bullet. */
  readonly locate: Locate;
  /** Excludes the key or bullet. */
  readonly locateValue: Locate;
}

export interface Item extends Part, Excerpt {
  readonly checked: boolean | null;
}

export interface Cell extends Excerpt {
  readonly header: string;
  readonly text: string;
}

export interface Row extends Part {
  /** Undefined for a broken row. */
  readonly cells: readonly Cell[] | undefined;
}

export interface Table extends Part {
  /** Empty for a table that would not render as one. */
  readonly header: readonly Cell[];
  readonly rows: readonly Row[];
}

interface TableFault extends Part {
  /** The kind of fault, in a word or two. */
  readonly cause: string;
  readonly message: string;
}

/** The span is the value of a `**Key:** value` line. */
export interface BoldField extends Part, Excerpt {
  readonly key: string;
}

/** A line of a paragraph. Its span is in the plain text, and `content` is its span in the paragraph's content. */
export interface TextLine extends Span {
  readonly content: Span;
}

/** Bold text. `index` is where its marks start in the paragraph's content. */
export interface Bold extends Span {
  readonly index: number;
}

export interface Paragraph extends Part {
  readonly block: BlockSource;
  readonly lines: readonly TextLine[];
  readonly bold: readonly Bold[];
}

export interface CodeBlock extends Part {
  readonly lang: string;
  readonly text: string;
  readonly fence?: 'closed' | 'unclosed';
  readonly lastLine: number;
  /** From a span of `text` to a span of the source. */
  locateText(span: Span): Span;
}

/** From `start` on, the plain text follows the source character by character, until the next piece. */
interface Piece {
  readonly start: number;
  locate(distance: number): number;
  /** Set for an escape or an entity, which is longer in the source than in the plain text. */
  readonly sourceLength?: number | undefined;
}

/** What a reader sees of a text, and its structure. Every list is in the order of the source. */
export class Prose {
  text = '';
  readonly pieces: Piece[] = [];
  /** Paragraphs, headings and cells: a phrase never runs from one into the next. */
  readonly passages: Span[] = [];
  readonly headings: Heading[] = [];
  readonly links: Link[] = [];
  readonly items: Item[] = [];
  readonly rows: Row[] = [];
  readonly tables: Table[] = [];
  readonly tableFaults: TableFault[] = [];
  /** A renderer pads short rows, so only the `tables` directive reports them. */
  readonly shortRows: TableFault[] = [];
  readonly paragraphs: Paragraph[] = [];
  /** The titles of all headings, even in a block quote, and every `{#id}` and HTML id. */
  readonly anchors = { titles: [] as string[], ids: [] as string[] };
  readonly codeBlocks: CodeBlock[] = [];
  readonly codeSpans: (Part & Span)[] = [];
  /** What the plain text leaves out and a rewrite must keep: strike-through, tags, and the descriptions of images. */
  readonly marks: Mark[] = [];
  /** Every block or cell that shows something. The span of a code block is empty. */
  readonly blocks: (Part & Span)[] = [];

  constructor(
    readonly source: Value,
    /** The lines of the source. */
    readonly lines: Lines,
  ) {}

  /** Where a span of the plain text is in the file. */
  spanInFile(span: Span): Span {
    return this.source.spanInFile(this.spanInSource(span));
  }

  spanInSource({ start, end }: Span): Span {
    const first = this.characterInSource(start);
    return { start: first.start, end: end > start ? this.characterInSource(end - 1).end : first.start };
  }

  linesInFile(line: number, lastLine = line): Span {
    return this.source.spanInFile(this.lines.spanOf(line, lastLine));
  }

  private characterInSource(index: number): Span {
    const piece = this.pieces[partitionPoint(this.pieces, ({ start }) => start <= index) - 1];
    if (!piece) return START_OF_FILE;
    const start = piece.locate(piece.sourceLength ? 0 : index - piece.start);
    return { start, end: start + (piece.sourceLength ?? 1) };
  }
}
