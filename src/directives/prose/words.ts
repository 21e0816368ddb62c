import { wordsIn } from '../../documents/prose/words.js';
import { listed, plural } from '../../model/wording.js';
import { describeBounds, describeGap, isWithin, readCountBounds } from '../bounds.js';
import { defineDirective } from '../directive.js';
import { readTitles } from '../forms.js';
import { allOf } from '../phrasing.js';
import { proseOf } from './subject.js';

export const words = defineDirective({
  key: 'words',
  parse: (setting) => [
    { bounds: readCountBounds(setting, ['except']), except: setting.optional('except', readTitles) ?? [] },
  ],
  check({ bounds, except }, site) {
    const section = proseOf(site.scope);
    const count = wordsIn(
      section,
      except.flatMap((title) => title.find(section).map((match) => match.section)),
    );
    if (isWithin(count, bounds)) return;
    const { place } = section;
    const outside = except.length > 0 ? ` outside ${listed(except.map(String))}` : '';
    site.report({
      code: 'words',
      place,
      message: `${place.name} has ${plural(count, 'word')}${outside}; ${describeGap(count, bounds, 'cut')}`,
    });
  },
  describe: (specs) =>
    specs.map(
      ({ bounds, except }) =>
        `Write ${describeBounds(bounds)} words${except.length > 0 ? `, not counting ${allOf(except.map(String))}` : ''}.`,
    ),
});
