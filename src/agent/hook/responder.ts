import { dirname } from 'node:path';
import { cacheFolder } from '../../cache/folder.js';
import type { Contract } from '../../contract/contract.js';
import { formatBrief } from '../../describe/brief.js';
import type { FixedFile } from '../../engine/fix/plan.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath, pathWithin } from '../../files/paths.js';
import { isError, type Stage } from '../../model/finding.js';
import { toJson } from '../../model/json.js';
import { escapeControls, listed } from '../../model/wording.js';
import { countFindings, MAX_FEEDBACK_BYTES } from '../../report/feedback.js';
import { fixFeedback, fixLines } from '../../report/fixes.js';
import { messageOf } from '../../util/errors.js';
import { takesStructuredAnswer } from '../guardrails/answer.js';
import { hasToolRules } from '../guardrails/tools.js';
import { forgetSteps, keepStep } from '../transcript/step-log.js';
import type { TraceEntry } from '../transcript/trace.js';
import { trace } from '../transcript/trace.js';
import { MAIN_AGENT, TASK_OR_PERSON } from '../turn.js';
import type { HookEvent } from './event.js';
import { beforeTool } from './gate.js';
import { spellingsOf } from './links.js';
import { Messenger } from './messenger.js';
import type { Project } from './project.js';
import { sealRules } from './protect.js';
import type { Reply } from './reply.js';
import { signatureOf } from './signature.js';
import { HOLD_OPENING, isFinalStop, StopCheck } from './stop.js';
import { beginWatching, look, rootsAtHome } from './watch.js';

/** For what changes while several agents are at work. It is owed at the final stop only. */
const SOME_AGENT = '(some agent)';
const MAX_FIXES_TOLD = 5;

/** Answers one event. Any failure but that of a broken contract is thrown. */
export class Responder {
  private knownRootsAtHome: string[] | undefined;
  private isStateLost = false;
  private keptMessage: string | undefined;

  constructor(
    private readonly event: HookEvent,
    private readonly project: Project,
  ) {}

  respond(): Reply {
    const reply = this.reply();
    if (this.project.session.start) this.project.session.noteBackground(this.event.hasBackgroundTask);
    const { kind, tool, input, result } = this.event;
    const { denial, hold, context, findings } = reply;
    if (!kind.endsWith('start') && kind !== 'message' && !this.event.isTentative)
      this.trace(() => ({
        tool: tool || undefined,
        input: tool ? input : this.answer(),
        result: result?.(),
        reason: denial ?? hold ?? context,
        findings,
        decision: (denial ?? hold) ? 'deny' : 'allow',
      }));
    return reply;
  }

  private trace(entryOf: () => Omit<TraceEntry, 'event'>): void {
    const { project, event } = this;
    if (!process.env.CONTRACT_TRACE) return;
    try {
      const masks = project.inPlay().flatMap(({ contract }) => contract.tools.redact);
      // A contract that does not load cannot say what to mask.
      const unmaskable = project.hasFailed ? { input: undefined, result: undefined } : {};
      trace({ ...entryOf(), ...unmaskable, event: event.name }, masks);
    } catch (error) {
      project.channels.notify(`contract: the trace is incomplete, because ${messageOf(error)}`);
    }
  }

  private reply(): Reply {
    const { event, project } = this;
    switch (event.kind) {
      case 'session start':
        // It also comes in the middle of a turn, after the context was compacted.
        if (!project.session.start) this.beginTurn();
        return this.brief();
      case 'subagent start':
        return this.brief();
      case 'turn start':
        this.prompted();
        return {};
      case 'before tool':
        return beforeTool(event, project);
      case 'after tool':
        return this.afterTool();
      case 'message':
        if (project.inPlay().some(({ contract }) => contract.answer) || process.env.CONTRACT_TRACE)
          project.session.keepMessage(event.turnId, event.answer?.());
        return {};
      default:
        return this.stop();
    }
  }

  private answer(): string | undefined {
    return this.event.answer?.() ?? this.keptMessage;
  }

