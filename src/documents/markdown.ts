import { memberOf } from '../model/data.js';
import type { Limits } from '../model/limits.js';
import { ParseError, type RecordContent, refuseFence } from './reader.js';
import { yamlContent } from './yaml/read.js';

const OPENING = /^---[ \t]*(?:\n|$)/;
const CLOSING = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const FENCED_FRONTMATTER = /^\s*(?:```|~~~)+[ \t]*(?:markdown|md|mdx)?[ \t]*\n---[ \t]*\n/i;

export function readText(): RecordContent {
  return { data: {}, locate: () => 0, bodyStart: 0 };
}

/** Reads the frontmatter only. The body is parsed when a rule asks for it. */
export function readMarkdown(text: string, limits: Limits): RecordContent {
  if (FENCED_FRONTMATTER.test(text)) refuseFence(text);
  if (!OPENING.test(text)) return readText();
  const closing = CLOSING.exec(text);
  if (!closing) throw new ParseError('the frontmatter is unclosed; end it with a line of ---');
  const bodyStart = closing.index + closing[0].length;
  // The opening dashes start a YAML document too, so offsets in it are offsets in the file.
  const content = yamlContent(text.slice(0, closing.index + 1), limits);
  if (!content) return { ...readText(), bodyStart };
  if ('rows' in content)
    throw new ParseError('the frontmatter holds several YAML documents; end it with a line of only ---');
  const { data, locate } = content;
  return {
    data,
    bodyStart,
    locate: (keys) => (keys[0] === undefined || memberOf(data, keys[0]) === undefined ? 0 : locate(keys)),
  };
}
