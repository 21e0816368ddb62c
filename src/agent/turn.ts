// The agent's loop: a prompt, calls of tools, and a stop. The hook and the library's guard both use it.

import { dirname, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import type { RootedContract } from '../contract/locator.js';
import type { ContractRoot } from '../contract/root.js';
import type { TranscriptUse } from '../contract/transcript-use.js';
import type { Outcome } from '../engine/check.js';
import type { Checked } from '../engine/check-text.js';
import type { FixedFile } from '../engine/fix/plan.js';
import type { Extent } from '../engine/plan/changes.js';
import type { Plan } from '../engine/plan/plan.js';
import type { Project } from '../engine/project.js';
import type { FindEarlier } from '../expressions/inputs.js';
import { disk } from '../files/disk.js';
import { pathWithin } from '../files/paths.js';
import type { Stage } from '../model/finding.js';
import type { Transcript } from '../model/transcript.js';
import { ContractError } from '../settings/error.js';
import { elapsedMs } from '../util/clock.js';
import { distinctBy, groupBy } from '../util/collections.js';
import type { Evidence, Shown, TaskEnd } from './clients/evidence.js';
import { isInternalTool } from './clients/index.js';
import { History } from './earlier/history.js';
import { recordInJournal } from './earlier/record.js';
import { StartIndex } from './earlier/start-index.js';
import { answerFor, checkAnswer } from './guardrails/answer.js';
import { chargeCall } from './guardrails/budget.js';
import { type CallDecision, decideCall, type ToolCall } from './guardrails/tools.js';
import { MAIN_AGENT, type Signatures } from './pending.js';
import type { Session } from './session.js';
import { signatureOf } from './signature.js';
import { withAttachedPdfText, withPdfText } from './transcript/pdf-text.js';
import { clearSteps, loadTranscript, saveStep, stepOfTaskEnd } from './transcript/step-log.js';
import type { CallStep } from './transcript/transcript.js';
import { keepNewWorktree } from './watch/worktrees.js';

/** How a turn reaches the user and `doctor`. */
export interface Channels {
  /** Records that the contract at this root was consulted. */
  recordRootUsed(root: string): void;
  /** Something could not be checked. `folder` is in the project concerned. */
  failed(error: unknown, folder: string): void;
  notify(notice: string): void;
}

const SILENT: Channels = { recordRootUsed() {}, failed() {}, notify() {} };

/** With more changed files than this, it pays to leave out the unchanged ones before checking any. */
const MAX_CHECKED_UNASKED = 20;

function readsSeen(rooted: readonly RootedContract[]): boolean {
  return rooted.some(({ contract }) => contract.transcriptUse?.readsAll);
}

/** Created for each event; lasting state is in the session. A broken contract leaves only its own files unchecked. */
export class Turn {
  hasFailed = false;
  readonly cwd: string;
  readonly contracts: Contracts;
  private readonly transcripts = new Map<TranscriptUse, Transcript | undefined>();
  private history: { readonly paths: ReadonlySet<string>; readonly known: History } | undefined;
  private readonly byFolder = new Map<string, Contract | undefined>();

  constructor(
    readonly project: Project,
    readonly session: Session,
    readonly channels: Channels,
    /** The folder in which the agent started. */
    readonly home = project.cwd,
    /** When checking must end, by `elapsedMs`. */
    private readonly deadline = Number.POSITIVE_INFINITY,
  ) {
    this.cwd = project.cwd;
    this.contracts = project.contracts;
  }

  contractFor(folder: string): Contract | undefined {
    if (this.byFolder.has(folder)) return this.byFolder.get(folder);
    const contract = this.attempt(folder, () => this.project.governing(folder));
    if (contract) this.channels.recordRootUsed(this.project.rootFolderOf(contract));
    this.byFolder.set(folder, contract);
    return contract;
  }

  /** Undefined if the folder is no longer a root, or its contract is broken. */
  contractAt(root: string): Contract | undefined {
    const { project } = this;
    const contract =
      project.options.loaded?.root === root || this.contracts.isRoot(root) ? this.contractFor(root) : undefined;
    return contract && project.rootFolderOf(contract) === root ? contract : undefined;
  }

  /** The contract's root, as it is on disk now. */
  onDisk(contract: Contract): ContractRoot {
    return this.project.rootOf(contract).withSource(disk);
  }

  /** For work that must leave time for other work. */
  get halfwayToDeadline(): number {
    return (elapsedMs() + this.deadline) / 2;
  }

  /** The same turn under other rules. What that turn finds is reported to nobody. */
  withProject(project: Project): Turn {
    return new Turn(project, this.session, SILENT, this.home, this.deadline);
  }

  /**
   * The contracts whose rules on tools and on the answer apply: the contract above the working directory, the contracts
   * under which the agent has worked in this turn, and the contracts of `folders`.
   */
  activeContracts(folders: readonly string[] = []): RootedContract[] {
    const { project, session } = this;
    const contracts = [
      project.options.loaded?.contract ?? this.contractFor(this.cwd),
      ...folders.map((folder) => this.contractFor(folder)),
      ...session.roots('used').map((root) => this.contractAt(root)),
    ];
    return [...new Set(contracts)].flatMap((contract) =>
      contract ? { contract, root: project.rootFolderOf(contract) } : [],
    );
  }

  /** Saves the prompt and returns true if a rule needs it. Otherwise clears the saved steps. */
  savePrompt(text: string, rooted: readonly RootedContract[]): boolean {
    const isNeeded = rooted.some(({ contract }) => contract.transcriptUse) && !this.hasFailed;
    if (isNeeded) saveStep(this.session, { kind: 'prompt', text }, rooted);
    else clearSteps(this.session);
    return isNeeded;
  }

  /** Saves what the agent was shown outside a call, if a rule reads `$seen`. */
  saveShown(shown: () => readonly Shown[], rooted = this.activeContracts(this.session.roots('watched'))): void {
    if (!readsSeen(rooted)) return;
    for (const step of this.hasFailed ? [] : shown()) saveStep(this.session, withAttachedPdfText(step), rooted);
  }

  saveTaskEnds(ends: () => readonly TaskEnd[]): void {
    const steps = this.session.savesSteps ? ends().flatMap((end) => stepOfTaskEnd(this.session, end) ?? []) : [];
    for (const step of steps) this.saveCall(() => step, []);
  }

  /** Decides on a call that has not run yet. Only a call that would run is counted against the budget. */
  beforeTool(call: ToolCall): CallDecision {
    const { cwd } = this;
    // If the working directory has no contract, a call is checked by the contracts that it writes under.
    const rooted = this.activeContracts(
      this.contractFor(cwd) ? [] : call.writes.map((path) => dirname(resolve(cwd, path))),
    );
    const transcript = rooted
      .map(({ contract }) => contract.tools.rules[0] && this.transcriptFor(contract))
      .find(Boolean);
    const decision = decideCall(this.project.withInputs({ transcript }), rooted, call);
    // An agent that is told to finish must still be able to hand in its answer.
    const isUncounted = (decision.reason !== undefined && !decision.question) || isInternalTool(call.tool);
    const budgets = isUncounted ? [] : rooted.map(({ contract }) => contract.budget);
    const reason = chargeCall(budgets, this.session, (error) => this.channels.failed(error, cwd));
    return reason ? { ...decision, reason, question: undefined } : decision;
  }

  /** Saves a call that has run, if a rule needs it. `changed` are the absolute paths that the call changed. */
  saveCall(call: () => Omit<CallStep, 'kind'>, changed: readonly string[]): void {
    const { session } = this;
    const watched = session.savesSteps ? session.roots('watched') : [];
    const rooted = this.activeContracts([...changed.map(dirname), ...watched]);
    if (!session.savesSteps && !rooted.some(({ contract }) => contract.transcriptUse)) return;
    const step = (): CallStep => ({ kind: 'call', ...call() });
    // A contract that does not load cannot say what to mask.
    saveStep(
      session,
      this.hasFailed ? { kind: 'gap' } : readsSeen(rooted) ? withPdfText(step(), this.cwd) : step(),
      rooted,
    );
  }

  /** Makes the files that a file tool wrote pending until the stop. */
  recordWritten(paths: readonly string[], agent = MAIN_AGENT): void {
    const { session } = this;
    const contracts = paths.flatMap((path) => this.contractFor(dirname(path)) ?? []);
    if (contracts.length > 0) session.ensureTurn();
    for (const contract of contracts) session.recordRoot('used', this.project.rootFolderOf(contract));
    if (!session.start) return;
    const signaturesOf = (some: readonly string[]): Signatures =>
      Object.fromEntries(some.map((path) => [path, signatureOf(path)]));
    session.recordChanges(agent, signaturesOf(paths), true);
    for (const [contract, own] of groupBy(paths, (path) => this.contractFor(dirname(path)))) {
      if (!contract) continue;
      const contractRoot = this.onDisk(contract);
      const { root } = contractRoot.tree;
      if (!session.roots('kept').includes(root)) keepNewWorktree(session, root);
      const isWatched = (file: string): boolean => !!StartIndex.ofSession(session, root)?.signedVersionOf(file);
      recordInJournal(session, contractRoot, signaturesOf(own), { isByFileTool: true, isWatched });
    }
    this.history = undefined;
  }

  /** The earlier version of the pending files, and of these others. */
  historyWith(paths: readonly string[]): History {
    const all = new Set([
      ...Object.keys(this.session.pending.pendingAt({ agent: MAIN_AGENT, isFinal: true })),
      ...paths,
    ]);
    if (!this.history || [...all].some((path) => !this.history?.paths.has(path)))
      this.history = { paths: all, known: new History(this.session, this.project.source, [...all]) };
    return this.history.known;
  }

  /** The paths that the agent has really changed. */
  changedAmong(paths: readonly string[]): readonly string[] {
    return paths.length > 0 && this.session.roots('kept').length > 0
      ? this.historyWith(paths).changedAmong(paths)
      : paths;
  }

  /** The findings that changes to these absolute paths are to blame for. Checks in order, as far as time allows. */
  check(paths: readonly string[], extent: Extent, stage: Stage): Checked {
    const settings = { stage, usesBaseline: true, forgivesOldErrors: true, deadline: this.deadline };
    const checkAll = (some: readonly string[]): Outcome[] =>
      this.forEachJob(some, extent, (project, plan) => [project.check(plan, settings)]);
    const isQuiet = ({ report, skips }: Outcome): boolean =>
      report.findings.length === 0 && skips.every(({ kind }) => kind === 'stage');
    // Most checks find nothing, and then it does not matter whose the changes are.
    const first = paths.length <= MAX_CHECKED_UNASKED ? checkAll(paths) : undefined;
    const changed = first?.every(isQuiet) ? paths : this.changedAmong(paths);
    const outcomes = first && changed.length === paths.length ? first : checkAll(changed);
    const unlisted = outcomes.reduce((sum, { report }) => sum + (report.summary.unlisted ?? 0), 0);
    if (unlisted > 0)
      this.channels.notify(
        `contract: ${unlisted} more findings are too many to list, and the agent is not told of them.`,
      );
    return {
      findings: outcomes.flatMap(({ report }) => report.findings),
      skips: outcomes.flatMap(({ skips }) => skips),
    };
  }

  /** Checks the final message against the `answer` of each active contract. */
  checkAnswer(given: Pick<Evidence, 'answer' | 'structuredAnswer'>): Checked {
    const all = this.activeContracts().flatMap((rooted) => {
      const text = rooted.contract.answer && answerFor(rooted.contract, given);
      return text === undefined ? [] : checkAnswer(this.projectFor(rooted.contract), rooted, text);
    });
    return {
      findings: distinctBy(
        all.flatMap(({ findings }) => findings),
        ({ fingerprint, line, column }) => `${fingerprint} ${line}:${column}`,
      ),
      skips: all.flatMap(({ skips }) => skips),
    };
  }

  /** Fixes each of the files whose contract has `hooks.fix`. Before the finish, other files may still change. */
  fix(paths: readonly string[], stage: Stage, agent: string): FixedFile[] {
    const own = paths.filter((path) => this.contractFor(dirname(path))?.hooks.fix);
    const fixed = this.forEachJob(own, 'own', (project, plan) => {
      const { files, notices } = project.fix(plan, {
        stage,
        usesBaseline: true,
        // Fixing takes several checks, and must leave time for the check whose findings are reported.
        deadline: this.halfwayToDeadline,
        mayFix: (file, _, readsOtherFiles) => own.includes(file) && (stage === 'finish' || !readsOtherFiles),
      });
      for (const notice of notices) this.channels.notify(`contract: ${notice}`);
      return files;
    });
    this.recordWritten(
      fixed.map(({ file }) => file),
      agent,
    );
    return fixed;
  }

  private projectFor(contract: Contract): Project {
    return this.project.withInputs({ transcript: this.transcriptFor(contract) });
  }

  /** Undefined unless the contract needs a transcript, and steps were saved. */
  private transcriptFor({ transcriptUse }: Contract): Transcript | undefined {
    if (transcriptUse && !this.transcripts.has(transcriptUse))
      this.transcripts.set(transcriptUse, loadTranscript(this.session, this.cwd, transcriptUse));
    return transcriptUse && this.transcripts.get(transcriptUse);
  }

  private forEachJob<Item>(
    paths: readonly string[],
    extent: Extent,
    run: (project: Project, plan: Plan) => readonly Item[],
  ): Item[] {
    const governed = paths.filter((path) => this.contractFor(dirname(path)));
    const before: FindEarlier = (root) =>
      this.session.roots('kept').some((kept) => pathWithin(kept, root) !== undefined)
        ? { source: this.historyWith(paths).source() }
        : undefined;
    const { jobs } = this.project.withInputs({ before }).planChanges(governed, extent);
    return jobs.flatMap((job) => {
      const { tree, contract } = job.contractRoot;
      return (
        this.attempt(tree.root, () => run(this.projectFor(contract).withInputs({ before }), { jobs: [job] })) ?? []
      );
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
