import { partitionPoint } from '../../model/lines.js';
import type { Value } from '../../model/value.js';

/** A stretch of the plain text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Lines count from 1 within the source, and tell which section a part is in. */
export interface Part {
  readonly line: number;
}

/** Gives an index in the source. Working one out takes a search, so it waits for a finding. */
export type Locate = () => number;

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
}

/** From `start` on, the plain text follows the source character by character, until the next piece. */
export interface Piece {
  readonly start: number;
  locate(distance: number): number;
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
    readonly lineStart: (line: number) => number,
  ) {}

  /** Where a character of the plain text sits in the file. */
  offsetAt(index: number): number {
    return this.source.offsetAt(this.sourceIndexAt(index));
  }

  sourceIndexAt(index: number): number {
    const piece = this.pieces[partitionPoint(this.pieces, ({ start }) => start <= index) - 1];
    return piece ? piece.locate(index - piece.start) : 0;
  }

  offsetOfLine(line: number): number {
    return this.source.offsetAt(this.lineStart(line));
  }
}
