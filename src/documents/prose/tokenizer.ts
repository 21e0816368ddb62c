import type MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';

export type { Token };

// Building the parser's rule tables costs more than parsing a page, and they never change.
let shared: MarkdownIt | undefined;

function markdownIt(): MarkdownIt {
  shared ??= createParser();
  return shared;
}

function createParser(): MarkdownIt {
  const Parser = require('markdown-it') as typeof MarkdownIt;
  // Left unjoined, each text token is one unbroken stretch of the source.
  const parser = new Parser('commonmark').enable('table').disable(['text_join', 'fragments_join']);
  parser.normalizeLink = (url) => url;
  parser.normalizeLinkText = (text) => text;
  parser.validateLink = () => true;
  // markdown-it keeps no positions inside a paragraph, so each token notes where the parser stood.
  parser.inline.State = class extends parser.inline.State {
    override pushPending(): Token {
      const start = this.src.lastIndexOf(this.pending, this.pos - this.pending.length);
      return Object.assign(super.pushPending(), { meta: Math.max(0, start) });
    }

    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      return Object.assign(super.push(type, tag, nesting), { meta: this.pos });
    }
  };
  return parser;
}

/** CommonMark with tables. Whatever nests `maxNesting` levels deep is dropped. */
export function tokenize(text: string, maxNesting: number): Token[] {
  const parser = markdownIt();
  Object.assign(parser.options, { maxNesting });
  return parser.parse(text, {});
}

/** Where an inline token starts in the content of its block. */
export function indexOf(token: Token): number {
  return token.meta as number;
}

export function decodeEntity(entity: string): string {
  return markdownIt().utils.unescapeAll(entity);
}
