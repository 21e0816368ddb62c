import { isObject, memberOf } from '../../model/data.js';
import type { Limits } from '../../model/limits.js';
import { withField } from '../../model/mutant.js';
import { parseMarkdown } from '../../prose/markdown/parse.js';
import { orUndefined } from '../../util/errors.js';
import { readUnlessConflict } from '../conflict.js';
import type { Format } from '../format.js';
import { type Content, ParseError, type RecordContent, refuseFence } from '../reader.js';
import { onlyProse } from '../text.js';
import { editToml } from '../toml/index.js';
import { readToml } from '../toml/read.js';
import { editYaml, toYaml } from '../yaml/index.js';
import { yamlContent } from '../yaml/read.js';
import { refuseDamage } from './damage.js';

const OPENING = /^---[ \t]*(?:\n|$)/;
/** Dashes, a blank line, and then anything but a `key:`. This is a thematic break unless a YAML map follows. */
const THEMATIC_BREAK = /^---[ \t]*\n\s*\n(?![ \t]*(?:\n|---|[\w"'$-][^\s:]*:\s))/;
const CLOSING = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const TOML_OPENING = /^\+\+\+[ \t]*\n/;
const TOML_CLOSING = /\n\+\+\+[ \t]*(?:\n|$)/;
const FENCED_FRONTMATTER = /^\s*(?:```|~~~)+[ \t]*(?:markdown|md|mdx|yaml)?[ \t]*\n---[ \t]*\n/i;

export const markdownFormat: Format = {
  name: 'markdown',
  extensions: ['md', 'mdx', 'mdc', 'markdown'],
  sizeLimit: 'text_mb',
  recordName: 'the frontmatter',
  rows: 'never',
  read(text, limits, path) {
    const content = readMarkdown(text, limits, path);
    const { bodyStart = 0 } = content;
    refuseDamage(text.slice(bodyStart), bodyStart, limits.depth, isMdx(path));
    return content;
  },
  readProse: (body, { depth }) => parseMarkdown(body, depth, isMdx(body.place?.origin.path ?? '')),
  fields: {
    write: ([record = null], body) => `---\n${toYaml(record)}---\n${body}`,
    edit: (text, field, scalar) => (TOML_OPENING.test(text) ? editToml : editYaml)(text, field, scalar),
    whereToAdd: (text) => ` to the frontmatter${/^\s+---/.test(text) ? ', whose --- must be the very first line' : ''}`,
  },
};

function isMdx(path: string): boolean {
  return /\.mdx$/i.test(path);
}

/** Reads the frontmatter only. The body is parsed when a rule asks for it. */
function readMarkdown(text: string, limits: Limits, path: string): RecordContent {
  if (FENCED_FRONTMATTER.test(text)) refuseFence(text);
  if (TOML_OPENING.test(text)) return readTomlFrontmatter(text, limits);
  if (!OPENING.test(text)) return onlyProse();
  const read = (): RecordContent => (/\.mdc$/i.test(path) ? readCursorRule : readFrontmatter)(text, limits);
  if (!THEMATIC_BREAK.test(text)) return read();
  const content = orUndefined(read);
  return content && isObject(content.data) && Object.keys(content.data).length > 0 ? content : onlyProse();
}

/** Cursor writes `globs: *.sql` with no quotes, which YAML would read as an alias. */
function readCursorRule(text: string, limits: Limits): RecordContent {
  const bare = /(?<=^globs:[ \t]+)[*{!].*?(?=[ \t]*$)/m.exec(text.slice(0, CLOSING.exec(text)?.index));
  if (!bare) return readFrontmatter(text, limits);
  const [globs] = bare;
  const masked = text.slice(0, bare.index) + 'x'.repeat(globs.length) + text.slice(bare.index + globs.length);
  const content = readFrontmatter(masked, limits);
  return { ...content, data: withField(content.data, ['globs'], globs) };
}

function readFrontmatter(text: string, limits: Limits): RecordContent {
  const closing = CLOSING.exec(text);
  if (!closing) throw unclosed();
  const bodyStart = closing.index + closing[0].length;
  // The opening dashes also start a YAML document, so offsets in the YAML equal offsets in the file.
  const yaml = text.slice(0, closing.index + 1);
  const content = readUnlessConflict(yaml, () => frontmatterContent(yaml, limits));
  if (!content) return { ...onlyProse(), bodyStart };
  if ('rows' in content)
    throw new ParseError('the frontmatter holds several YAML documents; end it with a line of only ---');
  return asFrontmatter(content, closing);
}

function readTomlFrontmatter(text: string, limits: Limits): RecordContent {
  const closing = TOML_CLOSING.exec(text);
  if (!closing) throw unclosed('+++');
  // The opening line becomes a comment, so that offsets in the TOML equal offsets in the file.
  const toml = `#${text.slice(1, closing.index + 1)}`;
  return asFrontmatter(
    readUnlessConflict(toml, () => readToml(toml, limits)),
    closing,
  );
}

function asFrontmatter({ data, locate }: RecordContent, closing: RegExpExecArray): RecordContent {
  const whole = { start: 0, valueStart: 0, end: closing.index + '\n---'.length };
  return {
    data,
    bodyStart: closing.index + closing[0].length,
    locate: (keys) => (keys[0] === undefined || memberOf(data, keys[0]) === undefined ? whole : locate(keys)),
  };
}

function unclosed(marks = '---'): ParseError {
  return new ParseError(`the frontmatter is unclosed; end it with a line of ${marks}`, 0, marks.length);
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
