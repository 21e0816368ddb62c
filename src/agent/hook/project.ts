import { dirname } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import type { Contract } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import type { RootedContract } from '../../contract/resolve.js';
import type { TranscriptUse } from '../../contract/transcript-use.js';
import type { CheckOptions } from '../../engine/check.js';
import { check } from '../../engine/check.js';
import { type FixedFile, planFixes } from '../../engine/fix/plan.js';
import { recoverFixes, saveFixes } from '../../engine/fix/save.js';
import { type Extent, planChanges } from '../../engine/plan/changes.js';
import { governingContract } from '../../engine/plan/governing-contract.js';
import type { Plan } from '../../engine/plan/plan.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { disk } from '../../files/disk.js';
import type { Finding, Stage } from '../../model/finding.js';
import type { Skip } from '../../model/skip.js';
import type { Transcript } from '../../model/transcript.js';
import { ContractError } from '../../settings/error.js';
import { elapsedMs } from '../../util/clock.js';
import type { Session } from '../session.js';
import { loadTranscript } from '../transcript/step-log.js';
import type { Channels } from './reply.js';

/** The contracts as one event sees them. A broken contract or baseline leaves only its own files unchecked. */
export class Project {
  readonly contracts: Contracts;
  hasFailed = false;
  private readonly transcripts = new Map<TranscriptUse, Transcript | undefined>();
  private readonly byFolder = new Map<string, Contract | undefined>();

  constructor(
    readonly cwd: string,
    /** The folder in which the client started. */
    readonly home: string,
    readonly session: Session,
    readonly channels: Channels,
    /** When checking must end, by `elapsedMs`. */
    private readonly deadline: number,
  ) {
    this.contracts = new Contracts(disk, cwd, new CodeCache());
  }

  contractFor(folder: string): Contract | undefined {
    if (this.byFolder.has(folder)) return this.byFolder.get(folder);
    const contract = this.attempt(folder, () => governingContract(folder, this.contracts, disk));
    if (contract) this.channels.met(dirname(contract.file));
    this.byFolder.set(folder, contract);
    return contract;
  }

  /** Undefined if the folder is no longer a root, or its contract is broken. */
  contractAt(root: string): Contract | undefined {
    const contract = this.contracts.isRoot(root) ? this.contractFor(root) : undefined;
    return contract && dirname(contract.file) === root ? contract : undefined;
  }

  /**
   * The contracts whose rules on tools and on the answer apply: that above the working directory, those under which
   * the agent has worked in this turn, and those of `folders`.
   */
  inPlay(folders: readonly string[] = []): RootedContract[] {
    const contracts = [
      ...[this.cwd, ...folders].map((folder) => this.contractFor(folder)),
      ...this.session.roots('met').map((root) => this.contractAt(root)),
    ];
    return [...new Set(contracts)].flatMap((contract) => (contract ? { contract, root: dirname(contract.file) } : []));
  }

  /** Undefined unless the contract needs one, and one is kept. */
  transcriptFor({ transcriptUse }: Contract): Transcript | undefined {
    if (transcriptUse && !this.transcripts.has(transcriptUse))
      this.transcripts.set(transcriptUse, loadTranscript(this.session, this.cwd, transcriptUse));
    return transcriptUse && this.transcripts.get(transcriptUse);
  }

  /** What changes to these absolute paths are to blame for. They are checked in their order, as far as time allows. */
  check(paths: readonly string[], extent: Extent, stage: Stage): { findings: Finding[]; skips: Skip[] } {
    const outcomes = this.forEachJob(paths, extent, stage, (plan, options) => [check(plan, options)]);
    const unlisted = outcomes.reduce((sum, { report }) => sum + (report.summary.unlisted ?? 0), 0);
    if (unlisted > 0)
      this.channels.notify(
        `contract: ${unlisted} more findings did not fit in memory, and the agent is not told of them.`,
      );
    return {
      findings: outcomes.flatMap(({ report }) => report.findings),
      skips: outcomes.flatMap(({ skips }) => skips),
    };
  }

  /** Corrects those of the files whose contract has `hooks.fix`. Before the finish, other files may still change. */
  fix(paths: readonly string[], stage: Stage): FixedFile[] {
    const own = paths.filter((path) => this.contractFor(dirname(path))?.hooks.fix);
    return this.forEachJob(own, 'own', stage, (plan, options) => {
      // Fixing takes several checks, and must leave time for the one that counts.
      const deadline = (elapsedMs() + this.deadline) / 2;
      const mayFix = (file: string, _: Finding, readsOtherFiles: boolean): boolean =>
        own.includes(file) && (stage === 'finish' || !readsOtherFiles);
      const recovered = recoverFixes(plan, this.cwd);
      const { saved, failures } = saveFixes(planFixes(plan, { ...options, deadline, mayFix }).files);
      for (const notice of [...recovered, ...failures]) this.channels.notify(`contract: ${notice}`);
      return saved;
    });
  }

  private forEachJob<Item>(
    paths: readonly string[],
    extent: Extent,
    stage: Stage,
    run: (plan: Plan, options: CheckOptions) => readonly Item[],
  ): Item[] {
    const sound = paths.filter((path) => this.contractFor(dirname(path)));
    const plan = planChanges({ source: disk, contracts: this.contracts, paths: sound, extent });
    return plan.jobs.flatMap((job) => {
      const { tree, contract } = job.contractRoot;
      const options = {
        cwd: this.cwd,
        stage,
        today: utcToday(),
        usesBaseline: true,
        deadline: this.deadline,
        transcript: this.transcriptFor(contract),
      };
      return this.attempt(tree.root, () => run({ ...plan, jobs: [job] }, options)) ?? [];
    });
  }

  private attempt<Result>(folder: string, run: () => Result): Result | undefined {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof ContractError)) throw error;
      this.hasFailed = true;
      this.channels.failed(error, folder);
      return undefined;
    }
  }
}