  private get rootsAtHome(): string[] {
    this.knownRootsAtHome ??= rootsAtHome(this.project);
    return this.knownRootsAtHome;
  }

  /** The root above the working directory, if there is one. */
  private get ownRoots(): string[] {
    const contract = this.project.contractFor(this.event.cwd);
    return contract ? [dirname(contract.file)] : [];
  }

  private brief(): Reply {
    const { cwd } = this.event;
    const below = this.rootsAtHome.filter((root) => pathWithin(cwd, root));
    const briefed = [...this.ownRoots, ...below].flatMap((root) => {
      const contract = this.project.contractAt(root);
      const hasRules =
        contract && (contract.files.length + contract.folders.length > 0 || hasToolRules(contract) || contract.answer);
      return hasRules && contract.hooks.brief
        ? { contract, folder: below.includes(root) ? displayPath(cwd, root) : undefined }
        : [];
    });
    return briefed.length > 0 ? { context: formatBrief(briefed, MAX_FEEDBACK_BYTES) } : {};
  }

  private prompted(): void {
    const { prompt, agent } = this.event;
    if (/^\s*<(?:task-notification|subagent_notification|system_notification)>/.test(prompt))
      this.look(this.rootsAtHome, SOME_AGENT);
    // A client may pass our own reason for holding it back through as a prompt. A subagent's comes from its parent.
    else if (agent === MAIN_AGENT && !prompt.includes(HOLD_OPENING)) {
      const { session } = this.project;
      const isRunning = session.hasBackgroundTask;
      if (isRunning) this.look([], TASK_OR_PERSON);
      this.beginTurn();
      // The person may interrupt this turn, so that no stop tells of the task again.
      if (isRunning) session.add({ kind: 'background', isRunning, isCarried: true });
    }
  }

  private beginTurn(): void {
    const { event, project, ownRoots } = this;
    const { session, channels } = project;
    const contracts = [...new Set([...ownRoots, ...this.rootsAtHome])].flatMap(
      (root) => project.contractAt(root) ?? [],
    );
    if (event.kind === 'turn start') this.keepPrompt(contracts);
    if (session.beginTurn(event.kind === 'turn start')) {
      for (const contract of contracts) beginWatching(project, contract);
      for (const root of ownRoots) session.noteRoot('met', root);
      sealRules(contracts, session);
    } else if (contracts.length > 0 && event.kind === 'session start') {
      channels.notify(
        `contract: cannot keep state in ${escapeControls(cacheFolder())}, so shell commands and stops go unchecked. Set CONTRACT_CACHE_DIR to a folder that only you can write.`,
      );
    }
  }

  private keepPrompt(contracts: readonly Contract[]): void {
    const { event, project } = this;
    if (!contracts.some(({ transcriptUse }) => transcriptUse) || project.hasFailed) forgetSteps(project.session);
    else {
      keepStep(project.session, { kind: 'prompt', text: event.prompt }, contracts);
      this.trace(() => ({ input: event.prompt, decision: 'allow' }));
    }
  }

  private keepCall(paths: readonly string[]): void {
    const { project } = this;
    const { tool, input, cwd, result } = this.event;
    const { session } = project;
    const watched = session.keepsSteps ? session.roots('watched') : [];
    const contracts = project.inPlay([...paths.map(dirname), ...watched]).map(({ contract }) => contract);
    if (!result || !(session.keepsSteps || contracts.some(({ transcriptUse }) => transcriptUse))) return;
    // A contract that does not load cannot say what to mask.
    keepStep(session, project.hasFailed ? { kind: 'gap' } : { kind: 'call', tool, input, cwd, ...result() }, contracts);
  }

  /** Looks for changes under the roots that are being watched, and under `more`. */
  private look(more: readonly string[], agent: string): string[] {
    const { project } = this;
    const { session, channels, home } = project;
    if (!session.store.isUsable) return [];
    const hasSnapshots = session.start?.isPrompted === true || session.roots('watched').length > 0;
    session.ensureTurn();
    const roots = [
      ...this.ownRoots,
      ...session.roots('watched'),
      ...session.roots('met'),
      ...(hasSnapshots ? more : this.rootsAtHome),
    ];
    this.isStateLost = !hasSnapshots && roots.length > 0;
    if (this.isStateLost)
      channels.notify(
        `contract: the hook has no record of the start of this turn, so earlier changes may go unchecked. Run \`${ownCommand('check', home)}\`.`,
      );
    return look(project, roots, agent);
  }

