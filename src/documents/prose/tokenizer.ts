import type MarkdownIt from 'markdown-it';
import { blockExtensions } from './block-extensions.js';
import { keepEveryCell } from './cells.js';
import { inlineExtensions } from './inline-extensions.js';
import type { ParserState, Token } from './token.js';

// Building the parser's rule tables costs more than parsing a page, and they never change.
let shared: MarkdownIt | undefined;

function markdownIt(): MarkdownIt {
  shared ??= createParser();
  return shared;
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
  parser.use(keepEveryCell).use(blockExtensions).use(inlineExtensions);
  // markdown-it keeps no positions inside a paragraph, so each token notes where the parser stood.
  parser.inline.State = class extends parser.inline.State {
    override pushPending(): Token {
      const start = this.src.lastIndexOf(this.pending, this.pos - this.pending.length);
      return Object.assign(super.pushPending(), { meta: Math.max(0, start) });
    }

    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      (this.env as ParserState).memory.step();
      return Object.assign(super.push(type, tag, nesting), { meta: this.pos });
    }
  };
  parser.block.State = class extends parser.block.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      (this.env as ParserState).memory.step();
      return super.push(type, tag, nesting);
    }
  };
  return parser;
}

/** Takes text whose lines end in LF. Whatever nests `maxNesting` levels deep is dropped. */
export function tokenize(text: string, maxNesting: number, state: ParserState): Token[] {
  const parser = markdownIt();
  Object.assign(parser.options, { maxNesting });
  return parser.parse(text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text, state);
}

export function decodeEntity(entity: string): string {
  return markdownIt().utils.unescapeAll(entity);
}
