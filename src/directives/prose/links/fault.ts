import type { Reads } from '../../../model/reads.js';
import { matchesIn } from '../../../prose/searchable.js';
import type { Section } from '../../../prose/section.js';
import type { Span } from '../../../util/lines.js';

export interface LinkFault {
  readonly kind: 'relative links' | 'anchors' | 'references' | 'wikilinks';
  readonly inSource: Span;
  /** The link's target, as written. */
  readonly written: string;
  readonly message: string;
  /** The files whose change could have caused the fault. */
  readonly reads?: Reads;
}

/** What a link may leave off the name of a page. */
export const PAGE_ENDINGS = ['.md', '.mdx'];

/** The matches of a regex in a section and its heading, except in code or after a backslash. */
export function unescapedMatches(section: Section, regex: RegExp): { match: RegExpExecArray; inSource: Span }[] {
  const { prose } = section;
  return matchesIn(section, regex, section.heading?.start)
    .map((found) => ({ match: found.match, inSource: prose.spanInSource(found) }))
    .filter(({ inSource }) => prose.lines.text[inSource.start] === '[');
}
