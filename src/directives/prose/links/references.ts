// A link that Markdown cannot resolve stays in the prose as brackets, so these regexes search the plain text.

import { cut, show } from '../../../model/wording.js';
import type { Section } from '../../../prose/section.js';
import { lazyRegex } from '../../../util/regex.js';
import { type LinkFault, unescapedMatches } from './fault.js';

const REFERENCE = lazyRegex(() => /(?<![\p{L}\p{N}_\])])\[([^[\]\n^][^[\]]{0,200})\]\[([^[\]\n^]{0,200})\]/gu);
const FOOTNOTE = /\[\^([^\s[\]]{1,100})\]/g;
const FOOTNOTE_DEFINITION = /^\[\^([^\s[\]]+)\]:/gm;
const PATH_WITH_SPACE = /\[[^[\]]{0,200}\]\(([^()\n]{0,300} [^()\n]{0,300}\.[A-Za-z][A-Za-z\d]{0,4}(?:#[^\s()]*)?)\)/g;
const NUMBERS = /^[\d\s,;–-]+$/;

export function* undefinedReferences(section: Section): Generator<LinkFault> {
  for (const { match, inSource } of unescapedMatches(section, REFERENCE())) {
    const [, text = '', label = ''] = match;
    if (NUMBERS.test(text) && NUMBERS.test(label)) continue;
    const written = label || text;
    yield {
      kind: 'references',
      inSource,
      written,
      message: `the reference ${show(written)} has no definition; correct it, or add a line [${cut(written)}]: with its target`,
    };
  }
  const footnotes = unescapedMatches(section, FOOTNOTE);
  const definitions = footnotes.length > 0 ? section.prose.text.matchAll(FOOTNOTE_DEFINITION) : [];
  const defined = new Set(Array.from(definitions, ([, label = '']) => label.toLowerCase()));
  for (const { match, inSource } of footnotes) {
    const [written, label = ''] = match;
    if (defined.has(label.toLowerCase())) continue;
    yield {
      kind: 'references',
      inSource,
      written,
      message: `the footnote ${cut(written)} has no definition; correct it, or add a line ${cut(written)}: with its text`,
    };
  }
  for (const { match, inSource } of unescapedMatches(section, PATH_WITH_SPACE)) {
    const [, written = ''] = match;
    const message = `the path ${show(written, 160)} holds a space, so this is not a link; write ${show(written.replaceAll(' ', '%20'), 200)}`;
    yield { kind: 'relative links', inSource, written, message };
  }
}
