import { resolve } from 'node:path';
import { baselineFileOf } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import type { LocatingFlags } from '../contract/resolve.js';
import { Baseline } from '../engine/findings/baseline.js';
import { contractsAt } from '../engine/plan/governing-contract.js';
import { type Job, planChecks } from '../engine/plan/plan.js';
import { requireAllListed, runJob, skipsOf } from '../engine/run/job.js';
import { utcToday } from '../expressions/functions/dates.js';
import { disk } from '../files/disk.js';
import { displayPath } from '../files/paths.js';
import { readBytes, saveFile } from '../files/save.js';
import { escapeControls, plural } from '../model/wording.js';
import { skipLines } from '../report/skips.js';
import { HOLDS } from './exit.js';
import { Progress } from './progress.js';
import { STDOUT, write } from './terminal.js';

export interface BaselineFlags extends LocatingFlags {
  readonly prune?: boolean;
  readonly today?: string;
}

export function runBaseline(flags: BaselineFlags): number {
  const cwd = process.cwd();
  const roots = contractsAt(resolve(cwd, flags.root ?? '.'), new Contracts(disk, cwd), disk, flags).map(
    ({ root }) => root,
  );
  const { jobs } = planChecks({ source: disk, cwd, paths: roots, contract: flags.contract, root: flags.root });
  const progress = new Progress('Checking');
  // All are worked out before any is written, so that a mistake in one leaves the others alone.
  const updates = jobs.flatMap((job) => updateFor(job, flags, progress, jobs.length === 1) ?? []);
  progress.clear();
  for (const { file, baseline } of updates) saveFile(file, baseline.toText());
  const closing = flags.prune ? '' : 'From now on only new findings are reported. Commit the baseline.\n';
  const nothing = flags.prune
    ? 'There is no baseline to prune.\n'
    : 'There are no findings, so no baseline is needed.\n';
  write(STDOUT, updates.length > 0 ? updates.map(({ line }) => `${line}\n`).join('') + closing : nothing);
  return HOLDS;
}

/** Among several contracts, one with nothing to record gets no file. */
function updateFor(
  job: Job,
  flags: BaselineFlags,
  progress: Progress,
  isOnly: boolean,
): { file: string; baseline: Baseline; line: string } | undefined {
  const [cwd, { contract, tree }] = [process.cwd(), job.contractRoot];
  const file = baselineFileOf(contract);
  const name = escapeControls(displayPath(cwd, file));
  // A damaged baseline is simply written anew, but one in a later format must not be lost.
  const isNewer = Number(/"version":\s*(\d+)/.exec(String(readBytes(file)))?.[1]) > 1;
  const before = flags.prune || isNewer ? Baseline.load(contract, disk, cwd) : undefined;
  if (flags.prune && !before) return undefined;
  const options = { stage: 'finish', today: flags.today ?? utcToday() } as const;
  const result = requireAllListed(runJob(job, options, (done) => progress.update(done, job.targets.size)));
  const baseline = before?.pruned(result, tree) ?? Baseline.of(result, tree);
  if (!before && !isOnly && baseline.size === 0 && !disk.kindOf(file)) return undefined;
  const change = before
    ? `Dropped ${plural(before.size - baseline.size, 'finding')} from ${name}, and kept ${baseline.size}.`
    : `Wrote ${plural(baseline.size, 'finding')} to ${name}.`;
  const skips = skipsOf(result).filter(({ kind }) => kind !== 'calls');
  const named = skips.map((skip) => ({ ...skip, file: displayPath(cwd, tree.absolute(skip.file)) }));
  return { file, baseline, line: [change, ...skipLines(named)].join('\n') };
}
