import { formatPath, type Path, pathText } from '../../model/path.js';
import { listed } from '../../model/wording.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective, SHAPE } from '../directive.js';
import { everyField, recordFirstPass } from '../first-pass.js';
import { PATH } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { followPath, type PathResult, recordField, reportObstacle } from '../select.js';

export function oneOf(): Directive {
  return defineDirective({
    key: 'one_of',
    judgesPresence: true,
    briefRank: 'fields',
    summary: 'Groups of paths, of which at least one must be fully present.',
    findings: SHAPE,
    setting: PATH.filledList('paths')
      .filledList('groups, each a list of paths')
      .map((groups) => [groups]),
    firstPass(groups) {
      const tests = groups.map((paths) => paths.map((path) => everyField(path, (data) => data !== null, false)));
      return recordFirstPass((data) => tests.some((group) => group.every((test) => test(data))));
    },
    // Which nulls count as present is known only once every `nullable` of the entry has run.
    check: (groups, context) => context.atEndOfEntry(() => checkGroups(groups, context)),
    fields: (groups) => groups.flat(),
    clauses: (groups, mutators) => [
      {
        code: 'one_of',
        target: groups.map((paths) => `(${paths.map(pathText).join(', ')})`).join(' or '),
        mutants: (context) => [groups.flatMap(([path = []]) => [...mutators.removeField(context, path)][0] ?? [])],
      },
    ],
    describe: (specs) =>
      specs.map((groups) => `Include ${groups.map((paths) => listAll(paths.map(pathCode))).join('; or ')}.`),
  });
}

function checkGroups(groups: readonly Path[][], context: RuleContext): void {
  const { place } = context.scope;
  const isGap = (result: PathResult): boolean =>
    result.kind !== 'found' &&
    !(result.kind === 'null' && result.rest.length === 0 && context.nullable.has(result.place.id));
  const tried = groups.map((paths) => {
    const gaps = paths.map((path) => followPath(recordField(context.scope), path).filter(isGap));
    return { gaps: gaps.flat(), present: gaps.filter((found) => found.length === 0).length };
  });
  if (tried.some(({ gaps }) => gaps.length === 0)) return;
  const [closest] = tried.toSorted((a, b) => b.present - a.present || a.gaps.length - b.gaps.length);
  const gaps = closest?.gaps ?? [];
  for (const gap of gaps) if (gap.kind === 'wrong') reportObstacle(context, gap);
  const names = new Set(
    gaps
      .filter(({ kind }) => kind !== 'wrong')
      .map((gap) => gap.place.name + (gap.kind === 'null' ? ' (now null)' : '')),
  );
  if (names.size === 0) return;
  const choices = groups.map((paths) => `(${paths.map(formatPath).join(', ')})`);
  context.report({
    code: 'one_of',
    place,
    target: choices.join(),
    message: `${place.name} needs all of ${listed(choices, 'or')}; for the closest, set ${listed([...names])}`,
    covers: tried.flatMap((group) => group.gaps.filter(({ kind }) => kind !== 'wrong').map((gap) => gap.place)),
  });
}
