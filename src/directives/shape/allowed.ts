import { nearest } from '../../model/nearest.js';
import { EVERY_VALUE } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { code, cut, listed, show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { adding } from '../mutants/change.js';
import { JUNK } from '../mutants/stored.js';
import { allOf } from '../phrasing.js';
import { follow, recordField, reportObstacle } from '../select.js';

export const allowed = defineDirective({
  key: 'allowed',
  parse: (setting, { blockKeys }) => [{ keys: setting.list('keys', (key) => key.text('a key')), blockKeys }],
  check({ keys, blockKeys }, site) {
    for (const ending of follow(recordField(site.scope), [EVERY_VALUE])) {
      const { place } = ending;
      const key = String(ending.key);
      if (ending.kind === 'wrong' || keys.includes(key)) reportObstacle(site, ending);
      else if (!blockKeys.has(key)) {
        site.report({
          code: 'allowed',
          fault: 'forbidden',
          place,
          message: describeStray(place, site.scope.record, [...blockKeys]),
        });
      }
    }
  },
  fields: ({ keys }) => keys.map((key) => [key]),
  clauses: ({ keys }) => [
    { code: 'allowed', target: keys.join(', '), mutants: ({ scope }) => [adding(scope.record, [JUNK], JUNK)] },
  ],
  describe: (specs) => specs.map(({ blockKeys }) => `Use no keys but ${allOf([...blockKeys].map(code)) || 'none'}.`),
});

export function describeStray(place: Place, holder: Value, allowedKeys: readonly string[]): string {
  const near = nearest(
    String(place.key),
    allowedKeys.filter((key) => !holder.member(key)),
  );
  if (near !== undefined) return `${place.name} is not an allowed key; rename it to ${show(near)}, or remove it`;
  const choices =
    allowedKeys.length > 0
      ? ` (the keys are ${listed(
          allowedKeys.map((key) => cut(key)),
          'and',
          12,
        )})`
      : '';
  return `${place.name} is not an allowed key; remove it${choices}`;
}
