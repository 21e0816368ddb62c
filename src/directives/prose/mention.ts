import { defineDirective } from '../directive.js';
import { readPhrases } from '../forms.js';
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
  describe: (phrases) => [`Mention ${allOf(phrases.map(String))}.`],
});
