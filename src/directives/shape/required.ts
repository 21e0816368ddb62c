import { Document } from '../../documents/document.js';
import { nearest } from '../../model/nearest.js';
import { formatPath, type Path, pathText } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { keysToShow, show } from '../../model/wording.js';
import { defineDirective, type Site } from '../directive.js';
import { readPaths } from '../forms.js';
import { removingField } from '../mutants/fields.js';
import { allOf, pathCode } from '../phrasing.js';
import { type Field, follow, isPlainlySet, type Missing, recordField, reportObstacle } from '../select.js';

export const required = defineDirective({
  key: 'required',
  parse: (setting, { entryKeys }) => readPaths(setting).map((path) => ({ path, entryKeys })),
  check: ({ path, entryKeys }, site) => requireField(site, recordField(site.scope), path, entryKeys),
  fields: ({ path }) => [path],
  clauses: ({ path }) => [
    { code: 'required', target: pathText(path), needs: path, mutants: (site) => removingField(site, path) },
  ],
  describe: (specs) => [`Include ${allOf(specs.map(({ path }) => pathCode(path)))}.`],
});

/** `knownKeys` are rightly in the record, so none is taken for a misspelling of the missing one. */
export function requireField(site: Site, from: Field, path: Path, knownKeys: ReadonlySet<string>): void {
  if (isPlainlySet(from.value, path)) return;
  for (const ending of follow(from, path)) {
    if (ending.kind !== 'missing') reportObstacle(site, ending);
    else
      site.report({
        code: 'required',
        fault: 'missing',
        parts: path,
        place: ending.place,
        message: describeMissing(ending, knownKeys),
      });
  }
}

export function describeMissing(
  { place, holder, key, rest }: Omit<Missing, 'kind'>,
  knownKeys: ReadonlySet<string>,
): string {
  const near = nearest(
    String(key),
    keysToShow(holder.data).filter((other) => !knownKeys.has(other)),
  );
  if (near !== undefined) return `${place.name} is missing; rename ${show(near)} if that is meant, or add it`;
  return `${place.name} is missing; add it${frontmatterAdvice(place)}${rest.length > 0 ? `, with ${formatPath(rest)} in it` : ''}`;
}

function frontmatterAdvice({ holder, origin }: Place): string {
  if (!(origin instanceof Document) || origin.format !== 'markdown' || holder !== origin.place) return '';
  return /^\s+---/.test(origin.text)
    ? ' to the frontmatter, whose --- must be the very first line'
    : ' to the frontmatter';
}
