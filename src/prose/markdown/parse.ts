import { tooDeep } from '../../model/limits.js';
import type { Value } from '../../model/value.js';
import { Lines, type Span, START_OF_FILE } from '../../util/lines.js';
import { MemoryWatch } from '../../util/memory.js';
import { BlockSource } from '../block-source.js';
import { type Item, Prose } from '../prose.js';
import { writeHtmlBlock } from './html.js';
import { InlineWriter } from './inline.js';
import { TableReader } from './tables.js';
import { isClosedFence, type MarkdownToken, metaOf } from './token.js';
import { tokenize } from './tokenizer.js';
import { ProseWriter } from './writer.js';

type OpenItem = { -readonly [Name in keyof Item]: Item[Name] };
type Passage = Span & { readonly text: string };

const CONTAINERS = new Set(['blockquote_open', 'list_item_open', 'indented_open']);

/** Reads a text value as CommonMark, with the extensions that agents write. */
export function parseMarkdown(source: Value, maxDepth: number, isMdx = false): Prose {
  const text = String(source.data).replace(/\r\n?/g, '\n');
  const memory = new MemoryWatch();
  const tokens = tokenize(text, maxDepth + 1, { memory, isMdx });
  return new BlockReader(source, new Lines(text), maxDepth).read(tokens, memory);
}

class BlockReader {
  private readonly prose: Prose;
  private readonly writer: ProseWriter;
  private readonly tables: TableReader;
  private quoteDepth = 0;
  /** The list item that the next paragraph belongs to. */
  private item: OpenItem | undefined;
  private row = { line: 0, isEmpty: true };
  private previousWasTight = false;

  constructor(
    source: Value,
    private readonly lines: Lines,
    private readonly maxDepth: number,
  ) {
    this.prose = new Prose(source, lines);
    this.writer = new ProseWriter(this.prose);
    this.tables = new TableReader(this.prose);
  }

  read(tokens: readonly MarkdownToken[], memory: MemoryWatch): Prose {
    tokens.forEach((token, index) => {
      memory.step(1 + (token.children?.length ?? 0));
      if (token.type === 'inline') this.readInline(token, tokens[index - 1] as MarkdownToken);
      else this.readBlock(token, (token.map?.[0] ?? 0) + 1);
    });
    return this.writer.finish();
  }

  private readBlock(token: MarkdownToken, line: number): void {
    const { prose, lines, tables } = this;
    if (token.level >= this.maxDepth && CONTAINERS.has(token.type))
      throw tooDeep(this.maxDepth, prose.linesInFile(line).start);
    switch (token.type) {
      case 'blockquote_open':
      case 'blockquote_close':
        this.quoteDepth += token.nesting;
        break;
      case 'list_item_open':
        this.openItem(line);
        break;
      case 'list_item_close':
        this.item = undefined;
        break;
      case 'table_open':
        tables.beginTable(line);
        break;
      case 'tr_open':
        this.row = { line, isEmpty: true };
        break;
      case 'tr_close':
        tables.endRow(this.row.line);
        break;
      case 'fence':
      case 'code_block':
        this.readCode(token, line);
        break;
      case 'html_block':
        this.writer.begin('\n\n');
        writeHtmlBlock(this.writer, new BlockSource(token.content, line, lines));
        break;
    }
  }

  private openItem(line: number): void {
    const { lines } = this;
    const locate = (): Span => ({
      start: lines.startOf(line) + Math.max(0, lines.textOf(line).search(/[^\s>]/)),
      end: Math.max(lines.spanOf(line).end, item.locateValue().end),
    });
    const item: OpenItem = { line, start: 0, end: 0, checked: null, locate, locateValue: () => START_OF_FILE };
    this.item = item;
    this.prose.items.push(item);
    this.tables.noteOtherBlock();
  }

  private readCode(token: MarkdownToken, line: number): void {
    const { type, info, content, map } = token;
    const text = content.replace(/\n$/, '');
    const fence = type === 'fence' ? (isClosedFence(token) ? 'closed' : 'unclosed') : undefined;
    const block = new BlockSource(text, fence ? line + 1 : line, this.lines);
    const [lang = '', lastLine] = [info.trim().split(/\s/)[0], map?.[1] ?? line];
    this.prose.codeBlocks.push({ line, lastLine, lang, text, fence, locateText: (span) => block.spanOf(span) });
    this.prose.blocks.push({ line, start: 0, end: 0 });
    this.tables.noteOtherBlock();
  }

  private readInline(token: MarkdownToken, opener: MarkdownToken): void {
    const { cellStart, isPadding, checked, id } = metaOf(token);
    const isCell = cellStart !== undefined;
    const line = isCell ? this.row.line : (token.map?.[0] ?? 0) + 1;
    const block = new BlockSource(
      token.content,
      line,
      this.lines,
      isCell ? cellStart - this.lines.startOf(line) : undefined,
    );
    const children = token.children ?? [];
    const isTight = isCell || opener.hidden;
    const startsLine = isTight && this.previousWasTight ? '\n' : '\n\n';
    this.writer.begin(isCell && !this.row.isEmpty ? '\t' : startsLine);
    this.previousWasTight = isTight;
    const inline = new InlineWriter(this.writer, block);
    inline.writeAll(children);
    const passage = this.writer.end();
    if (passage.text !== '' || children.some(({ type }) => type === 'image'))
      this.prose.blocks.push({ line, start: passage.start, end: passage.end });
    if (isCell) {
      const locate = (): Span => block.trimmedSpanOf();
      this.tables.addCell({ ...passage, locate, locateValue: locate }, isPadding);
      this.row.isEmpty = false;
    } else if (opener.type === 'paragraph_open') {
      if (passage.text !== '') this.prose.paragraphs.push({ line, block, lines: inline.lines, bold: inline.bold });
      this.tables.readParagraph(block);
      this.extendItem(passage, block, checked);
    } else this.addHeading(passage, opener, id);
  }

  private extendItem({ start, end }: Span, block: BlockSource, checked: boolean | undefined): void {
    const { item } = this;
    if (item) item.checked = checked ?? item.checked;
    if (!item || start === end) return;
    const first = item.end === 0 ? (): Span => block.trimmedSpanOf() : item.locateValue;
    if (item.end === 0) item.start = start;
    item.end = end;
    item.locateValue = () => ({ start: first().start, end: block.trimmedSpanOf().end });
  }

  private addHeading({ start, end, text }: Passage, { tag, map }: MarkdownToken, id: string | undefined): void {
    const [first = 0, next = 0] = map ?? [];
    const title = text.replaceAll('\n', ' ');
    const { anchors, headings } = this.prose;
    anchors.titles.push(title);
    if (id !== undefined) anchors.ids.push(id);
    if (this.quoteDepth === 0)
      headings.push({ line: first + 1, nextLine: next + 1, level: Number(tag.slice(1)), title, start, end });
    this.tables.noteOtherBlock();
  }
}
