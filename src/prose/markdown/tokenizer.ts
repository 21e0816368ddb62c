import type MarkdownIt from 'markdown-it';
import type StateInline from 'markdown-it/lib/rules_inline/state_inline.mjs';
import { blockExtensions } from './block-extensions.js';
import { keepEveryCell } from './cells.js';
import { inlineExtensions } from './inline-extensions.js';
import type { MarkdownToken, ParserState } from './token.js';

// Building the parser's rule tables costs more than parsing a page, and they never change.
let sharedParser: MarkdownIt | undefined;

function markdownIt(): MarkdownIt {
  sharedParser ??= createParser();
  return sharedParser;
}

/** Text up to a character at which a rule may start. markdown-it's own rule also stops at every hyphen and colon. */
const PLAIN_TEXT = /[^\n!$&*<[\\\]_`{~]+/y;

function plainText(state: StateInline, silent: boolean): boolean {
  PLAIN_TEXT.lastIndex = state.pos;
  if (!PLAIN_TEXT.test(state.src)) return false;
  const end = Math.min(PLAIN_TEXT.lastIndex, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

function createParser(): MarkdownIt {
  const Parser = require('markdown-it') as typeof MarkdownIt;
  // Without the joining rules, each text token is one unbroken stretch of the source.
  const parser = new Parser('commonmark')
    .enable(['table', 'strikethrough'])
    .disable(['text_join', 'fragments_join', 'normalize']);
  parser.normalizeLink = (url) => url;
  parser.normalizeLinkText = (text) => text;
  parser.validateLink = () => true;
  parser.inline.ruler.at('text', plainText);
  parser.use(keepEveryCell).use(blockExtensions).use(inlineExtensions);
  // markdown-it keeps no positions inside a paragraph, so each token records the parser's position.
  parser.inline.State = class extends parser.inline.State {
    override pushPending(): MarkdownToken {
      const start = this.src.lastIndexOf(this.pending, this.pos - this.pending.length);
      const token = super.pushPending();
      token.meta = Math.max(0, start);
      return token;
    }

    override push(type: string, tag: string, nesting: MarkdownToken['nesting']): MarkdownToken {
      (this.env as ParserState).memory.step();
      const token = super.push(type, tag, nesting);
      token.meta = this.pos;
      return token;
    }
  };
  parser.block.State = class extends parser.block.State {
    override push(type: string, tag: string, nesting: MarkdownToken['nesting']): MarkdownToken {
      (this.env as ParserState).memory.step();
      return super.push(type, tag, nesting);
    }
  };
  return parser;
}

/** Takes text whose lines end in LF. Whatever nests `maxNesting` levels deep is dropped. */
export function tokenize(text: string, maxNesting: number, state: ParserState): MarkdownToken[] {
  const parser = markdownIt();
  Object.assign(parser.options, { maxNesting });
  return parser.parse(text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text, state);
}

/** As `tokenize`, without looking inside paragraphs. */
export function tokenizeBlocks(text: string, maxNesting: number, state: ParserState): MarkdownToken[] {
  const parser = markdownIt();
  const tokens: MarkdownToken[] = [];
  Object.assign(parser.options, { maxNesting });
  parser.block.parse(text, parser, state, tokens);
  return tokens;
}

export function decodeEntity(entity: string): string {
  return markdownIt().utils.unescapeAll(entity);
}
