import { closestEntry, type Entry, type Measure, pathsNamedBy } from '../../contract/contract.js';
import type { ContractRoot } from '../../contract/root.js';
import type { Plan } from '../../engine/plan/plan.js';
import type { Project } from '../../engine/project.js';
import { parseDate } from '../../expressions/functions/dates.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { expandGlob } from '../../files/expand.js';
import { displayPath, startsWithin } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import { type Data, isObject } from '../../model/data.js';
import { EVERY_ELEMENT, formatPath, type Path, pathText } from '../../model/path.js';
import { UnreadableValue } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { toDouble } from '../../numbers/decimal.js';
import { isExact } from '../../numbers/exact.js';
import { citedUrls } from '../../prose/urls.js';
import { wordsIn } from '../../prose/words.js';
import { distinctBy } from '../../util/collections.js';
import { compileOption } from '../expression-option.js';

export type SeriesSource = 'measure' | 'prose' | 'field';

/** One value in one record. */
export interface Observation {
  readonly name: string;
  readonly source: SeriesSource;
  readonly data: Data;
}

/** A file, or one row of a file. */
export interface RecordData {
  /** From the working directory. */
  readonly file: string;
  /** The value of `--by`, as a number to sort by and as text to show. */
  readonly when: { readonly time: number; readonly label: string } | undefined;
  readonly observations: readonly Observation[];
  /** The names of the record's non-null fields and sections. */
  readonly written: ReadonlySet<string>;
}

/** The files of one entry. */
export interface EntryData {
  readonly glob: string;
  readonly records: RecordData[];
  /** The fields that `enums` names. */
  readonly enums: Set<string>;
  readonly measures: Map<string, Measure>;
}

export interface Collection {
  readonly entries: readonly EntryData[];
  /** What could not be read or evaluated. */
  readonly skipped: readonly { readonly file: string; readonly what: string; readonly reason: string }[];
}

interface CollectRequest {
  readonly by: string | undefined;
  /** Absolute. */
  readonly paths: readonly string[];
  progress(done: number, total: number): void;
}

export function collect(project: Project, { jobs }: Plan, request: CollectRequest): Collection {
  const entries = new Map<string, EntryData>();
  const skipped: Collection['skipped'][number][] = [];
  for (const { contractRoot, targets } of jobs) {
    const { contract, tree } = contractRoot;
    const by = request.by === undefined ? undefined : compileOption('--by', request.by, contract);
    const evaluator = project.evaluator(contractRoot);
    const treeEntries = distinctBy(
      [...Array.from(targets.values(), ({ treeEntry: entry }) => entry), ...measuredFiles(contractRoot, request.paths)],
      ({ path }) => path,
    ).filter(({ kind }) => kind !== 'folder');
    for (const [index, entry] of treeEntries.entries()) {
      request.progress(index, treeEntries.length);
      const [file, document] = [displayPath(project.cwd, tree.absolute(entry.path)), evaluator.open(entry)];
      const matchingEntries = targets.get(entry.path)?.entries ?? [];
      const measures = contract.measures.filter(({ glob }) => glob.matches(entry.path));
      const glob = (closestEntry(matchingEntries) ?? measures[0])?.glob.text ?? entry.path;
      const entryData: EntryData = entries.get(`${contract.file}\0${glob}`) ?? {
        glob,
        records: [],
        enums: enumsIn(matchingEntries),
        measures: new Map(),
      };
      for (const { message } of document.problems) skipped.push({ file, what: 'the file', reason: message });
      for (const measure of measures) entryData.measures.set(measure.name, measure);
      for (const scope of recordScopes(evaluator.scopeOf(document))) {
        const dataOf = (what: string, expression: Expression): Data[] => {
          const result = evaluator.evaluate(expression, scope);
          if ('reason' in result) skipped.push({ file, what, reason: result.reason });
          return 'reason' in result ? [] : [result.data];
        };
        const measured = measures.flatMap(({ name, expression }) =>
          dataOf(name, expression)
            .flat()
            .map((data): Observation => ({ name, source: 'measure', data })),
        );
        const [date] = by ? dataOf('--by', by) : [];
        const when = date === undefined ? undefined : timeOf(date);
        if (date !== undefined && !when)
          skipped.push({ file, what: '--by', reason: `${show(date)} is not a date or a number` });
        entryData.records.push({ file, when, ...contentsOf(scope, measured) });
        entries.set(`${contract.file}\0${glob}`, entryData);
      }
    }
  }
  return { entries: [...entries.values()], skipped };
}

/** A measure may cover files that no entry matches. */
function measuredFiles(contractRoot: ContractRoot, paths: readonly string[]): TreeEntry[] {
  const { contract, tree } = contractRoot;
  const starts = startsWithin(tree.root, paths);
  const isRequested = (path: string): boolean =>
    starts.some((start) => start === '' || `${path}/`.startsWith(`${start}/`));
  return contract.measures
    .flatMap(({ glob }) =>
      expandGlob(tree, '', glob.text.includes('/') ? glob.pattern : `**/${glob.pattern}`, (entry) =>
        contractRoot.governs(entry),
      ),
    )
    .filter(({ path }) => isRequested(path));
}

function enumsIn(entries: readonly Entry[]): Set<string> {
  return new Set(entries.flatMap(({ block }) => pathsNamedBy(block, 'enums')).map(formatPath));
}

function recordScopes(whole: Scope): Scope[] {
  const { rows, isReadable } = whole.file;
  if (!rows) return isReadable ? [whole] : [];
  return rows.flatMap((row, index) =>
    row instanceof UnreadableValue ? [] : scopeOfElement(whole, row, { elements: rows, index, key: undefined }),
  );
}

function timeOf(data: Data): RecordData['when'] {
  if (isExact(data)) return { time: toDouble(data), label: show(data) };
  if (typeof data !== 'string' || !parseDate(data.slice(0, 10))) return undefined;
  // A time without a zone is taken as UTC, so that the order is the same on every machine.
  const time = Date.parse(data.length > 10 && !/Z$|[+-]\d\d:?\d\d$/.test(data) ? `${data.replace(' ', 'T')}Z` : data);
  return Number.isNaN(time) ? undefined : { time, label: data.slice(0, 10) };
}

function contentsOf(
  { record, file }: Scope,
  measured: readonly Observation[],
): Pick<RecordData, 'observations' | 'written'> {
  const [observations, written] = [[...measured], new Set<string>()];
  const body = ifEvaluable(() => file.body);
  if (body)
    observations.push(
      { name: 'words', source: 'prose', data: wordsIn(body) },
      { name: 'urls', source: 'prose', data: citedUrls(body).length },
    );
  for (const { level, simplifiedTitle } of body?.inner ?? [])
    if (level > 1) written.add(`section "${simplifiedTitle.replace(/ ?[:(].*/, '')}"`);
  const visit = (data: Data, path: Path): void => {
    if (data === null) return;
    const name = pathText(path);
    if (typeof path.at(-1) === 'string') written.add(name);
    if (Array.isArray(data)) for (const item of data) visit(item, [...path, EVERY_ELEMENT]);
    else if (isObject(data)) for (const [key, member] of Object.entries(data)) visit(member, [...path, key]);
    // Long text is not a label, and keeping it would hold every file in memory.
    else
      observations.push({
        name,
        source: 'field',
        data: typeof data === 'string' && data.length > 60 ? `${data.length} characters of free text` : data,
      });
  };
  visit(record.data, []);
  return { observations, written };
}
