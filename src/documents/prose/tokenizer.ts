import type MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';
import type { MemoryWatch } from '../../model/memory.js';

export type { Token };

interface ParserState {
  readonly memory: MemoryWatch;
}

// Building the parser's rule tables costs more than parsing a page, and they never change.
let shared: MarkdownIt | undefined;

function markdownIt(): MarkdownIt {
  shared ??= createParser();
  return shared;
}

function createParser(): MarkdownIt {
  const Parser = require('markdown-it') as typeof MarkdownIt;
  // Without the joining rules, each text token is one unbroken stretch of the source.
  const parser = new Parser('commonmark').enable('table').disable(['text_join', 'fragments_join', 'normalize']);
  parser.normalizeLink = (url) => url;
  parser.normalizeLinkText = (text) => text;
  parser.validateLink = () => true;
  keepFootnotes(parser);
  keepUnderscoresInUrls(parser);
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

/** To CommonMark, `[^1]: word` defines a link and shows nothing. Writers mean a footnote, and readers see one. */
function keepFootnotes({ block: { ruler } }: MarkdownIt): void {
  const paragraph = ruler.getRules('').at(-1);
  ruler.before('reference', 'footnote', (state, line, endLine, silent) => {
    const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    return (
      /^\[\^[^\]\n]+\]:/.test(state.src.slice(start, start + 100)) && paragraph?.(state, line, endLine, silent) === true
    );
  });
}

/** Inside a bare URL, as in `…/__init__.py`, underscores are no emphasis. */
function keepUnderscoresInUrls({ inline: { ruler } }: MarkdownIt): void {
  const innerUnderscores = /(?<=https?:\/\/[^\s<>()[\]]{1,500})_+(?![_.,;:!?)*]*(?:\s|$))/y;
  ruler.before('emphasis', 'url_underscores', (state, silent) => {
    innerUnderscores.lastIndex = state.pos;
    const run = silent || state.src[state.pos] !== '_' ? undefined : innerUnderscores.exec(state.src)?.[0];
    if (run === undefined || state.pos + run.length > state.posMax) return false;
    state.pending += run;
    state.pos += run.length;
    return true;
  });
}

/** CommonMark with tables, from text whose lines end in LF. Whatever nests `maxNesting` levels deep is dropped. */
export function tokenize(text: string, maxNesting: number, memory: MemoryWatch): Token[] {
  const parser = markdownIt();
  Object.assign(parser.options, { maxNesting });
  return parser.parse(text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text, { memory } satisfies ParserState);
}

/** Where an inline token starts in the content of its block. */
export function indexOf(token: Token): number {
  return token.meta as number;
}

export function decodeEntity(entity: string): string {
  return markdownIt().utils.unescapeAll(entity);
}
