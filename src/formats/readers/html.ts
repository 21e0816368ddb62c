// Turns a page into Markdown, so that every rule on prose reads it as it reads any other.

import { parse } from 'parse5';
import {
  attribute,
  contains,
  type Element,
  elementsIn,
  gridOf,
  isElement,
  type Node,
  offsetOf,
  shownIn,
  standsApart,
  textIn,
} from './html-tree.js';
import { destination, escaped, type MappedText, MarkdownWriter, type Run, type Style } from './markdown-writer.js';
import { superscript } from './superscript.js';

const BLOCK =
  /^(?:p|div|section|article|aside|header|footer|main|nav|address|figure|figcaption|form|fieldset|legend|details|summary|dialog|center|d[ltd]|hr|[ou]l|li|h[1-6]|pre|blockquote|table|caption|t[rdh]|text|option|body)$/;
/** As Mammoth names the notes of a Word document, and the links to and from them. */
const NOTE = /^#?(foot|end)note-(ref-)?(\d+)$/;
/** An entity makes a word longer in the page than it reads, but not by more than this. */
const SEARCH_LENGTH = 200;

export function htmlToMarkdown(html: string): MappedText {
  return new Converter(html).convert();
}

class Converter {
  private readonly writer = new MarkdownWriter();
  private readonly linkedIds: ReadonlySet<string>;
  private runs: Run[] = [];
  /** What starts each line, and what starts the next one instead, if that opens an item. */
  private indent = '';
  private opening: { readonly text: string; readonly at: number | undefined } | undefined;
  /** In a heading or a cell, blocks are only words apart. */
  private isOneLine = false;

