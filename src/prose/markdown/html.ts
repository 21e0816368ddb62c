import type { BlockSource } from '../block-source.js';
import { decodeEntity } from './tokenizer.js';
import type { ProseWriter } from './writer.js';

const COMMENT = String.raw`<!--[\s\S]*?(?:-->|$)|<[?!][^>]*(?:>|$)`;
const NON_PROSE_ELEMENT = String.raw`<(script|style|pre|textarea)\b[\s\S]*?(?:</\1>|$)`;
const TAG = `</?[a-z](?:[^<>"']|"[^"<]*"|'[^'<]*')*>`;
const MARKUP = new RegExp(`${COMMENT}|${NON_PROSE_ELEMENT}|${TAG}|&#?\\w{1,32};`, 'gi');
const BREAKING_TAG = /^<\/?(?:br|hr|p|div|li|t[dhr]|h[1-6]|d[dt]|summary|details|blockquote|figcaption)\b/i;
const LINKING_TAG = /^<(?:(a)\s(?:[^>]*?\s)?href|img\s(?:[^>]*?\s)?src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i;

/** Records a tag's id, link or image. Writes a space for a tag that separates words. */
export function writeTag(writer: ProseWriter, tag: string, block: BlockSource, index: number): void {
  const raisesDigits = /^<su[pb]\b/i.test(tag) && /\d/.test(block.content.charAt(index - 1));
  if (BREAKING_TAG.test(tag) || raisesDigits) writer.write(' ', block, index);
  const [, id] = /\s(?:id|name)\s*=\s*["']?([^\s"'>]+)/i.exec(tag.startsWith('<!') ? '' : tag) ?? [];
  if (id !== undefined) writer.prose.anchors.ids.push(id);
  const [, anchor, ...quoted] = LINKING_TAG.exec(tag) ?? [];
  const url = quoted.find((value) => value !== undefined);
  if (url === undefined) return;
  const { position } = writer;
  writer.prose.links.push({
    line: block.line,
    start: position,
    end: position,
    url: url.replaceAll('&amp;', '&'),
    isImage: anchor === undefined,
    locate: () => block.spanOf({ start: index, end: index + tag.length }),
  });
}

/** Writes the text between the tags. Records the block if it shows anything, even just an image. */
export function writeHtmlBlock(writer: ProseWriter, block: BlockSource): void {
  const { content } = block;
  let from = 0;
  let showsNonText = false;
  let codeStart: number | undefined;
  for (const { 0: markup, index } of content.matchAll(MARKUP)) {
    writer.write(content.slice(from, index), block, from);
    if (markup.startsWith('&')) writer.write(decodeEntity(markup), block, index, markup.length);
    else writeTag(writer, markup, block, index);
    if (/^<code\b/i.test(markup)) codeStart = writer.position;
    if (/^<\/code/i.test(markup) && codeStart !== undefined) {
      writer.prose.codeSpans.push({ line: block.line, start: codeStart, end: writer.position });
      codeStart = undefined;
    }
    showsNonText ||= /^<(?:img|pre|video|svg|iframe)\b/i.test(markup);
    from = index + markup.length;
  }
  writer.write(content.slice(from), block, from);
  const { start, end } = writer.end();
  if (start < end || showsNonText) writer.prose.blocks.push({ line: block.line, start, end });
}
