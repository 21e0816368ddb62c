import type { Contract } from '../contract/contract.js';
import { reportOf } from '../engine/check.js';
import { toFinding } from '../engine/merge.js';
import type { Plan } from '../engine/plan.js';
import { Sample } from '../engine/sample.js';
import type { Target } from '../engine/targets.js';
import {
  type Fixture,
  type FixtureRequest,
  findingsOf,
  listFixtures,
  loadFixture,
  noFixtures,
} from '../fixtures/index.js';
import { compareText } from '../model/data.js';
import { SetupError } from '../model/errors.js';
import { isError } from '../model/finding.js';
import { distinctBy } from '../model/sequence.js';
import { plural } from '../model/wording.js';
import { plainLine } from '../report/plain.js';
import { displayPath, nameOf, startsWithin } from '../sources/paths.js';
import type { TreeEntry } from '../sources/tree.js';

/** Files that have no errors, and are there to be broken. */
export interface Subject {
  readonly sample: Sample;
  /** What has rules among them. */
  readonly targets: readonly Target[];
  /** All of them, with rules or without, from the root. */
  readonly files: readonly string[];
  readonly isFixture: boolean;
}

/** What a run works on. */
export interface Material {
  readonly contracts: readonly Contract[];
  readonly subjects: readonly Subject[];
  /** Broken ones too: their findings and their written mutations are proof. */
  readonly fixtures: readonly Fixture[];
}

export function materialOfFixtures(contract: Contract, root: string, request: FixtureRequest): Material {
  const fixtures = fixturesOf(contract, root, request);
  if (fixtures.length === 0)
    throw new SetupError(`${noFixtures(contract, request.cwd).message}; or name the files to mutate`);
  const subjects = fixtures.filter(expectsNoErrors).map(({ sample }) => subjectOf(sample, sample.targets, [''], true));
  if (subjects.length === 0)
    throw new SetupError('every fixture expects errors, so there is nothing to break; add one that keeps the contract');
  refuseErrors(subjects, request.cwd, true);
  return { contracts: [contract], subjects, fixtures };
}

/** `paths` are absolute. */
export function materialOfPaths({ jobs }: Plan, paths: readonly string[], request: FixtureRequest): Material {
  const busy = jobs.filter(({ targets }) => targets.size > 0);
  if (busy.length === 0)
    throw new SetupError('no rule applies to anything in those paths; to mutate the fixtures, name no path');
  const territories = distinctBy(
    busy.map(({ territory }) => territory),
    ({ contract }) => contract,
  );
  const fixtures = territories.flatMap(({ contract, tree }) => fixturesOf(contract, tree.root, request));
  const subjects = busy.map(({ territory, targets }) => {
    const { root } = territory.tree;
    const fixture = fixtures.find(({ folder }) => folder === root);
    const starts = startsWithin(root, paths);
    return subjectOf(
      new Sample(territory, fixture?.sample.today ?? request.today),
      [...targets.values()],
      starts,
      fixture !== undefined,
    );
  });
  refuseErrors(subjects, request.cwd);
  return { contracts: territories.map(({ contract }) => contract), subjects, fixtures };
}

function fixturesOf(contract: Contract, root: string, request: FixtureRequest): Fixture[] {
  return listFixtures(contract, root, request.source).map((folder) => loadFixture(contract, folder, request));
}

/** A list of findings does not say which are errors, so the fixture itself must. */
function expectsNoErrors({ expected: { errors, findings = [] }, sample }: Fixture): boolean {
  if (errors !== undefined || findings.length === 0) return !errors;
  return findingsOf(sample).every(({ severity }) => severity === 'warning');
}

function subjectOf(sample: Sample, targets: readonly Target[], starts: readonly string[], isFixture: boolean): Subject {
  const { territory } = sample;
  const filesIn = (entry: TreeEntry | undefined): string[] => {
    if (!entry || !territory.governs(entry)) return [];
    if (entry.kind !== 'folder') return entry.kind === 'file' ? [entry.path] : [];
    return [...territory.tree.list(entry.path).entries.values()]
      .filter(({ path }) => !nameOf(path).startsWith('.'))
      .flatMap(filesIn);
  };
  const named = targets.filter(({ entry }) => entry.kind === 'file').map(({ entry }) => entry.path);
  const files = new Set([...named, ...starts.flatMap((start) => filesIn(territory.tree.find(start)))]);
  return { sample, targets, files: [...files].sort(compareText), isFixture };
}

const MOST_ERRORS_SHOWN = 10;

function refuseErrors(subjects: readonly Subject[], cwd: string, mayExpect = false): void {
  const findings = subjects.flatMap(({ sample, targets }) =>
    sample
      .check(targets)
      .map((observation) =>
        toFinding(observation, displayPath(cwd, sample.territory.tree.absolute(observation.finding.file))),
      ),
  );
  const errors = reportOf(findings, 0).findings.filter(isError);
  if (errors.length === 0) return;
  const advice = mayExpect ? ', or expect them with contract test --update' : '';
  const more = errors.length > MOST_ERRORS_SHOWN ? [`and ${errors.length - MOST_ERRORS_SHOWN} more`] : [];
  const opening = `the files to mutate have ${plural(errors.length, 'error')} to begin with; fix what is wrong${advice}`;
  throw new SetupError([opening, ...errors.slice(0, MOST_ERRORS_SHOWN).map(plainLine), ...more].join('\n'));
}
