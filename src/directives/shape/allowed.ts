import { isObject } from '../../model/data.js';
import { EVERY_VALUE } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { code, cut, listed, show } from '../../model/wording.js';
import { text } from '../../settings/declared.js';
import { nearest } from '../../util/nearest.js';
import { type CompileContext, type Directive, defineDirective, SHAPE } from '../directive.js';
import { recordFirstPass } from '../first-pass.js';
import { listAll } from '../phrasing.js';
import { followPath, recordField, reportObstacle } from '../select.js';

export function allowed(): Directive {
  return defineDirective({
    key: 'allowed',
    briefRank: 'fields',
    summary: 'The only keys that the record may have, beside those that this block names.',
    findings: SHAPE,
    setting: text('a key')
      .list('keys')
      .map((keys, _, { blockKeys }: CompileContext) => [{ keys, blockKeys }]),
    firstPass: ({ blockKeys }) =>
      recordFirstPass(
        (data) => isObject(data) && Object.keys(data).every((key) => blockKeys.has(key) && data[key] !== null),
      ),
    check({ keys, blockKeys }, context) {
      for (const result of followPath(recordField(context.scope), [EVERY_VALUE])) {
        const { place } = result;
        const key = String(result.key);
        if (result.kind === 'wrong' || keys.includes(key)) reportObstacle(context, result);
        else if (!blockKeys.has(key)) {
          context.report({
            code: 'allowed',
            fault: 'forbidden',
            place: place.keyPlace,
            message: describeStray(place.keyPlace, context.scope.record, [...blockKeys]),
          });
        }
      }
    },
    jsonSchema: ({ blockKeys }) => [{ path: [], keys: [...blockKeys], impliedType: 'object' }],
    fields: ({ keys }) => keys.map((key) => [key]),
    clauses: ({ keys }, mutators) => [
      {
        code: 'allowed',
        target: keys.join(', '),
        mutants: ({ scope }) => [mutators.addMember(scope.record, [mutators.JUNK], mutators.JUNK)],
      },
    ],
    describe: (specs) =>
      specs.map(({ blockKeys }) => `Use no keys but ${listAll([...blockKeys].map(code)) || 'none'}.`),
  });
}

export function describeStray(place: Place, holder: Value, allowedKeys: readonly string[]): string {
  const near = nearest(
    String(place.key),
    allowedKeys.filter((key) => !holder.member(key)),
  );
  if (near !== undefined) return `${place.name} is not an allowed key; rename it to ${show(near)}, or remove it`;
  const names = allowedKeys.map((key) => cut(key));
  const choices = names.length > 0 ? ` (the keys are ${listed(names, 'and', 12)})` : '';
  return `${place.name} is not an allowed key; remove it${choices}`;
}