  constructor(private readonly html: string) {
    this.linkedIds = new Set(Array.from(html.matchAll(/href=["']?#([^\s"'>]+)/gi), ([, id = '']) => id));
  }

  convert(): MappedText {
    for (const node of parse(this.html, { sourceCodeLocationInfo: true }).childNodes) this.visit(node, {});
    this.endParagraph();
    return this.writer.finish();
  }

  private visit(node: Node, style: Style): void {
    if (!isElement(node)) {
      this.addWords(textIn(node), offsetOf(node) ?? 0, style);
      return;
    }
    const isBlock = BLOCK.test(node.tagName);
    if (isBlock) this.endParagraph();
    if (!isBlock || this.isOneLine || !this.addBlock(node, style)) this.addInline(node, style);
    if (isBlock) this.endParagraph();
  }

  private addWords(text: string, start: number, style: Style): void {
    let from = start;
    for (const [word] of text.matchAll(/[ \t\n\f]+|[^ \t\n\f]+/g)) {
      const isSpace = /^[ \t\n\f]/.test(word);
      const distance = this.html.slice(from, from + word.length + SEARCH_LENGTH).indexOf(word);
      const at = from + Math.max(0, distance);
      this.runs.push({ text: isSpace ? ' ' : word, at, style });
      from = at + word.length;
    }
  }

  private addInline(element: Element, outer: Style): void {
    const [tag, at] = [element.tagName, offsetOf(element) ?? 0];
    const [href, id] = [attribute(element, 'href'), attribute(element, 'id') ?? attribute(element, 'name') ?? ''];
    const addMarkup = (text: string): unknown => this.runs.push({ text, at, style: outer, isMarkup: true });
    const [isNoteLink, kind, isBack, number] = NOTE.exec(href ?? '') ?? [];
    if (isNoteLink) {
      if (!isBack) addMarkup(`[^${kind === 'end' ? 'end' : ''}${number}]`);
      return;
    }
    const loadsHref = tag === 'link' && /stylesheet|icon/i.test(attribute(element, 'rel') ?? '');
    const source = loadsHref ? href : attribute(element, 'src');
    if (source) addMarkup(`![${escaped(attribute(element, 'alt') ?? '').replace(/\s+/g, ' ')}]${destination(source)}`);
    if (tag === 'br') this.runs.push({ text: '\n', at, style: outer });
    if (tag === 'input' && attribute(element, 'type') === 'checkbox')
      addMarkup(attribute(element, 'checked') === undefined ? '[ ] ' : '[x] ');
    const style = {
      href: tag === 'a' ? href : outer.href,
      isBold: outer.isBold || tag === 'b' || tag === 'strong',
      isCode: outer.isCode || tag === 'code',
    };
    if (tag === 'sup' && /^[\d,\s–-]+$/.test(textIn(element))) this.addWords(superscript(textIn(element)), at, style);
    else this.addChildren(element, style);
    if (tag === 'a' && href && textIn(element).trim() === '' && !contains(element, /^img$/))
      addMarkup(`[]${destination(href)}`);
    if (this.linkedIds.has(id) && !NOTE.test(id)) addMarkup(`<a id="${id.replace(/[<|]/g, '')}"></a>`);
  }

  private addChildren(element: Element, style: Style): void {
    const children = shownIn(element);
    for (const [index, node] of children.entries()) {
      if (isElement(node) && standsApart(node, children[index - 1])) this.runs.push({ text: ' ', at: 0, style });
      this.visit(node, style);
    }
  }

  /** False for a block that is only its content. */
  private addBlock(element: Element, style: Style): boolean {
    const tag = element.tagName;
    if (/^h[1-6]$/.test(tag)) this.addHeading(element, style);
    else if (tag === 'pre') this.addCode(element);
    else if (tag === 'table') return this.addTable(element, style);
    else if (tag === 'blockquote') this.addIndented(element, style, '> ', '> ');
    else if (tag === 'li') this.addItem(element, style);
    else return false;
    return true;
  }

  private addHeading(element: Element, style: Style): void {
    const runs = this.runsOf(element, style);
    if (runs.every(({ text }) => text.trim() === '')) return;
    this.startBlock(offsetOf(element));
    this.writer.write(`${'#'.repeat(Number(element.tagName[1]))} `);
    this.writer.writeRuns(runs, ' ');
  }

  private addItem(element: Element, style: Style): void {
    const [isNote, kind, , number] = NOTE.exec(attribute(element, 'id') ?? '') ?? [];
    const isNumbered = element.parentNode?.nodeName === 'ol';
    const marker = isNote ? `[^${kind === 'end' ? 'end' : ''}${number}]: ` : isNumbered ? '1. ' : '- ';
    this.addIndented(element, style, marker, ' '.repeat(isNote ? 0 : marker.length));
  }

  private addIndented(element: Element, style: Style, marker: string, indent: string): void {
    const [outer, pending] = [this.indent, this.opening];
    this.opening = { text: (pending?.text ?? outer) + marker, at: offsetOf(element) };
    this.indent += indent;
    this.addInline(element, style);
    this.endParagraph();
    [this.indent, this.opening] = [outer, this.opening && pending];
  }

  private addCode(element: Element): void {
    const code = textIn(element).replace(/\n$/, '');
    const fence = '`'.repeat(
      Array.from(code.matchAll(/`+/g)).reduce((most, [run]) => Math.max(most, run.length + 1), 3),
    );
    const classes = [element, ...elementsIn(element, /^code$/)].map((each) => attribute(each, 'class')).join(' ');
    this.startBlock(offsetOf(element));
    this.writer.write(
      [fence + (/\blanguage-(\w+)/.exec(classes)?.[1] ?? ''), ...code.split('\n'), fence].join(`\n${this.indent}`),
    );
  }

  /** False for a table that only lays out a page. */
  private addTable(table: Element, style: Style): boolean {
    const grid = gridOf(table).filter(({ length }) => length > 0);
    const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
    if (width < 2 || attribute(table, 'role') === 'presentation' || contains(table, /^(?:table|h[1-3])$/)) return false;
    // A first row of one cell across all columns is a title.
    const title = grid.length > 1 && grid[0]?.filter(Boolean).length === 1 ? grid.shift() : [];
    for (const each of [...elementsIn(table, /^caption$/), ...(title ?? [])]) if (each) this.visit(each, style);
    this.startBlock(offsetOf(table));
    for (const [index, slots] of grid.entries()) {
      this.writer.write(index === 0 ? '' : `\n${this.indent}`);
      for (let column = 0; column < width; column++) {
        const cell = slots[column];
        this.writer.write('| ', cell && offsetOf(cell));
        this.writer.writeRuns(cell ? this.runsOf(cell, style) : [], ' ');
        this.writer.write(' ');
      }
      this.writer.write(index === 0 ? `|\n${this.indent}${'|---'.repeat(width)}|` : '|');
    }
    return true;
  }

  private runsOf(element: Element, style: Style): Run[] {
    this.isOneLine = true;
    this.addInline(element, style);
    this.isOneLine = false;
    return this.runs.splice(0);
  }

  private endParagraph(): void {
    if (this.isOneLine) {
      this.runs.push({ text: ' ', at: 0, style: {} });
      return;
    }
    const runs = this.runs.splice(0);
    const first = runs.findIndex(({ text }) => text.trim() !== '');
    if (first < 0) return;
    this.startBlock(runs[first]?.at);
    this.writer.writeRuns(runs.slice(first), `\n${this.indent}`);
  }

  private startBlock(at: number | undefined): void {
    this.writer.write(`\n${(this.opening ? '' : this.indent).trimEnd()}\n`);
    this.writer.write(this.opening?.text ?? this.indent, this.opening?.at ?? at);
    this.opening = undefined;
  }
}
