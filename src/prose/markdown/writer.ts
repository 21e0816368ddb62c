import type { Span } from '../../util/lines.js';
import type { BlockSource } from '../block-source.js';
import type { Prose } from '../prose.js';

/** Builds the plain text one passage at a time, and records where each piece came from. */
export class ProseWriter {
  private readonly finished: string[] = [];
  private finishedLength = 0;
  private passage = '';
  private separator = '';

  constructor(readonly prose: Prose) {}

  /** Where the next character will go. */
  get position(): number {
    return this.passageStart + this.passage.length;
  }

  private get passageStart(): number {
    return this.finishedLength + this.separator.length;
  }

  /** The separator is written only if the passage turns out to hold any text. */
  begin(separator: string): void {
    this.separator = this.finishedLength > 0 ? separator : '';
  }

  /** Adds text that starts at `index` in the block's content. */
  write(text: string, block: BlockSource, index: number, sourceLength?: number): void {
    const kept = this.passage === '' ? text.trimStart() : text;
    if (kept === '') return;
    const from = index + text.length - kept.length;
    this.prose.pieces.push({ start: this.position, locate: (distance) => block.locate(from + distance), sourceLength });
    this.passage += kept;
  }

  end(): Span & { readonly text: string } {
    const text = this.passage.trimEnd();
    const start = text === '' ? this.finishedLength : this.passageStart;
    const span = { start, end: start + text.length, text };
    if (text !== '') {
      this.finished.push(this.separator, text);
      this.finishedLength = span.end;
      this.prose.passages.push(span);
    }
    this.passage = '';
    return span;
  }

  finish(): Prose {
    this.prose.text = this.finished.join('');
    return this.prose;
  }
}
