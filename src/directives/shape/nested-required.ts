import { memberOf } from '../../model/data.js';
import { type Path, parsePath, pathText } from '../../model/path.js';
import { code } from '../../model/wording.js';
import { text } from '../../settings/declared.js';
import { orUndefined } from '../../util/errors.js';
import { type CompileContext, type Directive, defineDirective, SHAPE } from '../directive.js';
import { fieldFirstPass } from '../first-pass.js';
import { byPath } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { followPath, recordField, reportObstacle } from '../select.js';
import { requireField } from './required.js';

export function nestedRequired(): Directive {
  return defineDirective({
    key: 'nested_required',
    briefRank: 'fields',
    code: 'required',
    summary: 'For each path that is present, the keys that it must have.',
    findings: SHAPE,
    setting: byPath('their keys', text('a key').map(keyOrPath).filledList('keys')).map(
      (specs, _, { entryKeys }: CompileContext) => specs.map((spec) => ({ ...spec, entryKeys })),
    ),
    firstPass: ({ path, expected }) =>
      fieldFirstPass(path, false, (holder) => expected.every(({ key }) => (memberOf(holder, key) ?? null) !== null)),
    check({ path, expected, entryKeys }, context) {
      for (const holder of followPath(recordField(context.scope), path)) {
        if (holder.kind !== 'found') reportObstacle(context, holder);
        else
          for (const { key, steps } of expected)
            requireField(context, holder, memberOf(holder.value.data, key) === undefined ? steps : [key], entryKeys);
      }
    },
    jsonSchema: ({ path, expected }) => [
      { path },
      // A key with a dot may be a key or a path.
      ...expected.flatMap(({ key }) => (key.includes('.') ? [] : { path: [...path, key], requiredSteps: 1 })),
    ],
    fields: ({ path, expected }) => expected.map(({ steps }) => [...path, ...steps]),
    clauses: ({ path, expected }, mutators) =>
      expected.map(({ key, steps }, index) => ({
        code: 'required',
        target: pathText([...path, ...steps]),
        part: (_, parts) => parts === steps,
        keys: [index],
        needs: path,
        mutants: (context) =>
          [steps, [key]].flatMap((inner) => [...mutators.removeField(context, [...path, ...inner])]),
      })),
    describe: (specs) =>
      specs.map(
        ({ path, expected }) => `In ${pathCode(path)}, include ${listAll(expected.map(({ key }) => code(key)))}.`,
      ),
  });
}

/** A key with a dot is a path, unless the record turns out to have that very key. */
function keyOrPath(key: string): { key: string; steps: Path } {
  return { key, steps: (key.includes('.') && orUndefined(() => parsePath(key))) || [key] };
}
