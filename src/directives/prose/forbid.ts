import type { Phrase } from '../../documents/prose/phrase.js';
import type { Span } from '../../documents/prose/prose.js';
import type { Section } from '../../documents/prose/section.js';
import type { Mutant } from '../../model/mutant.js';
import { show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readPhrases } from '../forms.js';
import { inserting, onProse, replacingContent } from '../mutants/prose.js';
import { samplesOf } from '../mutants/regex.js';
import { allOf } from '../phrasing.js';
import { proseOf } from './subject.js';

const CONTEXT = 24;

export const forbid = defineDirective({
  key: 'forbid',
  parse: readPhrases,
  check(phrase, site) {
    const section = proseOf(site.scope);
    const { prose } = section;
    for (const span of phrase.findIn(section)) {
      const place = section.placeAt(`@${span.start}`, () => prose.offsetAt(span.start));
      const where = place.path === '' ? '' : ` in ${place.name}`;
      site.report({
        code: 'forbid',
        place,
        message: `${phrase} is forbidden${where}; reword ${show(excerpt(prose.text, span), 160)}`,
      });
    }
  },
  clauses: (phrase) => [
    { code: 'forbid', target: phrase.text, mutants: onProse((section) => saying(phrase, section)) },
  ],
  describe: (phrases) => [`Never write ${allOf(phrases.map(String), 'or')}.`],
});

/** The match with the whole words around it on its line. */
function excerpt(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  const lead =
    /[\n\t]/.test(before) || start <= CONTEXT ? before.replace(/^.*[\n\t]/s, '') : before.replace(/^\S*\s?/, '…');
  const tail =
    /[\n\t]/.test(after) || after.length < CONTEXT ? after.replace(/[\n\t].*$/s, '') : after.replace(/\s?\S*$/, '…');
  return (lead + text.slice(start, end) + tail).replace(/\s+/g, ' ');
}

function* saying(phrase: Phrase, section: Section): Generator<Mutant> {
  for (const text of phrase.isRegex ? samplesOf(phrase.regex) : [phrase.text]) {
    // As Markdown must have it for a reader to see it, and as plain text has it.
    const spellings = new Set([text.replace(/[!-/:-@[-`{-~]/g, '\\$&'), text, `a ${text} a`]);
    for (const spelling of spellings) yield inserting(section, spelling);
    yield replacingContent(section, () => text);
  }
}
