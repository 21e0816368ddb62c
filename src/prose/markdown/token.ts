import type MarkdownItToken from 'markdown-it/lib/token.mjs';
import type { MemoryWatch } from '../../util/memory.js';

export type MarkdownToken = MarkdownItToken;

/** markdown-it's `env`. */
export interface ParserState {
  readonly memory: MemoryWatch;
  readonly isMdx: boolean;
}

/** The `meta` of the token that holds the content of a paragraph, heading or cell. */
export interface ContentMeta {
  /** For a cell, its start in the source. */
  readonly cellStart?: number;
  /** Set for a cell that the parser added to a short row. */
  readonly isPadding?: boolean;
  /** For the first paragraph of a task. */
  readonly checked?: boolean;
  /** For a heading that ends in `{#id}`. */
  readonly id?: string;
}

export function metaOf(token: MarkdownToken): ContentMeta {
  return (token.meta ?? {}) as ContentMeta;
}

/** Where an inline token starts in the content of its block. */
export function indexOf(token: MarkdownToken): number {
  return token.meta as number;
}

/** A closed fence spans more lines than its opening line and its content. */
export function isClosedFence({ content, map }: MarkdownToken): boolean {
  const lineCount = content === '' ? 0 : content.replace(/\n$/, '').split('\n').length;
  return map !== null && map[1] - map[0] - 1 > lineCount;
}
