import { baselineFileOf, type Contract } from '../../contract/contract.js';
import { contentHash } from '../../files/content-hash.js';
import { displayPath, holdersOf } from '../../files/paths.js';
import type { FileSource } from '../../files/source.js';
import type { Tree } from '../../files/tree.js';
import { compareText, memberOf } from '../../model/data.js';
import { findingsBeyond } from '../../model/fingerprint.js';
import { ANY, COUNT, object } from '../../settings/declared.js';
import { SettingsFile } from '../../settings/file.js';
import { Setting } from '../../settings/setting.js';
import { groupBy } from '../../util/collections.js';
import { composeAccents } from '../../util/glob.js';
import type { JobResult } from '../run/job.js';
import type { RawSkip } from '../run/skip-list.js';
import { hiddenFindings } from './merge.js';
import type { RawFinding } from './raw-finding.js';

const VERSION = 1;

/** The number of findings, by file from the root, and then by code and fingerprint. */
type Counts = ReadonlyMap<string, ReadonlyMap<string, number>>;

const COUNTS = COUNT.map((count, { key }) => [key, count] as const)
  .entries('an object of fingerprints and counts')
  .map((counts, { key }) => [key, new Map(counts)] as const)
  .entries('an object of files')
  .map((files): Counts => new Map(files));

const STORED = object({
  version: ANY.key('The version of the format.'),
  findings: COUNTS.neededKey('The findings that were shown.'),
  hidden: COUNTS.key('The findings that another accounted for.', new Map()),
});

/** Any rule can give these codes in place of a finding of its own. */
const INCIDENTAL_CODES = ['types', 'nullable', 'unevaluable', 'tables'];

/** The findings that a project had when it adopted its contract. Files are named from the root. */
export class Baseline {
  private constructor(
    private readonly shown: Counts,
    /** The findings that merging hid. A check of a few files may find them without the finding that hides them. */
    private readonly hidden: Counts,
  ) {}

  /** The baseline that would hold all of a job's findings. */
  static of({ rawFindings, unmerged }: JobResult, tree: Tree): Baseline {
    return new Baseline(countsOf(rawFindings, tree), countsOf(hiddenFindings(unmerged, rawFindings), tree));
  }

  /** Undefined if the contract has no baseline. Throws a ContractError if the baseline is damaged. */
  static load(contract: Contract, source: FileSource, cwd: string): Baseline | undefined {
    const path = baselineFileOf(contract);
    if (!source.kindOf(path)) return undefined;
    const file = new SettingsFile(source, path, displayPath(cwd, path), { label: 'The baseline' });
    const top = new Setting(file.data, []);
    const baseline = top.attempt(() => {
      const version = memberOf(file.data, 'version');
      if (typeof version === 'number' && version > VERSION)
        top.refuse(
          `this baseline is in format ${version}, and this checker reads format ${VERSION}; upgrade contract-check`,
        );
      if (version !== VERSION) top.refuse(`this is not a baseline: it needs "version": ${VERSION}`);
      const { findings, hidden } = STORED.read(top, undefined);
      return new Baseline(findings, hidden);
    });
    file.throwIfMistakes(top.mistakes);
    return baseline;
  }

  get size(): number {
    return [...this.shown.values()].flatMap((counts) => [...counts.values()]).reduce((sum, count) => sum + count, 0);
  }

  /** The findings that are not in the baseline. `isWhole` says that they come from a full check of the root. */
  newAmong(rawFindings: readonly RawFinding[], tree: Tree, isWhole: boolean): RawFinding[] {
    const { shown, hidden } = this.migrated(rawFindings, tree);
    const known = new Map(
      rawFindings.map((each) => {
        const file = composeAccents(each.finding.file);
        const key = shown.has(file) || hidden.has(file) ? keyOf(each, tree) : '';
        return [each.finding, countIn(shown, file, key) + (isWhole ? 0 : countIn(hidden, file, key))];
      }),
    );
    const fresh = new Set(findingsBeyond([...known.keys()], (finding) => known.get(finding) as number));
    return rawFindings.filter(({ finding }) => fresh.has(finding));
  }

