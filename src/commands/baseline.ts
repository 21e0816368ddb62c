import { Option } from 'commander';
import { baselineFileOf } from '../contract/contract.js';
import type { Job } from '../engine/plan/plan.js';
import type { Project } from '../engine/project.js';
import { disk } from '../files/disk.js';
import { displayPath } from '../files/paths.js';
import { readBytes, saveFile } from '../files/save.js';
import { escapeControls, plural } from '../model/wording.js';
import { skipLines } from '../report/skips.js';
import { CONTRACT_OPTIONS, type CommandDefinition, type Invocation, TODAY_OPTION } from './define.js';
import { fromHead } from './earlier.js';
import { EXIT_OK } from './exit.js';
import { Progress } from './progress.js';

interface BaselineFlags {
  readonly prune?: boolean;
}

export const baselineCommand: CommandDefinition<BaselineFlags> = {
  name: 'baseline',
  description: "record today's findings, so that only new ones are reported from now on",
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--prune', 'drop the findings that no longer occur, and add none'),
    TODAY_OPTION,
  ],
  run: runBaseline,
};

function runBaseline({ flags, project, host }: Invocation<BaselineFlags>): number {
  const { jobs } = project.plan(project.contractsAt().map(({ root }) => root));
  const progress = new Progress(host, 'Checking');
  // Compute every update before the first write, so that a mistake in one contract changes no baseline.
  const updates = jobs.flatMap((job) => updateFor(project, job, flags, progress, jobs.length === 1) ?? []);
  progress.clear();
  for (const { file, text } of updates) saveFile(file, text);
  const closing = flags.prune ? '' : 'From now on only new findings are reported. Commit the baseline.\n';
  const nothing = flags.prune
    ? 'There is no baseline to prune.\n'
    : 'There are no findings, so no baseline is needed.\n';
  host.stdout.write(updates.length > 0 ? updates.map(({ line }) => `${line}\n`).join('') + closing : nothing);
  return EXIT_OK;
}

/** In a run over several contracts, a contract with no findings gets no baseline file. */
function updateFor(
  project: Project,
  job: Job,
  flags: BaselineFlags,
  progress: Progress,
  isOnlyContract: boolean,
): { file: string; text: string; line: string } | undefined {
  const { contract } = job.contractRoot;
  const file = baselineFileOf(contract);
  const name = escapeControls(displayPath(project.cwd, file));
  // A damaged baseline is overwritten, but a baseline in a newer format must not be lost.
  const isNewerFormat = Number(/"version":\s*(\d+)/.exec(String(readBytes(file)))?.[1]) > 1;
  const before = flags.prune || isNewerFormat ? project.storedBaseline(contract) : undefined;
  if (flags.prune && !before) return undefined;
  const { baseline, skips } = project
    .withInputs({ before: fromHead() })
    .baselineOf(job, before, (done) => progress.update(done, job.targets.size));
  if (!before && !isOnlyContract && baseline.size === 0 && !disk.kindOf(file)) return undefined;
  const change = before
    ? `Dropped ${plural(before.size - baseline.size, 'finding')} from ${name}, and kept ${baseline.size}.`
    : `Wrote ${plural(baseline.size, 'finding')} to ${name}.`;
  return {
    file,
    text: baseline.toText(),
    line: [change, ...skipLines(skips.filter(({ kind }) => kind !== 'calls' && kind !== 'changes'))].join('\n'),
  };
}
