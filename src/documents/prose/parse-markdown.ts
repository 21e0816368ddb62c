import { tooDeep } from '../../model/limits.js';
import type { Span } from '../../model/lines.js';
import { Lines } from '../../model/lines.js';
import { MemoryWatch } from '../../model/memory.js';
import type { Value } from '../../model/value.js';
import { BlockSource } from './block-source.js';
import { writeHtmlBlock } from './html.js';
import { InlineWriter } from './inline.js';
import type { Locate } from './prose.js';
import { type Cell, type Item, Prose } from './prose.js';
import { indexOf, type Token, tokenize } from './tokenizer.js';
import { ProseWriter } from './writer.js';

type OpenItem = { -readonly [Name in keyof Item]: Item[Name] };

interface OpenRow {
  readonly line: number;
  readonly cells: Cell[];
  /** How far along the source line the cells have been found. */
  column: number;
}

const CHECKBOX = /^\[([ xX])\](?:[ \t]+|$)/;
const CONTAINERS = new Set(['blockquote_open', 'list_item_open']);

/** Reads a text value as CommonMark with tables and task lists. */
export function parseMarkdown(source: Value, maxDepth: number): Prose {
  const text = String(source.data).replace(/\r\n?/g, '\n');
  const memory = new MemoryWatch();
  return new BlockReader(source, new Lines(text), maxDepth).read(tokenize(text, maxDepth + 1, memory), memory);
}

/** From an item's bullet to the end of its own text. */
function itemLocator(lines: Lines, line: number, lastLine: number): Locate {
  return () => {
    const { start, end } = lines.spanOf(line, lastLine);
    return { start: start + Math.max(0, lines.textOf(line).search(/[^\s>]/)), end };
  };
}

class BlockReader {
  private readonly prose: Prose;
  private readonly writer: ProseWriter;
  private quoteDepth = 0;
  /** The list item whose own text is still going on. */
  private item: OpenItem | undefined;
  private headers: string[] = [];
  private row: OpenRow = { line: 0, cells: [], column: 0 };
  private previousWasTight = false;

  constructor(
    source: Value,
    private readonly lines: Lines,
    private readonly maxDepth: number,
  ) {
    this.prose = new Prose(source, lines);
    this.writer = new ProseWriter(this.prose);
  }

  read(tokens: readonly Token[], memory: MemoryWatch): Prose {
    tokens.forEach((token, index) => {
      memory.step(1 + (token.children?.length ?? 0));
      if (token.type === 'inline') this.readInline(token, tokens[index - 1] as Token, tokens[index - 2]);
      else this.readBlock(token, (token.map?.[0] ?? 0) + 1);
    });
    return this.writer.finish();
  }

  private readBlock(token: Token, line: number): void {
    const { prose, lines } = this;
    if (token.level >= this.maxDepth && CONTAINERS.has(token.type)) {
      throw tooDeep(this.maxDepth, prose.linesInFile(line).start);
    }
    switch (token.type) {
      case 'blockquote_open':
      case 'blockquote_close':
        this.quoteDepth += token.nesting;
        break;
      case 'list_item_open': {
        this.item = { line, start: 0, end: 0, checked: null, locate: itemLocator(lines, line, line) };
        prose.items.push(this.item);
        break;
      }
      case 'list_item_close':
        this.item = undefined;
        break;
      case 'table_open':
        this.headers = [];
        break;
      case 'tr_open':
        this.row = { line, cells: [], column: 0 };
        if (this.headers.length > 0) prose.rows.push(this.row);
        break;
      case 'fence':
      case 'code_block':
        this.readCode(token, line);
        break;
      case 'html_block':
        this.writer.begin('\n\n');
        if (writeHtmlBlock(this.writer, new BlockSource(token.content, line, lines))) prose.blocks.push({ line });
        break;
    }
  }

  private readCode({ type, info, content, map }: Token, line: number): void {
    const text = content.replace(/\n$/, '');
    const lineCount = content === '' ? 0 : text.split('\n').length;
    const isClosed = (map?.[1] ?? 0) - line > lineCount;
    const fence = type === 'fence' ? (isClosed ? 'closed' : 'unclosed') : undefined;
    const block = new BlockSource(text, fence ? line + 1 : line, this.lines);
    const [lang = '', lastLine] = [info.trim().split(/\s/)[0], map?.[1] ?? line];
    this.prose.codeBlocks.push({ line, lastLine, lang, text, fence, locateText: (span) => block.spanOf(span) });
    this.prose.blocks.push({ line });
  }

  private readInline(token: Token, opener: Token, beforeOpener: Token | undefined): void {
    const isCell = opener.type === 'th_open' || opener.type === 'td_open';
    const block = isCell
      ? this.cellSource(token.content)
      : new BlockSource(token.content, (token.map?.[0] ?? 0) + 1, this.lines);
    const children = token.children ?? [];
    const isParagraph = opener.type === 'paragraph_open';
    if (isParagraph && beforeOpener?.type === 'list_item_open') this.takeCheckbox(children[0]);

    const isTight = isCell || opener.hidden;
    const startsLine = isTight && this.previousWasTight ? '\n' : '\n\n';
    this.writer.begin(isCell && this.row.cells.length > 0 ? '\t' : startsLine);
    this.previousWasTight = isTight;
    new InlineWriter(this.writer, block, isParagraph).writeAll(children);
    const passage = this.writer.end();
    if (passage.text !== '' || children.some(({ type }) => type === 'image')) this.prose.blocks.push(block);

    if (isCell) this.addCell(passage, block, opener.type === 'th_open');
    else if (isParagraph) this.extendItem(passage, token.map?.[1] ?? block.line);
    else if (this.quoteDepth === 0) this.addHeading(passage, opener);
  }

  private takeCheckbox(first: Token | undefined): void {
    const box = first?.type === 'text' ? CHECKBOX.exec(first.content) : null;
    if (!first || !box || !this.item) return;
    this.item.checked = box[1] !== ' ';
    first.content = first.content.slice(box[0].length);
    first.meta = indexOf(first) + box[0].length;
  }

  private extendItem({ start, end }: Span, lastLine: number): void {
    if (!this.item || start === end) return;
    if (this.item.end === 0) this.item.start = start;
    this.item.end = end;
    this.item.locate = itemLocator(this.lines, this.item.line, lastLine);
  }

  private cellSource(content: string): BlockSource {
    const { row, lines } = this;
    // The parser has turned each \| into |, so only what comes before one is still as written.
    const column = Math.max(row.column, lines.textOf(row.line).indexOf(content.split('|')[0] ?? '', row.column));
    row.column = column + content.length + content.split('|').length - 1;
    return new BlockSource(content, row.line, lines, column);
  }

  private addCell({ start, end, text }: Span & { text: string }, block: BlockSource, isHeader: boolean): void {
    const { cells } = this.row;
    if (isHeader) this.headers.push(text);
    cells.push({ header: this.headers[cells.length] ?? '', start, end, locate: () => block.trimmedSpanOf() });
  }

  private addHeading({ start, end, text }: Span & { text: string }, { tag, map }: Token): void {
    const [first = 0, next = 0] = map ?? [];
    const title = text.replaceAll('\n', ' ');
    this.prose.headings.push({ line: first + 1, nextLine: next + 1, level: Number(tag.slice(1)), title, start, end });
  }
}