  private afterTool(): Reply {
    const { project } = this;
    const { written, isAnswer, agent, input } = this.event;
    if (isAnswer && agent === MAIN_AGENT && project.inPlay().some(({ contract }) => takesStructuredAnswer(contract)))
      project.session.add({ kind: 'structured answer', json: toJson(input, '') });
    const paths = written ? this.noteWritten(written.flatMap(spellingsOf)) : this.look([], agent);
    this.keepCall(paths);
    const fixed = this.fix(written ? paths : [], 'write');
    const ofFixes = fixed.length > 0 ? `${fixFeedback(fixed, MAX_FEEDBACK_BYTES / 3)}\n` : '';
    const messenger = new Messenger(project, agent);
    const checked = project.check(paths, 'write', 'write');
    const findings = messenger.forAgent(checked.findings, false);
    // Skips wait for the stop, since the next write may mend their cause. Without a prompt on record, none may come.
    if (!project.session.start?.isPrompted) messenger.tellSkips(checked.skips);
    const hasErrors = findings.some(isError);
    const isUrgent = hasErrors || fixed.length > 0;
    if (findings.length === 0) return isUrgent ? { isUrgent, context: ofFixes.trimEnd() } : {};
    const done = written ? 'The write succeeded' : 'The tool ran, and its writes succeeded';
    const advice = hasErrors ? 'Fix the errors before you finish:' : 'Warnings are advice, and are told only once:';
    const opening = `${ofFixes}${done}, but the project's contract finds ${countFindings(findings)}. ${advice}`;
    return { isUrgent, findings, context: messenger.tell(opening, findings) };
  }

  private fix(paths: readonly string[], stage: Stage): FixedFile[] {
    const fixed = this.project.fix(paths, stage);
    this.noteWritten(fixed.map(({ file }) => file));
    return fixed;
  }

  /** Only now are the other files final. A file counts only if it is still as a file tool left it. */
  private fixAtFinish(): void {
    const { session, channels } = this.project;
    const own = Object.entries(session.turn.owedAt({ agent: MAIN_AGENT, isFinal: true })).filter(
      ([path, signature]) => session.turn.changeOf(path)?.isByFileTool && signatureOf(path) === signature,
    );
    const lines = fixLines(
      this.fix(
        own.map(([path]) => path),
        'finish',
      ),
    );
    if (lines.length > 0)
      channels.notify(`contract: corrected what the agent wrote: ${listed(lines, 'and', MAX_FIXES_TOLD)}`);
  }

  private noteWritten(paths: string[]): string[] {
    const { session } = this.project;
    const contracts = paths.flatMap((path) => this.project.contractFor(dirname(path)) ?? []);
    if (contracts.length > 0) session.ensureTurn();
    for (const { file } of contracts) session.noteRoot('met', dirname(file));
    if (session.start)
      session.noteChanges(this.event.agent, Object.fromEntries(paths.map((path) => [path, signatureOf(path)])), true);
    return paths;
  }

  private stop(): Reply {
    const { event, project } = this;
    const { session } = project;
    if (event.kind === 'stop') this.look(this.rootsAtHome, isFinalStop(event) ? MAIN_AGENT : SOME_AGENT);
    // For a client that tells of no prompts, a stop that follows no hold is the only sign of a new turn.
    if (event.kind === 'stop' && !event.isRepeat && session.start?.isPrompted === false)
      session.add({ kind: 'prompt' });
    if (isFinalStop(event) && event.running.length === 0 && !event.isTentative) this.fixAtFinish();
    this.keptMessage = session.takeMessage(event.turnId);
    return new StopCheck({ ...event, answer: () => this.answer() }, project).reply(
      !(this.isStateLost && event.isRepeat),
    );
  }
}
