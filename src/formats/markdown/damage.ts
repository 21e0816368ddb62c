// Markdown always parses, but a merge conflict or an unclosed fence or comment makes a page unfit to check.

import { isClosedFence, type MarkdownToken } from '../../prose/markdown/token.js';
import { tokenizeBlocks } from '../../prose/markdown/tokenizer.js';
import { Lines } from '../../util/lines.js';
import { MemoryWatch } from '../../util/memory.js';
import { conflictError, conflictMarkersIn } from '../conflict.js';
import { ParseError } from '../reader.js';

/** Captures a fence line's prefix, its marks and its info string. */
const FENCE = /^([ \t>*+\d.)-]*)(`{3,}|~{3,})(.*)/gm;

/** Elements that extend to their closing tag, even across blank lines. */
const RAW_HTML = /^[ \t]*<(script|style|pre|textarea)\b/im;

/** Throws a ParseError for the first fault. `offset` is where the body starts in its file. */
export function refuseDamage(body: string, offset: number, maxDepth: number, isMdx: boolean): void {
  const markers = conflictMarkersIn(body);
  const lacksCommentEnd = countOf('<!--', body) > countOf('-->', body);
  const hasRawHtml = body.includes('<') && RAW_HTML.test(body);
  if (markers.length === 0 && !lacksCommentEnd && !hasRawHtml && !mayLackFenceEnd(body)) return;
  const lines = new Lines(body);
  const blocks = tokenizeBlocks(body, maxDepth + 1, { memory: new MemoryWatch(), isMdx });
  const code = blocks.filter(
    ({ type, content }) => type === 'fence' || type === 'code_block' || /^\s*<pre\b/i.test(content),
  );
  const marker = markers.find(({ index }) => !code.some((block) => coversLine(block, lines.positionAt(index).line)));
  if (marker) throw conflictError(marker, offset);
  const lastLine = lines.positionAt(body.trimEnd().length).line;
  for (const block of blocks) {
    const isLast = coversLine(block, lastLine);
    const message =
      block.type === 'fence'
        ? whyOpenFence(block, isLast)
        : block.type === 'html_block' && whyOpenHtml(block, isLast, lacksCommentEnd);
    if (!message) continue;
    const { start, end } = lines.spanOf((block.map?.[0] ?? 0) + 1);
    throw new ParseError(message, offset + start, offset + end);
  }
}

function countOf(part: string, text: string): number {
  return text.includes(part) ? text.split(part).length - 1 : 0;
}

function coversLine({ map }: MarkdownToken, line: number): boolean {
  return map !== null && map[0] < line && line <= map[1];
}

/** An unclosed fence runs to the end of the page, or to the end of the next fence, whose opening line it then holds. */
function whyOpenFence(fence: MarkdownToken, isLast: boolean): string | undefined {
  const { markup, content, info } = fence;
  // Markdown that is shown as an example may well hold the first line of a fence.
  const holdsNext =
    !/^(?:markdown|mdx?)\b/i.test(info.trim()) && new RegExp(`^${markup}[A-Za-z][^\\n\`]*$`, 'm').test(content);
  if (!holdsNext && (!isLast || isClosedFence(fence))) return undefined;
  return `this code fence is never closed, so the text below it reads as code; close it with a line of ${markup}, or remove it`;
}

function whyOpenHtml({ content }: MarkdownToken, isLast: boolean, lacksCommentEnd: boolean): string | undefined {
  const tag = RAW_HTML.exec(content.trimStart().slice(0, 10))?.[1];
  if (tag && isLast && !content.toLowerCase().includes(`</${tag.toLowerCase()}>`))
    return `this <${tag}> is never closed, so it hides the text below it; close it with </${tag}>`;
  const isComment = lacksCommentEnd && content.trimStart().startsWith('<!--');
  return isComment && ((isLast && !content.includes('-->')) || /\n\s*<!--/.test(content))
    ? 'this comment is never closed, so it hides the text below it; close it with -->'
    : undefined;
}

/** A quick test that errs towards true. It spares loading the parser when rules read only the frontmatter. */
function mayLackFenceEnd(body: string): boolean {
  let open: string | undefined;
  for (const { 1: lead, 2: marks = '', 3: info = '', index } of /```|~~~/.test(body) ? body.matchAll(FENCE) : []) {
    // In a list, a quote or HTML, only the parser can tell what is a fence.
    const paragraph = open ? '' : body.slice(body.lastIndexOf('\n\n', index) + 1, index);
    if (lead || info.includes('`') || /^\s*</m.test(paragraph)) return true;
    if (!open) open = marks;
    else if (marks.startsWith(open) && info.trim() !== '') return true;
    else if (marks.startsWith(open)) open = undefined;
  }
  return open !== undefined;
}
