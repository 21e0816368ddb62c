import type { Section } from '../../documents/prose/section.js';
import type { Title } from '../../documents/prose/title.js';
import { wordsIn } from '../../documents/prose/words.js';
import { listed, plural } from '../../model/wording.js';
import { boundClauses, brokenEnds, describeBounds, describeGap, isWithin, readCountBounds } from '../bounds.js';
import { defineDirective, type Site } from '../directive.js';
import { readTitles } from '../forms.js';
import { onProse, padding, shortening } from '../mutants/prose.js';
import { allOf } from '../phrasing.js';
import { proseOf } from './subject.js';

export const words = defineDirective({
  key: 'words',
  parse: (setting) => [
    { bounds: readCountBounds(setting, ['except']), except: setting.optional('except', readTitles) ?? [] },
  ],
  check({ bounds, except }, site) {
    const section = proseOf(site.scope);
    const count = countIn(section, except);
    if (isWithin(count, bounds)) return;
    const { place } = section;
    const outside = except.length > 0 ? ` outside ${listed(except.map(String))}` : '';
    site.report({
      code: 'words',
      parts: brokenEnds(count, bounds),
      place,
      message: `${place.name} has ${plural(count, 'word')}${outside}; ${describeGap(count, bounds, 'cut')}`,
    });
  },
  clauses: ({ bounds, except }) =>
    boundClauses(
      bounds,
      { code: 'words', target: '', working: ({ scope }) => [plural(countIn(proseOf(scope), except), 'word')] },
      (site: Site, beyond, end) =>
        onProse((section) => (end === 'max' ? [padding(section, beyond)] : shortening(section)))(site),
    ),
  describe: (specs) =>
    specs.map(
      ({ bounds, except }) =>
        `Write ${describeBounds(bounds)} words${except.length > 0 ? `, not counting ${allOf(except.map(String))}` : ''}.`,
    ),
});

function countIn(section: Section, except: readonly Title[]): number {
  return wordsIn(
    section,
    except.flatMap((title) => title.find(section).map((match) => match.section)),
  );
}
