import { memberOf } from '../model/data.js';
import type { Limits } from '../model/limits.js';
import type { Format } from './format.js';
import { parseMarkdown } from './prose/parse-markdown.js';
import { type Content, ParseError, type RecordContent, refuseFence } from './reader.js';
import { onlyProse } from './text.js';
import { editYaml, toYaml } from './yaml/index.js';
import { yamlContent } from './yaml/read.js';

const OPENING = /^---[ \t]*(?:\n|$)/;
/** A thematic break: dashes, a blank line, and then something that is no `key:`. */
const RULE = /^---[ \t]*\n\s*\n(?![ \t]*(?:\n|---|[\w"'$-][^\s:]*:\s))/;
const CLOSING = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const FENCED_FRONTMATTER = /^\s*(?:```|~~~)+[ \t]*(?:markdown|md|mdx|yaml)?[ \t]*\n---[ \t]*\n/i;

export const markdownFormat: Format = {
  name: 'markdown',
  extensions: ['md', 'mdx', 'mdc', 'markdown'],
  sizeLimit: 'text_mb',
  recordName: 'the frontmatter',
  rows: 'never',
  read: readMarkdown,
  readProse: (body, { depth }) => parseMarkdown(body, depth),
  fields: {
    write: ([record = null], body) => `---\n${toYaml(record)}---\n${body}`,
    edit: editYaml,
    whereToAdd: (text) => ` to the frontmatter${/^\s+---/.test(text) ? ', whose --- must be the very first line' : ''}`,
  },
};

/** Reads the frontmatter only. The body is parsed when a rule asks for it. */
function readMarkdown(text: string, limits: Limits): RecordContent {
  if (FENCED_FRONTMATTER.test(text)) refuseFence(text);
  if (!OPENING.test(text) || RULE.test(text)) return onlyProse();
  const closing = CLOSING.exec(text);
  if (!closing) throw unclosed();
  const bodyStart = closing.index + closing[0].length;
  // The opening dashes start a YAML document too, so offsets in it are offsets in the file.
  const content = frontmatterContent(text.slice(0, closing.index + 1), limits);
  if (!content) return { ...onlyProse(), bodyStart };
  if ('rows' in content)
    throw new ParseError('the frontmatter holds several YAML documents; end it with a line of only ---');
  const { data, locate } = content;
  const whole = { start: 0, valueStart: 0, end: closing.index + '\n---'.length };
  return {
    data,
    bodyStart,
    locate: (keys) => (keys[0] === undefined || memberOf(data, keys[0]) === undefined ? whole : locate(keys)),
  };
}

function unclosed(): ParseError {
  return new ParseError('the frontmatter is unclosed; end it with a line of ---', 0, '---'.length);
}

function frontmatterContent(text: string, limits: Limits): Content | undefined {
  try {
    return yamlContent(text, limits);
  } catch (error) {
    // If the YAML fails only after a heading, the frontmatter was never closed, and ran on to a `---` in the body.
    const hasRunOn = error instanceof ParseError && /\n\n#+ .*\n\n/.test(text.slice(0, error.offset));
    throw hasRunOn ? unclosed() : error;
  }
}
