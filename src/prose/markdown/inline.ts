import type { BlockSource } from '../block-source.js';
import type { Bold, Link, Locate, TextLine } from '../prose.js';
import { writeTag } from './html.js';
import { indexOf, type MarkdownToken } from './token.js';
import type { ProseWriter } from './writer.js';

type OpenLink = { -readonly [Name in keyof Link]: Link[Name] };

/** Writes one paragraph, heading or cell as plain text, and records its links, code, lines and bold text. */
export class InlineWriter {
  readonly lines: TextLine[] = [];
  readonly bold: Bold[] = [];
  private lineStart: number;
  /** Where the current line starts in the content. */
  private lineIndex = 0;
  private readonly openBold: Omit<Bold, 'end'>[] = [];
  private link: OpenLink | undefined;
  /** Where in the content the open link starts. */
  private linkIndex = 0;
  private codeStart: number | undefined;

  constructor(
    private readonly writer: ProseWriter,
    private readonly block: BlockSource,
  ) {
    this.lineStart = writer.position;
  }

  writeAll(tokens: readonly MarkdownToken[]): void {
    const { length } = this.block.content;
    tokens.forEach((token, position) => {
      const next = tokens[position + 1];
      this.write(token, startOf(token, tokens[position - 1]), next ? startOf(next, token) : length);
    });
    this.endLine(length);
  }

  /** `index` and `nextIndex` are where this token and the next start in the content. */
  private write(token: MarkdownToken, index: number, nextIndex: number): void {
    const { writer, block } = this;
    switch (token.type) {
      case 'text':
        writer.write(token.content, block, index);
        break;
      case 'text_special':
        // A backslash that escapes nothing stays as it is written.
        writer.write(token.content, block, index, token.content === token.markup ? undefined : token.markup.length);
        break;
      case 'softbreak':
      case 'hardbreak':
        this.endLine(index);
        writer.write('\n', block, index);
        this.lineStart = writer.position;
        this.lineIndex = block.content.indexOf('\n', index) + 1;
        break;
      case 'code_inline':
        this.codeStart = writer.position;
        writer.write(token.content, block, index + token.markup.length + codePadding(token, block.content, index));
        this.endCode();
        break;
      case 'strong_open':
        this.openBold.push({ start: writer.position, index: Math.max(0, index) });
        break;
      case 'strong_close': {
        const opened = this.openBold.pop();
        if (opened && this.openBold.length === 0) this.bold.push({ ...opened, end: writer.position });
        break;
      }
      case 's_open':
        this.mark('~~');
        break;
      case 'image':
        this.mark(`![${token.content}]`);
        this.addLink(token.attrGet('src'), true, () => block.trimmedSpanOf(index, nextIndex));
        break;
      case 'link_open':
        this.link = this.addLink(token.attrGet('href'), false, () => block.trimmedSpanOf(index, nextIndex));
        this.linkIndex = index;
        break;
      case 'link_close':
        this.endLink(nextIndex);
        break;
      case 'html_inline':
        this.writeHtml(token.content, index);
        break;
    }
  }

  private writeHtml(tag: string, index: number): void {
    const { links } = this.writer.prose;
    const linksBefore = links.length;
    // In `Promise<User>`, the tag is a part of what is said.
    if (/^<(?!(?:br|a|b|i|em|strong|code)\b)[a-z]/i.test(tag)) this.mark(tag);
    writeTag(this.writer, tag, this.block, index);
    if (links[linksBefore]?.isImage === false) [this.link, this.linkIndex] = [links[linksBefore], index];
    if (/^<\/a\s*>/i.test(tag)) this.endLink(index + tag.length);
    if (/^<code\b/i.test(tag)) this.codeStart = this.writer.position;
    if (/^<\/code\s*>/i.test(tag)) this.endCode();
  }

  private mark(text: string): void {
    this.writer.prose.marks.push({ line: this.block.line, start: this.writer.position, text });
  }

  private addLink(url: string | null, isImage: boolean, locate: Locate): OpenLink {
    const { writer, block } = this;
    const { position } = writer;
    const link = { line: block.line, start: position, end: position, url: url ?? '', isImage, locate };
    writer.prose.links.push(link);
    return link;
  }

  private endLink(endIndex: number): void {
    const { link, block, linkIndex } = this;
    if (link) [link.end, link.locate] = [this.writer.position, () => block.trimmedSpanOf(linkIndex, endIndex)];
    this.link = undefined;
  }

  private endCode(): void {
    const { writer, codeStart: start } = this;
    if (start !== undefined) writer.prose.codeSpans.push({ line: this.block.line, start, end: writer.position });
    this.codeStart = undefined;
  }

  private endLine(endIndex: number): void {
    this.lines.push({
      start: this.lineStart,
      end: this.writer.position,
      content: { start: this.lineIndex, end: endIndex },
    });
  }
}

/** Where a token starts in the content of its block. */
function startOf(token: MarkdownToken, previous: MarkdownToken | undefined): number {
  // markdown-it records a link's start after the `[`, and the text of `<https://…>` at the `<`.
  if (token.type === 'link_open') return indexOf(token) - (token.markup === 'autolink' ? 0 : 1);
  return indexOf(token) + (previous?.markup === 'autolink' && previous.nesting === 1 ? 1 : 0);
}

/** CommonMark strips one space from each end of a code span that has a space at both. */
function codePadding({ markup, content }: MarkdownToken, source: string, index: number): number {
  return source.startsWith(markup, index + markup.length + content.length) ? 0 : 1;
}
