// The blocks that agents and documentation sites write beyond CommonMark. Each rule only decides what is prose.

import type MarkdownIt from 'markdown-it';
import type { RuleBlock } from 'markdown-it/lib/parser_block.mjs';
import type StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import type { ParserState } from './token.js';

/** How far a rule searches for its closing mark. The cap keeps a page of unclosed marks linear. */
const MAX_LOOKAHEAD_LINES = 200;
const CODE_INDENT = 4;
const INTERRUPTS = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };

const BRACES = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`;
const TAG = String.raw`</?(?:[A-Z][\w.]*|[A-Za-z][\w-]*)(?:\s(?:[^<>"'{}]|"[^"]*"|'[^']*'|${BRACES})*|/)?>`;
const TAGS_ALONE = new RegExp(String.raw`^(?:<summary>.*</summary>|(?:${TAG}[ \t]*)+)[ \t]*(?=\n|$)`);
/** Elements whose content is HTML, and not Markdown. */
const HTML_CONTAINER =
  /<\/?(?:t(?:able|head|body|foot|[rdh])|[uod]l|li|p|div|h[1-6r]|pre|code|script|style|textarea|svg|picture|video|a|b|i|em|strong|span|center|blockquote|html|head|body|form|figure)[\s/>]/;

export function blockExtensions({ block: { ruler } }: MarkdownIt): void {
  const paragraph = ruler.getRules('').at(-1) as RuleBlock;
  ruler.before('code', 'mdx', mdx);
  ruler.before('fence', 'math', math, INTERRUPTS);
  ruler.before('fence', 'admonition', admonition);
  ruler.before('html_block', 'tag', tag, INTERRUPTS);
  // To CommonMark, `[^1]: word` defines a link and shows nothing. Writers mean a footnote, and readers see one.
  ruler.before('reference', 'footnote', (state, line, endLine, silent) => {
    if (!/^\[\^[^\]\n]+\]:/.test(lineText(state, line))) return false;
    return paragraph(state, line, endLine, silent) && readIndented(state, state.line, endLine);
  });
}

/** The line without its indent and the marks of the enclosing blocks. */
export function lineText(state: StateBlock, line: number): string {
  return state.src.slice(lineStart(state, line), state.eMarks[line]);
}

export function lineStart(state: StateBlock, line: number): number {
  return (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
}

function indentOf(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

function startsWith(state: StateBlock, line: number, mark: string): boolean {
  return state.src.startsWith(mark, lineStart(state, line)) && indentOf(state, line) < CODE_INDENT;
}

/** Reads the indented lines from `line` on as Markdown, where CommonMark would read them as code. */
function readIndented(state: StateBlock, line: number, endLine: number): true {
  const first = state.skipEmptyLines(line);
  state.line = line;
  if (first >= endLine || indentOf(state, first) < CODE_INDENT) return true;
  const { blkIndent } = state;
  state.blkIndent = state.sCount[first] ?? 0;
  state.push('indented_open', '', 1).map = [first, first + 1];
  state.md.block.tokenize(state, first, endLine);
  state.push('indented_close', '', -1);
  state.blkIndent = blkIndent;
  return true;
}

function findLine(line: number, endLine: number, test: (line: number) => boolean): number | undefined {
  for (let next = line; next < Math.min(endLine, line + MAX_LOOKAHEAD_LINES); next++) if (test(next)) return next;
  return undefined;
}

/** Imports, exports and comments show nothing, and MDX has no indented code. */
const mdx: RuleBlock = (state, line, endLine) => {
  if (!(state.env as ParserState).isMdx) return false;
  if (indentOf(state, line) >= CODE_INDENT) return readIndented(state, line, endLine);
  const text = lineText(state, line);
  if (state.level === 0 && /^(?:import|export)[ {]/.test(text)) {
    state.line = endOfStatement(state, line, endLine);
    return true;
  }
  const last = text.startsWith('{/*')
    ? findLine(line, endLine, (next) => lineText(state, next).includes('*/}'))
    : undefined;
  if (last === undefined || lineText(state, last).split('*/}')[1]?.trim() !== '') return false;
  state.line = last + 1;
  return true;
};

/** The first blank line at which no bracket is open. */
function endOfStatement(state: StateBlock, line: number, endLine: number): number {
  let depth = 0;
  const closed = findLine(line, endLine, (next) => {
    const text = lineText(state, next);
    depth += text.split(/[{[(]/).length - text.split(/[}\])]/).length;
    return depth <= 0 && state.isEmpty(next + 1);
  });
  return (closed ?? line) + 1;
}

const math: RuleBlock = (state, line, endLine, silent) => {
  if (!startsWith(state, line, '$$')) return false;
  const textOf = (next: number): string =>
    lineText(state, next)
      .slice(next === line ? 2 : 0)
      .trimEnd();
  const last = findLine(line, endLine, (next) => state.isEmpty(next) || textOf(next).includes('$$'));
  if (last === undefined || !/^[^$]*\$\$$/.test(textOf(last).replaceAll('\\$', ''))) return false;
  if (silent) return true;
  const content = state.getLines(line, last + 1, state.blkIndent, false);
  Object.assign(state.push('code_block', 'code', 0), { info: 'math', content, map: [line, last + 1] });
  state.line = last + 1;
  return true;
};

/** MkDocs' `!!! note "Title"`, `??? note` and `=== "Tab"`. The title is prose, and the kind is not. */
const admonition: RuleBlock = (state, line, endLine) => {
  if (!['!!!', '???', '==='].some((mark) => startsWith(state, line, mark))) return false;
  const match = /^(?:(?:!!!|\?\?\?\+?) *[\w-]+(?: +(?:inline|end))*(?: +"(.*)")?|===[+!]* +"(.*)") *$/.exec(
    lineText(state, line),
  );
  if (!match) return false;
  const map = [line, line + 1];
  state.push('paragraph_open', 'p', 1);
  Object.assign(state.push('inline', '', 0), { content: match[1] ?? match[2] ?? '', map, children: [] });
  state.push('paragraph_close', 'p', -1);
  return readIndented(state, line + 1, endLine);
};

/** A line of tags such as `<findings>` or `<Tabs>`. CommonMark would read the following lines as HTML too. */
const tag: RuleBlock = (state, line, endLine, silent) => {
  if (!startsWith(state, line, silent ? '</' : '<')) return false;
  const isComponent = /^<\/?[A-Z]/.test(lineText(state, line));
  const last = isComponent ? (findLine(line, endLine, (next) => state.isEmpty(next + 1)) ?? line) : line;
  const content = TAGS_ALONE.exec(state.src.slice(lineStart(state, line), state.eMarks[last]))?.[0];
  if (content === undefined || (!content.startsWith('<summary>') && HTML_CONTAINER.test(content))) return false;
  if (silent) return true;
  const next = line + content.split('\n').length;
  // The properties of a component may hold code that is not HTML.
  if (!content.includes('{')) Object.assign(state.push('html_block', '', 0), { content, map: [line, next] });
  state.line = next;
  const holdsNextLines = !content.startsWith('</') && (isComponent || !state.isEmpty(next));
  return holdsNextLines ? readIndented(state, next, endLine) : true;
};
