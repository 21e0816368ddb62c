import type { Lines, Span } from '../../model/lines.js';
import { partitionPoint, START_OF_FILE } from '../../model/lines.js';
import type { Value } from '../../model/value.js';

/** Lines count from 1 within the source, and tell which section a part is in. */
export interface Part {
  readonly line: number;
}

/** Gives a span of the source. Working one out takes a search, so that waits until a finding needs it. */
export type Locate = () => Span;

export interface Heading extends Part, Span {
  readonly level: number;
  readonly title: string;
  /** The first line below it. */
  readonly nextLine: number;
}

export interface Link extends Part, Span {
  readonly url: string;
  readonly isImage: boolean;
  readonly locate: Locate;
}

export interface Item extends Part, Span {
  readonly checked: boolean | null;
  readonly locate: Locate;
}

export interface Cell extends Span {
  readonly header: string;
  readonly locate: Locate;
}

export interface Row extends Part {
  readonly cells: readonly Cell[];
}

/** The span is the value of a `**Key:** value` line. */
export interface Field extends Part, Span {
  readonly key: string;
  readonly locate: Locate;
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
export interface Piece {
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
  readonly fields: Field[] = [];
  readonly codeBlocks: CodeBlock[] = [];
  readonly codeSpans: (Part & Span)[] = [];
  /** Every block that shows something. */
  readonly blocks: Part[] = [];

  constructor(
    readonly source: Value,
    /** Of the source. */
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
