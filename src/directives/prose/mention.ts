import type { Mutant } from '../../model/mutant.js';
import type { Phrase } from '../../prose/phrase.js';
import type { Section } from '../../prose/section.js';
import { type Directive, defineDirective } from '../directive.js';
import { PHRASES } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { listAll } from '../phrasing.js';
import { proseOf } from './prose-of.js';

export function mention(): Directive {
  return defineDirective({
    key: 'mention',
    summary: 'Phrases, or /regexes/, that the prose must hold.',
    setting: PHRASES,
    check(phrase, context) {
      const section = proseOf(context.scope);
      if (!phrase.findIn(section).next().done) return;
      const { place } = section;
      const demand = phrase.isRegex ? `hold a match for ${phrase}` : `mention ${phrase}`;
      context.report({
        code: 'mention',
        place,
        target: phrase.text,
        message: `${place.name} must ${demand}; add it, outside code`,
      });
    },
    clauses: (phrase, mutators) => [
      {
        code: 'mention',
        target: phrase.text,
        mutants: mutators.onProse((section) => omissionMutants(phrase, section, mutators)),
      },
    ],
    describe: (phrases) => [`Mention ${listAll(phrases.map(String))}.`],
  });
}

/** Removes every occurrence that the rule would accept. */
function* omissionMutants(phrase: Phrase, section: Section, mutators: Mutators): Generator<Mutant> {
  const copies = Array.from(phrase.findIn(section), ({ inSource }) => ({ ...inSource, text: '…' }));
  yield mutators.rewriteSection(section, copies);
  yield* mutators.shortenSection(section);
}
