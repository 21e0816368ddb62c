// What `init` says about its draft.

import { posix } from 'node:path';
import { type DataObject, isObject } from '../../model/data.js';
import { yamlPairs } from '../../model/flow-yaml.js';
import { pathText } from '../../model/path.js';
import { cut, escapeControls, listed, plural, show } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import { nearest } from '../../util/nearest.js';
import { enumValuesOf } from './enums.js';
import { MIN_FOR_ENUM, MIN_FOR_FORMULA } from './evidence.js';
import { allFields, valuesOf } from './fields.js';
import type { Draft } from './infer.js';
import type { LearnedKind } from './learn.js';
import { nextRuleFor } from './next-rule.js';
import type { Samples } from './samples.js';

const MAX_LINES = 4;

/** Paragraphs, each ending in a line break. With no draft, only what was skipped. */
export function notesOn(samples: Samples, draft?: Draft): string[] {
  const paragraphs: [string, readonly string[]][] = [['Skipped', skippedIn(samples, draft)]];
  if (draft) {
    const { glob, rule, why } = nextRuleFor(draft, samples);
    paragraphs.push(
      [
        'Likely mistakes in the samples',
        truncated([...brokenRowsIn(samples), ...nearMissesIn(draft), ...draft.kinds.flatMap(typosIn)]),
      ],
      ['Commits that would have broken a rule', exceptionsIn(draft)],
      ['Too few samples', tooFewIn(draft)],
      ['The rule most worth writing by hand', [`${inline(rule)} under ${glob}`, `Without it, ${why}.`]],
    );
  }
  return paragraphs
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${title}:\n${lines.map((line) => `  ${escapeControls(line)}\n`).join('')}`);
}

function inline(rule: DataObject): string {
  return cut(yamlPairs(rule).join(', '), 160);
}

function truncated(lines: readonly string[]): readonly string[] {
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `And ${lines.length - MAX_LINES} more.`] : lines;
}

function skippedIn(
  { unsupported, housekeeping, setAside, dotFolders, unreadable, shortened }: Samples,
  { otherGlobs = [], ruleless = [] }: Partial<Draft> = {},
): string[] {
  const line = (count: number, what: string, names: readonly string[], most = 3): string[] =>
    count > 0 ? [`${what}: ${listed([...new Set(names)], 'and', most)}`] : [];
  const extensions = unsupported.map((path) => posix.extname(path) || posix.basename(path));
  return [
    ...line(
      unreadable.length,
      `${plural(unreadable.length, 'file')} that cannot be read`,
      unreadable.map(({ path }) => path),
    ),
    ...line(unsupported.length, `${plural(unsupported.length, 'file')} in other formats`, extensions),
    ...line(housekeeping.length, "The project's own files", housekeeping),
    ...line(setAside.length, 'Templates and indexes', setAside),
    ...line(otherGlobs.length, 'What does not look like outputs, until you name it', otherGlobs, 12),
    ...line(ruleless.length, 'Text for which no rule was found', ruleless),
    ...line(dotFolders.length, 'Hidden folders, until you name them', dotFolders),
    ...line(shortened.length, 'All but the first rows, so check may find more there', shortened),
  ];
}

function brokenRowsIn({ brokenLines }: Samples): string[] {
  return Array.from(
    brokenLines,
    ([path, [line, ...others]]) =>
      `${path}:${line} is a broken row${others.length > 0 ? `, one of ${others.length + 1}` : ''}. check will say how to fix it.`,
  );
}

function nearMissesIn({ nearMisses }: Draft): string[] {
  return nearMisses.map(
    ({ rule, misses, total, location }) =>
      `${location} breaks ${inline(rule)}, which ${total - misses} of ${total} keep, so that rule is left out.`,
  );
}

function exceptionsIn({ excepted }: Draft): string[] {
  return excepted.flatMap(({ glob, rule, total, exceptions, isProposed }) => [
    `${inline(rule)} under ${glob}${isProposed ? '' : ' is left out. It'} held in ${total - exceptions.length} of ${total} commits, but not in:`,
    ...exceptions.map((name) => `  ${cut(name, 100)}`),
  ]);
}

/** Reports each enum value that occurs once and resembles another value. */
function typosIn({ glob, root, inProse }: LearnedKind): string[] {
  return [root, ...inProse]
    .flatMap((each) => [...allFields(each)])
    .filter(enumValuesOf)
    .flatMap((field) => {
      const counts = [...groupBy(valuesOf(field), String)];
      const common = counts.filter(([, all]) => all.length > 1).map(([text]) => text);
      return counts.flatMap(([text, { length }]) => {
        const meant = length === 1 ? nearest(text, common) : undefined;
        return meant === undefined
          ? []
          : `In ${glob}, ${pathText(field.path)} is once ${show(text)}. If that means ${show(meant)}, take it out of enums.`;
      });
    });
}

function tooFewIn({ kinds }: Draft): string[] {
  const countOf = ({ root, documents }: LearnedKind): number => Math.max(root.seen.length, documents.length);
  const isTable = ({ inProse, root }: LearnedKind): boolean =>
    inProse.length > 1 || (root.members.length === 1 && isObject(valuesOf(root.members[0] ?? root)[0]));
  const few = kinds.filter((kind) => countOf(kind) < MIN_FOR_ENUM && !(kind.documents.length === 1 && isTable(kind)));
  return Array.from(groupBy(few, countOf), ([count, alike]) => {
    const wanted =
      count < MIN_FOR_FORMULA
        ? `finding formulas takes ${MIN_FOR_FORMULA}, and enums ${MIN_FOR_ENUM}`
        : `finding enums takes ${MIN_FOR_ENUM}`;
    const globs = listed(
      alike.map(({ glob }) => glob),
      'and',
      2,
    );
    return `${globs} ${alike.length > 1 ? 'have' : 'has'} only ${plural(count, 'sample')}; ${wanted}.`;
  });
}
