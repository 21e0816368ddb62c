import type { Phrase } from '../../documents/prose/phrase.js';
import type { Section } from '../../documents/prose/section.js';
import type { Mutant } from '../../model/mutant.js';
import { defineDirective } from '../directive.js';
import { readPhrases } from '../forms.js';
import { onProse, rewriting, shortening } from '../mutants/prose.js';
import { allOf } from '../phrasing.js';
import { proseOf } from './subject.js';

export const mention = defineDirective({
  key: 'mention',
  parse: readPhrases,
  check(phrase, site) {
    const section = proseOf(site.scope);
    if (!phrase.findIn(section).next().done) return;
    const { place } = section;
    const demand = phrase.isRegex ? `hold a match for ${phrase}` : `mention ${phrase}`;
    site.report({ code: 'mention', place, message: `${place.name} must ${demand}; add it, outside code` });
  },
  clauses: (phrase) => [
    { code: 'mention', target: phrase.text, mutants: onProse((section) => omitting(phrase, section)) },
  ],
  describe: (phrases) => [`Mention ${allOf(phrases.map(String))}.`],
});

/** Takes out every copy that the rule would accept. */
function* omitting(phrase: Phrase, section: Section): Generator<Mutant> {
  const { prose } = section;
  const copies = Array.from(phrase.findIn(section), ({ start, end }) => ({
    start: prose.sourceIndexAt(start),
    end: prose.sourceIndexAt(end - 1) + 1,
    text: '…',
  }));
  yield rewriting(section, copies);
  yield* shortening(section);
}
