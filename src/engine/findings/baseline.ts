import { baselineFileOf, type Contract } from '../../contract/contract.js';
import { contentHash } from '../../files/content-hash.js';
import { displayPath, holdersOf } from '../../files/paths.js';
import type { FileSource } from '../../files/source.js';
import type { Tree } from '../../files/tree.js';
import { compareText, memberOf } from '../../model/data.js';
import { fingerprintOf } from '../../model/fingerprint.js';
import { ANY, COUNT, object } from '../../settings/declared.js';
import { SettingsFile } from '../../settings/file.js';
import { Setting } from '../../settings/setting.js';
import { groupBy } from '../../util/collections.js';
import { composeAccents } from '../../util/glob.js';
import { ageOf } from '../earlier/ages.js';
import { findMoves } from '../earlier/moves.js';
import type { Versions } from '../earlier/versions.js';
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

  /** The baseline that would hold all of a job's findings, except those about changes. */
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
  newAmong(rawFindings: readonly RawFinding[], versions: Versions, isWhole: boolean): RawFinding[] {
    const { shown, hidden } = this.updated(rawFindings, versions);
    const known = new Set<RawFinding>();
    for (const [file, inFile] of byFile(rawFindings)) {
      if (!shown.has(file) && !hidden.has(file)) continue;
      for (const [key, alike] of groupBy(inFile, (each) => keyOf(each, versions.today.tree))) {
        const count = countIn(shown, file, key) + (isWhole ? 0 : countIn(hidden, file, key));
        for (const each of oldest(count, alike, versions)) known.add(each);
      }
    }
    return rawFindings.filter((each) => !known.has(each));
  }

  /** Drops the findings that a whole-root check shows to be gone. Keeps hidden and skipped findings. */
  pruned(result: JobResult, versions: Versions): Baseline {
    const { rawFindings, unmerged, skips } = result;
    const now = Baseline.of(result, versions.today.tree);
    const mayBeSkipped = skipTest(skips);
    const keep = (counts: Counts): Counts =>
      mapCounts(counts, (file) => [
        file,
        (key, count) => [
          [
            key,
            mayBeSkipped(file, key.split(' ')[0] as string)
              ? count
              : Math.min(count, countIn(now.shown, file, key) + countIn(now.hidden, file, key)),
          ],
        ],
      ]);
    const { shown, hidden } = this.updated([...rawFindings, ...hiddenFindings(unmerged, rawFindings)], versions);
    return new Baseline(keep(shown), keep(hidden));
  }

  /** The baseline in today's terms: with the files that moved under their new names, and with today's keys. */
  private updated(rawFindings: readonly RawFinding[], versions: Versions): Baseline {
    const today = byFile(rawFindings);
    const files = new Set([...this.shown.keys(), ...this.hidden.keys()]);
    const arrived = [...today.keys()].filter((file) => !files.has(file));
    const gone = arrived.length > 0 ? [...files].filter((file) => !versions.today.tree.find(file)) : [];
    const moves = gone.length > 0 ? findMoves(gone, arrived, versions) : undefined;
    const update = (counts: Counts): Counts =>
      mapCounts(counts, (before) => {
        const file = moves?.get(before) ?? before;
        const alike = groupBy(today.get(file) ?? [], (each) => plainKeyOf(each, file === before ? undefined : before));
        return [file, (key, count) => updatedKeys(key, count, alike.get(key.split(' ', 2).join(' ')), versions)];
      });
    return new Baseline(update(this.shown), update(this.hidden));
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

/** The key includes the code only for people who read the baseline. `formerFile` is where the file was before a move. */
function plainKeyOf({ finding: { code, fingerprint }, faultText }: RawFinding, formerFile?: string): string {
  return `${code} ${formerFile === undefined ? fingerprint : fingerprintOf(formerFile, faultText)}`;
}

/** A third part ties the key to the file's content, or to one record. */
function keyOf(rawFinding: RawFinding, tree: Tree): string {
  const { disablesFile, record, finding } = rawFinding;
  const suffix = disablesFile ? contentHash(tree, finding.file) : record;
  return suffix === undefined ? plainKeyOf(rawFinding) : `${plainKeyOf(rawFinding)} ${suffix}`;
}

/**
 * What a stored key stands for, given today's findings with its fingerprint. A key with no third part, as written
 * before its records had a `key` or by version 0.2.0, stands for any of them.
 */
function updatedKeys(
  key: string,
  count: number,
  alike: readonly [RawFinding, ...RawFinding[]] | undefined,
  versions: Versions,
): [string, number][] {
  if (!alike) return [[key, count]];
  const [plain, suffix] = [plainKeyOf(alike[0]), key.split(' ')[2]];
  const hasSuffix = ({ disablesFile, record }: RawFinding): boolean => disablesFile || record !== undefined;
  if (suffix !== undefined) return [[alike.some(hasSuffix) ? `${plain} ${suffix}` : plain, count]];
  const taken = alike.some(hasSuffix) ? oldest(count, alike, versions) : [];
  return [
    [plain, count - taken.length],
    ...taken.map((each): [string, number] => [keyOf(each, versions.today.tree), 1]),
  ];
}

/** Of equal findings, those that the earlier version had too; and then the first in the file. */
function oldest(count: number, alike: readonly RawFinding[], versions: Versions): readonly RawFinding[] {
  if (count === 0 || count >= alike.length) return alike.slice(0, count);
  return alike
    .map((each) => ({ each, age: ageOf(each.finding, versions), ...each.finding }))
    .sort((a, b) => b.age - a.age || a.line - b.line || a.column - b.column)
    .slice(0, count)
    .map(({ each }) => each);
}

/** Leaves out the findings about changes, which no baseline holds. */
function byFile(rawFindings: readonly RawFinding[]): Map<string, RawFinding[]> {
  const lasting = rawFindings.filter(({ finding }) => !finding.changeIds);
  return groupBy(lasting, ({ finding }) => composeAccents(finding.file));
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
  return new Map(Array.from(byFile(rawFindings), ([file, inFile]) => [file, countKeys(inFile)]));
}

/** `change` gives a file's new name, and what each of its keys becomes. Drops the counts that become zero. */
function mapCounts(
  counts: Counts,
  change: (file: string) => [string, (key: string, count: number) => [string, number][]],
): Counts {
  const changed = Array.from(counts, ([before, byKey]) => {
    const [file, changeKey] = change(before);
    const sums = new Map<string, number>();
    for (const [key, count] of [...byKey].flatMap((entry) => changeKey(...entry)))
      if (count > 0) sums.set(key, (sums.get(key) ?? 0) + count);
    return [file, sums] as const;
  });
  return new Map(changed.filter(([, { size }]) => size > 0));
}

/** A test of whether a skipped rule could have reported a code in a file. A folder's rules report anywhere below. */
function skipTest(skips: readonly RawSkip[]): (file: string, code: string) => boolean {
  const codes = new Set(
    skips.flatMap(({ file, target, code, kind }) => [
      ...[file, target].map((path) => `${composeAccents(path)}\0${code}`),
      ...(kind === 'calls' || kind === 'changes'
        ? []
        : INCIDENTAL_CODES.map((other) => `${composeAccents(file)}\0${other}`)),
    ]),
  );
  return (file, code) => [file, ...holdersOf([file])].some((path) => codes.has(`${path}\0${code}`));
}
