import { memberOf } from '../model/data.js';
import type { Limits } from '../model/limits.js';
import { type Content, ParseError, type RecordContent, refuseFence } from './reader.js';
import { yamlContent } from './yaml/read.js';

const OPENING = /^---[ \t]*(?:\n|$)/;
/** A thematic break: dashes, a blank line, and then something that is no `key:`. */
const RULE = /^---[ \t]*\n\s*\n(?![ \t]*(?:\n|---|[\w"'$-][^\s:]*:\s))/;
const CLOSING = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const FENCED_FRONTMATTER = /^\s*(?:```|~~~)+[ \t]*(?:markdown|md|mdx|yaml)?[ \t]*\n---[ \t]*\n/i;

export function readText(): RecordContent {
  return { data: {}, locate: () => 0, bodyStart: 0 };
}

/** Reads the frontmatter only. The body is parsed when a rule asks for it. */
export function readMarkdown(text: string, limits: Limits): RecordContent {
  if (FENCED_FRONTMATTER.test(text)) refuseFence(text);
  if (!OPENING.test(text) || RULE.test(text)) return readText();
  const closing = CLOSING.exec(text);
  if (!closing) throw unclosed();
  const bodyStart = closing.index + closing[0].length;
  // The opening dashes start a YAML document too, so offsets in it are offsets in the file.
  const content = frontmatterContent(text.slice(0, closing.index + 1), limits);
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

function unclosed(): ParseError {
  return new ParseError('the frontmatter is unclosed; end it with a line of ---');
}

function frontmatterContent(text: string, limits: Limits): Content | undefined {
  try {
    return yamlContent(text, limits);
  } catch (error) {
    // YAML that goes wrong only below a heading has run on into the body, up to a rule there.
    const hasRunOn = error instanceof ParseError && /\n\n#+ .*\n\n/.test(text.slice(0, error.offset));
    throw hasRunOn ? unclosed() : error;
  }
}
