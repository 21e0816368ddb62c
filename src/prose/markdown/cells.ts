import type MarkdownIt from 'markdown-it';
import type { RuleBlock } from 'markdown-it/lib/parser_block.mjs';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import { type Span, trimSpan } from '../../util/lines.js';
import { lineStart, lineText } from './block-extensions.js';
import type { ContentMeta, MarkdownToken } from './token.js';

/** The cells of one line of a table, without the white space around each. */
export function splitCells(line: string): Span[] {
  const pipes = Array.from(line.matchAll(/(?<!\\)\|/g), ({ index }) => index);
  const cells = [-1, ...pipes].map((pipe, index) =>
    trimSpan(line, { start: pipe + 1, end: pipes[index] ?? line.length }),
  );
  const isEmpty = (cell: Span | undefined): boolean => cell?.start === cell?.end;
  return cells.slice(isEmpty(cells[0]) ? 1 : 0, isEmpty(cells.at(-1)) ? -1 : undefined);
}

/** markdown-it drops a row's extra cells, and records no cell's position. This plugin adds both. */
export function keepEveryCell({ block: { ruler } }: MarkdownIt): void {
  const table = ruler.getRules('')[0] as RuleBlock;
  const rule: RuleBlock = (state, line, endLine, silent) => {
    const first = state.tokens.length;
    if (!table(state, line, endLine, silent)) return false;
    let cells: MarkdownToken[] = [];
    let row = line;
    for (const token of state.tokens.splice(first)) {
      if (token.type === 'tr_open') [cells, row] = [[], token.map?.[0] ?? line];
      if (token.type === 'inline') cells.push(token);
      if (token.type === 'tr_close') completeRow(state, row, cells);
      state.tokens.push(token);
    }
    return true;
  };
  ruler.at('table', rule, { alt: ['paragraph', 'reference'] });
}

function completeRow(state: StateBlock, row: number, cells: MarkdownToken[]): void {
  const text = lineText(state, row);
  const spans = splitCells(text);
  const lastFilled = spans.findLastIndex(({ start, end }) => start < end);
  for (const { start, end } of spans.slice(cells.length, lastFilled + 1)) {
    state.push('td_open', 'td', 1);
    const content = text.slice(start, end).replaceAll('\\|', '|');
    cells.push(Object.assign(state.push('inline', '', 0), { content, children: [] }));
    state.push('td_close', 'td', -1);
  }
  cells.forEach((cell, index) => {
    cell.meta = {
      cellStart: lineStart(state, row) + (spans[index]?.start ?? text.trimEnd().length),
      isPadding: index >= spans.length,
    } satisfies ContentMeta;
  });
}
