import type { Mutant } from '../../model/mutant.js';
import { show } from '../../model/wording.js';
import type { Phrase, PhraseMatch } from '../../prose/phrase.js';
import type { Section } from '../../prose/section.js';
import { type Directive, defineDirective } from '../directive.js';
import { PHRASES } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { listAll } from '../phrasing.js';
import { proseOf } from './prose-of.js';

const MARGIN = 24;

export function forbid(): Directive {
  return defineDirective({
    key: 'forbid',
    summary: 'Phrases, or /regexes/, that the prose must not hold.',
    setting: PHRASES,
    check(phrase, context) {
      const section = proseOf(context.scope);
      const { prose } = section;
      for (const match of phrase.findIn(section)) {
        const place = section.placeAt(`@${match.inSource.start}`, () => prose.source.spanInFile(match.inSource));
        const where = place.path === '' ? '' : ` in ${place.name}`;
        context.report({
          code: 'forbid',
          place,
          target: phrase.text,
          value: match.text.slice(match.start, match.end).replace(/\s+/g, ' '),
          message: `${phrase} is forbidden${where}; reword ${show(excerpt(match), 160)}`,
        });
      }
    },
    clauses: (phrase, mutators) => [
      {
        code: 'forbid',
        target: phrase.text,
        mutants: mutators.onProse((section) => insertionMutants(phrase, section, mutators)),
      },
    ],
    describe: (phrases) => [`Never write ${listAll(phrases.map(String), 'or')}.`],
  });
}

/** The match with the whole words around it on its line. */
function excerpt({ text, start, end }: PhraseMatch): string {
  const before = text.slice(Math.max(0, start - MARGIN), start);
  const after = text.slice(end, end + MARGIN);
  const lead =
    /[\n\t]/.test(before) || start <= MARGIN ? before.replace(/^.*[\n\t]/s, '') : before.replace(/^\S*\s?/, '…');
  const tail =
    /[\n\t]/.test(after) || after.length < MARGIN ? after.replace(/[\n\t].*$/s, '') : after.replace(/\s?\S*$/, '…');
  return (lead + text.slice(start, end) + tail).replace(/\s+/g, ' ');
}

function* insertionMutants(phrase: Phrase, section: Section, mutators: Mutators): Generator<Mutant> {
  for (const text of phrase.isRegex ? mutators.samplesOf(phrase.regex) : [phrase.text]) {
    // The escaped spelling is for Markdown, and the others are for plain text.
    const spellings = new Set([text.replace(/[!-/:-@[-`{-~]/g, '\\$&'), text, `a ${text} a`]);
    for (const spelling of spellings) yield mutators.insertParagraph(section, spelling);
    yield mutators.replaceContent(section, () => text);
  }
}
