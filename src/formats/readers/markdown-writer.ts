// Writes Markdown that reads back as exactly the given text, and records where each word came from.

export interface Style {
  readonly href?: string | undefined;
  readonly isBold?: boolean;
  readonly isCode?: boolean;
}

/** A word, a space, or Markdown that is ready. */
export interface Run {
  readonly text: string;
  /** The offset in the page. */
  readonly at: number;
  readonly style: Style;
  readonly isMarkup?: boolean;
}

export interface MappedText {
  readonly text: string;
  /** From each `start` on, the text follows the page from `at`. */
  readonly map: readonly { readonly start: number; readonly at: number }[];
}

export function destination(url: string): string {
  return `(<${url
    .trim()
    .replace(/^data:.*/is, 'data:')
    .replace(/[\t\n]/g, '')
    .replace(/[\\<>&]/g, '\\$&')
    .replaceAll('|', '%7C')}>)`;
}

export function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>&|#~${!]/g, '\\$&');
}

const isLetter = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);

export class MarkdownWriter {
  private readonly parts: string[] = [];
  private readonly map: { start: number; at: number }[] = [];
  private length = 0;

  write(text: string, at?: number): void {
    const last = this.map.at(-1);
    if (at !== undefined && (!last || last.at - last.start !== at - this.length))
      this.map.push({ start: this.length, at });
    this.parts.push(text);
    this.length += text.length;
  }

  /** `lineBreak` stands for a run that is a line feed. */
  writeRuns(runs: readonly Run[], lineBreak: string): void {
    let [open, gap, previous]: [Style, string, string] = [{}, '', ''];
    const restyle = (next: Style, { text, at }: Pick<Run, 'text' | 'at'>): void => {
      const changesLink = next.href !== open.href;
      const changesBold = changesLink || !next.isBold !== !open.isBold;
      const changesCode = changesBold || !next.isCode !== !open.isCode;
      const [closesBold, opensBold] = [changesBold && open.isBold, changesBold && next.isBold];
      if (changesCode && open.isCode) this.write('</code>');
      if (closesBold) this.write('**');
      if (changesLink && open.href !== undefined) this.write(`]${destination(open.href)}`);
      // Asterisks between a letter and punctuation are no bold.
      const [endsInLetter, startsInLetter] = [
        isLetter(previous.at(-1)) && !open.isCode,
        isLetter(text[0]) && !next.isCode,
      ];
      const needsSpace =
        (closesBold && !endsInLetter && startsInLetter) || (opensBold && endsInLetter && !startsInLetter);
      this.write(gap || (needsSpace && !changesLink ? ' ' : ''));
      if (changesLink && next.href !== undefined) this.write('[', at);
      if (opensBold) this.write('**', at);
      if (changesCode && next.isCode) this.write('<code>', at);
      open = next;
    };
    for (const run of runs) {
      if (run.text === ' ' || run.text === '\n') {
        if (previous !== '') gap = run.text === '\n' ? lineBreak : gap || ' ';
        continue;
      }
      const startsLine = previous === '' || gap.includes('\n');
      restyle(run.style, run);
      const text = run.isMarkup ? run.text : escaped(run.text);
      this.write(startsLine && !run.isMarkup ? text.replace(/^(\d+(?=[.)]$))?([-+=.):])/, '$1\\$2') : text, run.at);
      [gap, previous] = ['', run.text];
    }
    gap = '';
    restyle({}, { text: '', at: 0 });
  }

  finish(): MappedText {
    return { text: `${this.parts.join('')}\n`, map: this.map };
  }
}
