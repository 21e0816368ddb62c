import type { BlockSource } from './block-source.js';
import { writeTag } from './html.js';
import type { Link } from './prose.js';
import { indexOf, type Token } from './tokenizer.js';
import type { ProseWriter } from './writer.js';

type OpenLink = { -readonly [Name in keyof Link]: Link[Name] };

/** Bold text at the start of a line, which may turn out to be the key of a field. */
interface Label {
  readonly start: number;
  readonly index: number;
  end?: number;
}

/** Writes the tokens of one paragraph, heading or cell as plain text, and notes its links, code and fields. */
export class InlineWriter {
  private lineStart: number;
  private label: Label | undefined;
  private link: OpenLink | undefined;
  private codeStart: number | undefined;

  constructor(
    private readonly writer: ProseWriter,
    private readonly block: BlockSource,
    private readonly mayHoldFields: boolean,
  ) {
    this.lineStart = writer.position;
  }

  writeAll(tokens: readonly Token[]): void {
    let previous: Token | undefined;
    for (const token of tokens) {
      // The text of <https://…> is pushed while the parser still stands on the bracket.
      this.write(token, indexOf(token) + (previous?.markup === 'autolink' && previous.nesting === 1 ? 1 : 0));
      previous = token;
    }
    this.endLine();
  }

  private write(token: Token, index: number): void {
    const { writer, block } = this;
    switch (token.type) {
      case 'text':
      case 'text_special':
        writer.write(token.content, block, index);
        break;
      case 'softbreak':
      case 'hardbreak':
        this.endLine();
        writer.write('\n', block, index);
        this.lineStart = writer.position;
        break;
      case 'code_inline':
        this.codeStart = writer.position;
        writer.write(token.content, block, index + token.markup.length);
        this.endCode();
        break;
      case 'strong_open':
        if (writer.position === this.lineStart) this.label = { start: writer.position, index: Math.max(0, index) };
        break;
      case 'strong_close':
        if (this.label) this.label.end ??= writer.position;
        break;
      case 'image':
        this.addLink(token.attrGet('src'), index, true);
        break;
      case 'link_open':
        this.link = this.addLink(token.attrGet('href'), token.markup === 'autolink' ? index : index - 1, false);
        break;
      case 'link_close':
        this.endLink();
        break;
      case 'html_inline':
        this.writeHtml(token.content, index);
        break;
    }
  }

  private writeHtml(tag: string, index: number): void {
    const { links } = this.writer.prose;
    const linksBefore = links.length;
    writeTag(this.writer, tag, this.block, index);
    if (links[linksBefore]?.isImage === false) this.link = links[linksBefore];
    if (/^<\/a\s*>/i.test(tag)) this.endLink();
    if (/^<code\b/i.test(tag)) this.codeStart = this.writer.position;
    if (/^<\/code\s*>/i.test(tag)) this.endCode();
  }

  private addLink(url: string | null, index: number, isImage: boolean): OpenLink {
    const { writer, block } = this;
    const { position } = writer;
    const locate = (): number => block.locate(index);
    const link = { line: block.line, start: position, end: position, url: url ?? '', isImage, locate };
    writer.prose.links.push(link);
    return link;
  }

  private endLink(): void {
    if (this.link) this.link.end = this.writer.position;
    this.link = undefined;
  }

  private endCode(): void {
    const { writer, codeStart: start } = this;
    if (start !== undefined) writer.prose.codeSpans.push({ line: this.block.line, start, end: writer.position });
    this.codeStart = undefined;
  }

  private endLine(): void {
    const { writer, block, label } = this;
    this.label = undefined;
    if (label?.end === undefined || !this.mayHoldFields) return;
    const bold = writer
      .since(label.start)
      .slice(0, label.end - label.start)
      .trimEnd();
    const rest = writer.since(label.end);
    const gap = (/[:：]$/.test(bold) ? /^\s*/ : /^\s*[:：]\s*/).exec(rest)?.[0];
    const key = bold.replace(/[:：]$/, '').trim();
    if (gap === undefined || key === '') return;
    const start = label.end + gap.length;
    const end = start + rest.slice(gap.length).trimEnd().length;
    writer.prose.fields.push({ line: block.line, key, start, end, locate: () => block.locate(label.index) });
  }
}