  /** Drops the findings that a whole-root check shows to be gone. Keeps hidden and skipped findings. */
  pruned(result: JobResult, tree: Tree): Baseline {
    const now = Baseline.of(result, tree);
    const mayBeSkipped = skipTest(result.skips);
    const keep = (counts: Counts): Counts =>
      mapCounts(counts, (file, key, count) => [
        key,
        mayBeSkipped(file, key.split(' ')[0] as string)
          ? count
          : Math.min(count, countIn(now.shown, file, key) + countIn(now.hidden, file, key)),
      ]);
    const { shown, hidden } = this.migrated(result.unmerged, tree);
    return new Baseline(keep(shown), keep(hidden));
  }

  /** A baseline from version 0.2.0 has no content hashes. Such an entry stands for the file as it is now. */
  private migrated(rawFindings: readonly RawFinding[], tree: Tree): Baseline {
    const disabling = new Map(rawFindings.filter((each) => each.disablesFile).map((each) => [plainKeyOf(each), each]));
    const migrate = (counts: Counts): Counts =>
      mapCounts(counts, (_, key, count) => {
        const rawFinding = disabling.get(key);
        return [rawFinding ? keyOf(rawFinding, tree) : key, count];
      });
    return disabling.size > 0 ? new Baseline(migrate(this.shown), migrate(this.hidden)) : this;
  }

  /** One line for each fingerprint, sorted, so that branches merge. */
  toText(): string {
    const sorted = <Item>(map: ReadonlyMap<string, Item>): [string, Item][] =>
      [...map].sort(([a], [b]) => compareText(a, b));
    const plain = (counts: Counts): object =>
      Object.fromEntries(sorted(counts).map(([file, byKey]) => [file, Object.fromEntries(sorted(byKey))]));
    const hidden = this.hidden.size > 0 ? plain(this.hidden) : undefined;
    return `${JSON.stringify({ version: VERSION, findings: plain(this.shown), hidden }, null, 2)}\n`;
  }
}

/** The key includes the code only for people who read the baseline. */
function plainKeyOf({ finding: { code, fingerprint } }: RawFinding): string {
  return `${code} ${fingerprint}`;
}

function keyOf(rawFinding: RawFinding, tree: Tree): string {
  const key = plainKeyOf(rawFinding);
  return rawFinding.disablesFile ? `${key} ${contentHash(tree, rawFinding.finding.file)}` : key;
}

function countIn(counts: Counts, file: string, key: string): number {
  return counts.get(file)?.get(key) ?? 0;
}

function countsOf(rawFindings: readonly RawFinding[], tree: Tree): Counts {
  const countKeys = (inFile: readonly RawFinding[]): Map<string, number> =>
    new Map(
      Array.from(
        groupBy(inFile, (each) => keyOf(each, tree)),
        ([key, { length }]) => [key, length],
      ),
    );
  const byFile = groupBy(rawFindings, ({ finding }) => composeAccents(finding.file));
  return new Map(Array.from(byFile, ([file, inFile]) => [file, countKeys(inFile)]));
}

/** Drops the counts that become zero. */
function mapCounts(counts: Counts, change: (file: string, key: string, count: number) => [string, number]): Counts {
  const changed = Array.from(counts, ([file, byKey]) => {
    const entries = Array.from(byKey, ([key, count]) => change(file, key, count));
    return [file, new Map(entries.filter(([, count]) => count > 0))] as const;
  });
  return new Map(changed.filter(([, { size }]) => size > 0));
}

/** A test of whether a skipped rule could have reported a code in a file. A folder's rules report anywhere below. */
function skipTest(skips: readonly RawSkip[]): (file: string, code: string) => boolean {
  const codes = new Set(
    skips.flatMap(({ file, target, code, kind }) => [
      ...[file, target].map((path) => `${composeAccents(path)}\0${code}`),
      ...(kind === 'calls' ? [] : INCIDENTAL_CODES.map((other) => `${composeAccents(file)}\0${other}`)),
    ]),
  );
  return (file, code) => [file, ...holdersOf([file])].some((path) => codes.has(`${path}\0${code}`));
}
