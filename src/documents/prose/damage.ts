// Markdown always parses. But a merge conflict, or a fence or comment that swallows the rest of the page, is no prose to check.

import { Lines } from '../../model/lines.js';
import { MemoryWatch } from '../../model/memory.js';
import { conflictError, conflictMarkersIn } from '../conflict.js';
import { ParseError } from '../reader.js';
import { isClosedFence, type Token } from './token.js';
import { tokenizeBlocks } from './tokenizer.js';

/** What stands before it on its line, its marks, and its info. */
const FENCE = /^([ \t>*+\d.)-]*)(`{3,}|~{3,})(.*)/gm;

/** Throws a ParseError for the first such fault. `offset` is where the body starts in its file. */
export function refuseDamage(body: string, offset: number, maxDepth: number, isMdx: boolean): void {
  const markers = conflictMarkersIn(body);
  if (markers.length === 0 && !endsInComment(body) && !mayEndInFence(body)) return;
  const lines = new Lines(body);
  const blocks = tokenizeBlocks(body, maxDepth + 1, { memory: new MemoryWatch(), isMdx });
  const code = blocks.filter(({ type }) => type === 'fence' || type === 'code_block');
  const marker = markers.find(({ index }) => !code.some((block) => holds(block, lines.positionAt(index).line)));
  if (marker) throw conflictError(marker, offset);
  const last = blocks.findLast((block) => holds(block, lines.positionAt(body.trimEnd().length).line));
  const message = last && whyUnclosed(last);
  if (!message) return;
  const { start, end } = lines.spanOf((last.map?.[0] ?? 0) + 1);
  throw new ParseError(message, offset + start, offset + end);
}

function holds({ map }: Token, line: number): boolean {
  return map !== null && map[0] < line && line <= map[1];
}

function whyUnclosed(token: Token): string | undefined {
  if (token.type === 'fence' && !isClosedFence(token))
    return `this code fence is never closed, so all below it reads as code; close it with a line of ${token.markup}, or remove it`;
  return token.type === 'html_block' && token.content.trimStart().startsWith('<!--') && endsInComment(token.content)
    ? 'this comment is never closed, so it hides all below it; close it with -->'
    : undefined;
}

function endsInComment(text: string): boolean {
  return text.lastIndexOf('<!--') > text.lastIndexOf('-->');
}

/** False only if that is sure without the parser, which rules on the frontmatter alone need not load. */
function mayEndInFence(body: string): boolean {
  let open: string | undefined;
  for (const { 1: lead, 2: marks = '', 3: info = '', index } of /```|~~~/.test(body) ? body.matchAll(FENCE) : []) {
    // In a list, a quote or HTML, only the parser can tell what is a fence.
    const paragraph = open ? '' : body.slice(body.lastIndexOf('\n\n', index) + 1, index);
    if (lead || info.includes('`') || /^\s*</m.test(paragraph)) return true;
    if (!open) open = marks;
    else if (marks.startsWith(open) && info.trim() === '') open = undefined;
  }
  return open !== undefined;
}
