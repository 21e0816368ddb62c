import { formatPath, type Path, pathText } from '../../model/path.js';
import { listed } from '../../model/wording.js';
import { defineDirective, type Site } from '../directive.js';
import { readPath } from '../forms.js';
import { removingField } from '../mutants/fields.js';
import { allOf, pathCode } from '../phrasing.js';
import { type Ending, follow, recordField, reportObstacle } from '../select.js';

export const oneOf = defineDirective({
  key: 'one_of',
  parse: (setting) => [
    setting.filledList('groups, each a list of paths', (group) => group.filledList('paths', readPath)),
  ],
  // Which nulls count as present is known only once every `nullable` of the entry has run.
  check: (groups, site) => site.atEndOfEntry(() => checkGroups(groups, site)),
  fields: (groups) => groups.flat(),
  clauses: (groups) => [
    {
      code: 'one_of',
      target: groups.map((paths) => `(${paths.map(pathText).join(', ')})`).join(' or '),
      mutants: (site) => [groups.flatMap(([path = []]) => [...removingField(site, path)][0] ?? [])],
    },
  ],
  describe: (specs) =>
    specs.map((groups) => `Include ${groups.map((paths) => allOf(paths.map(pathCode))).join('; or ')}.`),
});

function checkGroups(groups: readonly Path[][], site: Site): void {
  const { place } = site.scope;
  const lacks = (ending: Ending): boolean =>
    ending.kind !== 'found' &&
    !(ending.kind === 'null' && ending.rest.length === 0 && site.nullable.has(ending.place.id));
  const tried = groups.map((paths) => {
    const gaps = paths.map((path) => follow(recordField(site.scope), path).filter(lacks));
    return { gaps: gaps.flat(), present: gaps.filter((found) => found.length === 0).length };
  });
  if (tried.some(({ gaps }) => gaps.length === 0)) return;
  const [closest] = tried.toSorted((a, b) => b.present - a.present || a.gaps.length - b.gaps.length);
  const gaps = closest?.gaps ?? [];
  for (const gap of gaps) if (gap.kind === 'wrong') reportObstacle(site, gap);
  const names = new Set(
    gaps
      .filter(({ kind }) => kind !== 'wrong')
      .map((gap) => gap.place.name + (gap.kind === 'null' ? ' (now null)' : '')),
  );
  if (names.size === 0) return;
  const choices = groups.map((paths) => `(${paths.map(formatPath).join(', ')})`);
  site.report({
    code: 'one_of',
    place,
    message: `${place.name} needs all of ${listed(choices, 'or')}; for the closest, set ${listed([...names])}`,
    covers: tried.flatMap((group) => group.gaps.filter(({ kind }) => kind !== 'wrong').map((gap) => gap.place)),
  });
}
