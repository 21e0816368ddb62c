import type { Key } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import type { Section } from '../../prose/section.js';
import type { Title } from '../../prose/title.js';
import type { Span } from '../../util/lines.js';
import type { Clause } from '../context.js';
import { contentSpan, headingSpan, insertParagraph, onProse, rewriteSection, sourceOf } from './prose.js';
import { samplesOf } from './regex.js';
import { JUNK } from './stored.js';

/** The setting of `sections`. */
export interface SectionRules {
  readonly required: readonly Title[];
  readonly optional: readonly Title[];
  readonly ordered: boolean;
  readonly closed: boolean;
}

export function sectionClauses(rules: SectionRules): Clause[] {
  const { required, optional, ordered, closed } = rules;
  const titleClause = (
    title: Title,
    keys: Key[],
    mutants: (title: Title, holder: Section) => Iterable<Mutant>,
  ): Clause => ({
    code: 'sections',
    target: `${'#'.repeat(title.level ?? 0)} ${title.text}`.trimStart(),
    part: (part) => part === title,
    keys,
    mutants: onProse((holder) => mutants(title, holder)),
  });
  const flagClause = (flag: string, mutants: (rules: SectionRules, holder: Section) => Iterable<Mutant>): Clause => ({
    code: 'sections',
    target: flag,
    part: flag,
    keys: [flag],
    mutants: onProse((holder) => mutants(rules, holder)),
  });
  return [
    ...required.map((title, index) => titleClause(title, ['required', index], withoutHeadings)),
    ...optional.map((title, index) => titleClause(title, ['optional', index], withEmptySection)),
    ...(ordered ? [flagClause('ordered', withSwappedHeadings)] : []),
    ...(closed ? [flagClause('closed', withUnlistedSection)] : []),
  ];
}

/** Removes every heading that the title would accept, at any level. */
function withoutHeadings(title: Title, holder: Section): Mutant[] {
  return [
    rewriteSection(
      holder,
      title.findAll(holder).map(({ section }) => ({ ...headingSpan(section), text: '' })),
    ),
  ];
}

function withHeadings(holder: Section, level: number, titles: readonly string[]): Mutant {
  const { end } = contentSpan(holder);
  return rewriteSection(holder, [
    { start: end, end, text: titles.map((title) => `\n\n${'#'.repeat(level)} ${title}\n\n`).join('') },
  ]);
}

function spellingsOf({ regex, text }: Title): string[] {
  return regex ? samplesOf(regex) : [text];
}

function withEmptySection(title: Title, holder: Section): Mutant[] {
  const level = title.level ?? title.find(holder)[0]?.section.level ?? Math.min(6, holder.level + 1);
  return spellingsOf(title).map((spelling) => withHeadings(holder, level, [spelling]));
}

/** Swaps two headings of one list. Also adds the optional sections in reverse order, in case no sample has them. */
function* withSwappedHeadings({ required, optional }: SectionRules, holder: Section): Generator<Mutant> {
  for (const titles of [required, optional]) {
    const [first, second] = titles
      .flatMap((title) => title.find(holder).slice(0, 1))
      .map(({ section }) => headingSpan(section));
    const textOf = ({ start, end }: Span): string => `${sourceOf(holder).slice(start, end)}\n`;
    if (first && second)
      yield rewriteSection(holder, [
        { ...first, text: textOf(second) },
        { ...second, text: textOf(first) },
      ]);
  }
  const headings = optional.flatMap((title) =>
    spellingsOf(title)
      .slice(0, 1)
      .map((text) => `${'#'.repeat(title.level ?? Math.min(6, holder.level + 1))} ${text}`),
  );
  if (headings.length > 1) yield insertParagraph(holder, headings.toReversed().join('\n\n'));
}

function withUnlistedSection({ required, optional }: SectionRules, holder: Section): Mutant[] {
  const found = [...required, ...optional].flatMap((title) => title.find(holder));
  return found.slice(0, 1).map(({ section }) => withHeadings(holder, section.level, [JUNK]));
}
