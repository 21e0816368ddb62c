import { listed, plural } from '../../model/wording.js';
import type { Section } from '../../prose/section.js';
import type { Title } from '../../prose/title.js';
import { wordsIn } from '../../prose/words.js';
import { COUNT, object } from '../../settings/declared.js';
import { boundClauses, bounded, boundKeys, brokenBound, describeBounds, describeGap, isWithin } from '../bounds.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { TITLES } from '../forms.js';
import { listAll } from '../phrasing.js';
import { proseOf } from './prose-of.js';

export function words(): Directive {
  return defineDirective({
    key: 'words',
    summary: 'Bounds on the number of words in the prose.',
    setting: bounded(
      object({ ...boundKeys(COUNT), except: TITLES.key('Titles of sections that do not count.', []) }),
    ).map(({ except, ...bounds }) => [{ bounds, except }]),
    check({ bounds, except }, context) {
      const section = proseOf(context.scope);
      const count = countIn(section, except);
      if (isWithin(count, bounds)) return;
      const { place } = section;
      const outside = except.length > 0 ? ` outside ${listed(except.map(String))}` : '';
      context.report({
        code: 'words',
        ...brokenBound(count, bounds),
        count,
        place,
        message: `${place.name} has ${plural(count, 'word')}${outside}; ${describeGap(count, bounds, 'cut')}`,
      });
    },
    clauses: ({ bounds, except }, mutators) =>
      boundClauses(
        bounds,
        { code: 'words', target: '', working: ({ scope }) => [plural(countIn(proseOf(scope), except), 'word')] },
        (context: RuleContext, beyond, end) =>
          mutators.onProse((section) =>
            end === 'max' ? [mutators.addWords(section, beyond)] : mutators.shortenSection(section),
          )(context),
      ),
    describe: (specs) =>
      specs.map(
        ({ bounds, except }) =>
          `Write ${describeBounds(bounds)} words${except.length > 0 ? `, not counting ${listAll(except.map(String))}` : ''}.`,
      ),
  });
}

function countIn(section: Section, except: readonly Title[]): number {
  return wordsIn(
    section,
    except.flatMap((title) => title.find(section).map((match) => match.section)),
  );
}
