// Finds the phrases in which prose repeats a value of the data.

import { type Data, identityOf } from '../../model/data.js';
import { compare, isExact } from '../../numbers/exact.js';
import { CURRENCY_SIGN } from '../../numbers/grammar.js';
import { figuresIn, type StatedFigure } from '../../prose/figures.js';
import type { Section } from '../../prose/section.js';
import { distinctBy } from '../../util/collections.js';
import { escapeRegex } from '../../util/regex.js';
import type { LearnedKind } from './learn.js';
import { fieldsOfSiblings, ownFields } from './siblings.js';

/** The search uses this many files. `verifyContract` checks the phrases on the rest. */
const MAX_FILES = 6;
const MAX_PHRASES = 6;
const PLACEHOLDER = '\0';
/** Up to three words, of which the last may end in a colon. */
const LEAD = /(?<![\p{L}\d])(?:\p{L}+ ){0,2}\p{L}+:? $/u;

export function phrasesFor(kind: LearnedKind, kinds: readonly LearnedKind[]): string[] {
  const bodies = kind.documents.slice(0, MAX_FILES).flatMap(({ body }) => body ?? []);
  if (bodies.length < 2) return [];
  const figures = bodies.map((body) => figuresIn(body, kind.block.decimal === ',' ? ',' : '.'));
  const found = [...ownFields(kind), ...fieldsOfSiblings(kind, kinds)].flatMap(({ expression, values }) => {
    const known = values.slice(0, MAX_FILES).map((value) => value ?? null);
    if (new Set(known.map(identityOf)).size < 2) return [];
    const phrasesIn = (index: number): string[] =>
      phrasesWith(known[index] as Data, bodies[index] as Section, figures[index] ?? []);
    const phrase = phrasesIn(0).find((each) => bodies.every((_, index) => phrasesIn(index).includes(each)));
    return phrase === undefined || /[{}]/.test(expression) ? [] : { phrase, expression };
  });
  return distinctBy(found, ({ phrase }) => phrase)
    .slice(0, MAX_PHRASES)
    .map(({ phrase, expression }) => phrase.replace(PLACEHOLDER, () => `{${expression}}`));
}

/** The phrases that state the value, with PLACEHOLDER in its place. At each position, the longest comes first. */
function phrasesWith(value: Data, { prose: { text } }: Section, figures: readonly StatedFigure[]): string[] {
  const leadsAt = (offset: number): string[] => {
    const words = LEAD.exec(text.slice(Math.max(0, offset - 60), offset))?.[0].split(/(?<= )/) ?? [];
    // One word, such as "of", would be found in other sentences too.
    return words.map((_, index) => words.slice(index).join('')).filter((lead) => /: $| ./.test(lead));
  };
  if (isExact(value))
    return figures
      .filter((figure) => compare(figure.value, value) === 0)
      .flatMap(({ start, end, text: written, isPercent }) => {
        const before = new RegExp(`^${CURRENCY_SIGN}`).exec(written)?.[0] ?? '';
        const after = isPercent ? '%' : (/^\/\d+/.exec(text.slice(end, end + 8))?.[0] ?? '');
        return leadsAt(start).map((lead) => lead + before + PLACEHOLDER + after);
      });
  if (typeof value !== 'string' || value.trim() === '' || value.length > 40) return [];
  const stated = text.matchAll(new RegExp(`(?<=: )${escapeRegex(value)}(?![\\w-])`, 'gi'));
  return Array.from(stated).flatMap(({ index }) => leadsAt(index).map((lead) => lead + PLACEHOLDER));
}
