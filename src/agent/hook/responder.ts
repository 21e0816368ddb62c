import { dirname } from 'node:path';
import { cacheFolder } from '../../cache/folder.js';
import { changesResults } from '../../contract/contract.js';
import type { RootedContract } from '../../contract/locator.js';
import { formatBrief } from '../../describe/brief.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath, pathWithin } from '../../files/paths.js';
import type { Data } from '../../model/data.js';
import { isError } from '../../model/finding.js';
import { toJson } from '../../model/json.js';
import { escapeControls, listed } from '../../model/wording.js';
import { countFindings, MAX_FEEDBACK_BYTES } from '../../report/feedback.js';
import { fixFeedback, fixLines } from '../../report/fixes.js';
import { messageOf } from '../../util/errors.js';
import type { Shown, ToolResult } from '../clients/evidence.js';
import { pathsWrittenBy } from '../clients/index.js';
import { takesStructuredAnswer } from '../guardrails/answer.js';
import { withoutPaths } from '../guardrails/drop.js';
import { hasToolRules } from '../guardrails/tools.js';
import { MAIN_AGENT, TASK_OR_USER } from '../pending.js';
import { signatureOf } from '../signature.js';
import { redact } from '../transcript/redact.js';
import { type TraceEntry, trace } from '../transcript/trace.js';
import type { Turn } from '../turn.js';
import { beginWatchedTurn, detectChanges, detectMergedFiles, rootsAtHome } from '../watch/watch.js';
import type { HookEvent } from './event.js';
import { spellingsOf } from './links.js';
import { Messenger } from './messenger.js';
import { sealRules } from './protect.js';
import { BLOCK_OPENING, type Reply } from './reply.js';
import { isFinalStop, StopCheck } from './stop.js';

/** The agent recorded for changes made while several agents run. Only the final stop checks these changes. */
const SOME_AGENT = '(some agent)';
const MAX_FIXES_LISTED = 5;

/** Answers one event. Throws every failure except a broken contract. */
export class Responder {
  private knownRootsAtHome: string[] | undefined;
  private isStateLost = false;
  private savedMessage: string | undefined;

  constructor(
    private readonly event: HookEvent,
    private readonly turn: Turn,
  ) {}

  respond(): Reply {
    const reply = this.reply();
    if (this.turn.session.start) this.turn.session.recordBackground(this.event.hasBackgroundTask);
    const { kind, tool, input, result } = this.event;
    const { denial, block, context, findings } = reply;
    if (!kind.endsWith('start') && kind !== 'message' && kind !== 'instructions' && !this.event.isTentative)
      this.trace(() => ({
        tool: tool || undefined,
        input: tool ? input : this.answer(),
        result: result && this.withoutDropped(result()),
        reason: denial ?? block ?? context,
        findings,
        decision: (denial ?? block) ? 'deny' : 'allow',
      }));
    return reply;
  }

  private trace(entryOf: () => Omit<TraceEntry, 'event'>): void {
    const { turn, event } = this;
    if (!process.env.CONTRACT_TRACE) return;
    try {
      const masks = turn.activeContracts().flatMap(({ contract }) => contract.tools.redact);
      // A contract that does not load cannot say what to mask.
      const unmaskable = turn.hasFailed ? { input: undefined, result: undefined } : {};
      trace({ ...entryOf(), ...unmaskable, event: event.name }, masks);
    } catch (error) {
      turn.channels.notify(`contract: the trace is incomplete, because ${messageOf(error)}`);
    }
  }

  private reply(): Reply {
    const { event, turn } = this;
    switch (event.kind) {
      case 'session start':
        // This event also comes in the middle of a turn, after the context was compacted.
        this.saveSessionStart();
        if (!turn.session.start) this.beginTurn();
        return this.brief();
      case 'instructions':
        turn.saveShown(() => event.shown?.() ?? [], this.contractsAtHome);
        return {};
      case 'subagent start':
        return this.brief();
      case 'turn start':
        this.onPrompt();
        return {};
      case 'before tool':
        return this.beforeTool();
      case 'after tool':
        return { ...this.afterTool(), replacement: this.replacement() };
      case 'message':
        if (turn.activeContracts().some(({ contract }) => contract.answer) || process.env.CONTRACT_TRACE)
          turn.session.saveMessage(event.turnId, event.answer?.());
        return {};
      default:
        return this.stop();
    }
  }

  private answer(): string | undefined {
    return this.event.answer?.() ?? this.savedMessage;
  }

  private get rootsAtHome(): string[] {
    this.knownRootsAtHome ??= rootsAtHome(this.turn);
    return this.knownRootsAtHome;
  }

  /** The root above the working directory, if there is one. */
  private get cwdRoots(): string[] {
    const contract = this.turn.contractFor(this.event.cwd);
    return contract ? [dirname(contract.file)] : [];
  }

  private get contractsAtHome(): RootedContract[] {
    const contracts = [...new Set([...this.cwdRoots, ...this.rootsAtHome])].flatMap(
      (root) => this.turn.contractAt(root) ?? [],
    );
    return contracts.map((contract) => ({ contract, root: dirname(contract.file) }));
  }

  private saveSessionStart(): void {
    const { event, turn } = this;
    const isUnknown = event.isResumed && !turn.session.start;
    const earlier: Shown[] = isUnknown ? [{ kind: 'hidden', what: 'the conversation that this session resumes' }] : [];
    turn.saveShown(() => [...earlier, ...(event.shown?.() ?? [])], this.contractsAtHome);
  }

  private brief(): Reply {
    const { cwd } = this.event;
    const below = this.rootsAtHome.filter((root) => pathWithin(cwd, root));
    const briefed = [...this.cwdRoots, ...below].flatMap((root) => {
      const contract = this.turn.contractAt(root);
      const hasRules =
        contract && (contract.files.length + contract.folders.length > 0 || hasToolRules(contract) || contract.answer);
      return hasRules && contract.hooks.brief
        ? { contract, folder: below.includes(root) ? displayPath(cwd, root) : undefined }
        : [];
    });
    return briefed.length > 0 ? { context: formatBrief(briefed, MAX_FEEDBACK_BYTES) } : {};
  }

  private onPrompt(): void {
    const { prompt, agent } = this.event;
    const { session } = this.turn;
    // A client may echo the reason for a block as a prompt. A subagent's prompt comes from its parent.
    const isOthers = agent !== MAIN_AGENT || prompt.includes(BLOCK_OPENING);
    if (/^\s*<(?:task-notification|subagent_notification|system_notification)>/.test(prompt)) {
      this.detectChanges(this.rootsAtHome, SOME_AGENT);
      this.turn.saveTaskEnds(() => this.event.endedTasks?.() ?? []);
    } else if (isOthers) return;
    else {
      const isRunning = session.hasBackgroundTask;
      if (isRunning) this.detectChanges([], TASK_OR_USER);
      this.beginTurn();
      // The user may interrupt the turn, and then no stop reports the task again.
      if (isRunning) session.add({ kind: 'background', isRunning, isCarried: true });
    }
    this.turn.saveShown(() => this.event.shown?.() ?? []);
  }

  private beginTurn(): void {
    const { event, turn, cwdRoots } = this;
    const { session, channels } = turn;
    const rooted = this.contractsAtHome;
    const contracts = rooted.map(({ contract }) => contract);
    if (event.kind === 'turn start' && turn.savePrompt(event.prompt, rooted))
      this.trace(() => ({ input: event.prompt, decision: 'allow' }));
    if (beginWatchedTurn(turn, contracts, event.kind === 'turn start')) {
      for (const root of cwdRoots) session.recordRoot('used', root);
      if (contracts.some(changesResults)) session.add({ kind: 'changes results' });
      sealRules(contracts, session, turn.home);
    } else if (contracts.length > 0 && event.kind === 'session start') {
      channels.notify(
        `contract: cannot keep state in ${escapeControls(cacheFolder())}, so shell commands and stops go unchecked. Set CONTRACT_CACHE_DIR to a folder that only you can write.`,
      );
    }
  }

  /** A call that is allowed gets no decision, so the client's own prompts still apply. */
  private beforeTool(): Reply {
    const { tool, input, agent } = this.event;
    const { reason, question, findings, skips } = this.turn.beforeTool({
      tool,
      input,
      writes: pathsWrittenBy(tool, input) ?? [],
      isOwnFile: (file) => this.event.isOwnFile?.(file) === true,
    });
    new Messenger(this.turn, agent).notifySkips(skips);
    return { denial: reason, question, findings };
  }

  /** Detects changes under the watched roots, and under `extraRoots`. */
  private detectChanges(extraRoots: readonly string[], agent: string): string[] {
    const { turn } = this;
    const { session, channels, home } = turn;
    if (!session.store.isUsable) return [];
    const hasSnapshots = session.start?.isPrompted === true || session.roots('watched').length > 0;
    session.ensureTurn();
    const roots = [
      ...this.cwdRoots,
      ...session.roots('watched'),
      ...session.roots('used'),
      ...(hasSnapshots ? extraRoots : this.rootsAtHome),
    ];
    this.isStateLost = !hasSnapshots && roots.length > 0;
    if (this.isStateLost)
      channels.notify(
        `contract: the hook has no record of the start of this turn, so earlier changes may go unchecked. Run \`${ownCommand('check', home)}\`.`,
      );
    return detectChanges(turn, roots, agent);
  }

  private afterTool(): Reply {
    const { turn } = this;
    const { written, isAnswer, agent, tool, input, cwd, result } = this.event;
    const isMainAnswer = isAnswer && agent === MAIN_AGENT;
    if (isMainAnswer && turn.activeContracts().some(({ contract }) => takesStructuredAnswer(contract)))
      turn.session.add({ kind: 'structured answer', json: toJson(input, '') });
    const paths = written ? written.flatMap(spellingsOf) : this.detectChanges([], agent);
    if (written) turn.recordWritten(paths, agent);
    if (result) turn.saveCall(() => ({ tool, input, cwd, ...this.withoutDropped(result()) }), paths);
    if (result) turn.saveShown(() => this.event.shown?.() ?? []);
    const fixed = turn.fix(written ? paths : [], 'write', agent);
    const fixesText = fixed.length > 0 ? `${fixFeedback(fixed, MAX_FEEDBACK_BYTES / 3)}\n` : '';
    const messenger = new Messenger(turn, agent);
    const checked = turn.check(paths, 'write', 'write');
    const findings = messenger.routeFindings(checked.findings, false);
    // Skips wait for the stop, since the next write may fix their cause. With no prompt on record, no stop may come.
    if (!turn.session.start?.isPrompted) messenger.notifySkips(checked.skips);
    const hasErrors = findings.some(isError);
    const isUrgent = hasErrors || fixed.length > 0;
    if (findings.length === 0) return isUrgent ? { isUrgent, context: fixesText.trimEnd() } : {};
    const done = written ? 'The write succeeded' : 'The tool ran, and its writes succeeded';
    const advice = hasErrors ? 'Fix the errors before you finish:' : 'Warnings are advice, and are told only once:';
    const found = `${fixesText}${done}, but the project's contract finds ${countFindings(findings)}.`;
    const opening = [found, messenger.howToRestore(findings), advice].filter(Boolean).join(' ');
    return { isUrgent, findings, context: messenger.report(opening, findings) };
  }

  private withoutDropped(result: ToolResult): ToolResult {
    const paths = this.turn.activeContracts().flatMap(({ contract }) => contract.tools.drop);
    return { ...result, output: withoutPaths(result.output, paths) as string };
  }

  /** The tool's result without what `tools.drop` and `tools.redact` hide, if they hide anything. */
  private replacement(): Data | undefined {
    const tools = this.turn
      .activeContracts()
      .flatMap(({ contract }) => (changesResults(contract) ? contract.tools : []));
    const [drop, masks] = [tools.flatMap((each) => each.drop), tools.flatMap((each) => each.redact)];
    return tools.length > 0
      ? this.event.changedResult?.((result) => redact(withoutPaths(result, drop), masks) as typeof result)
      : undefined;
  }

  /** Other files are final only at the finish. Fixes a file only if it is still as a file tool left it. */
  private fixAtFinish(): void {
    const { session, channels } = this.turn;
    const own = Object.entries(session.pending.pendingAt({ agent: MAIN_AGENT, isFinal: true })).filter(
      ([path, signature]) => session.pending.changeOf(path)?.isByFileTool && signatureOf(path) === signature,
    );
    const lines = fixLines(
      this.turn.fix(
        own.map(([path]) => path),
        'finish',
        this.event.agent,
      ),
    );
    if (lines.length > 0)
      channels.notify(`contract: corrected what the agent wrote: ${listed(lines, 'and', MAX_FIXES_LISTED)}`);
  }

  private stop(): Reply {
    const { event, turn } = this;
    const { session } = turn;
    if (event.kind === 'stop') this.detectChanges(this.rootsAtHome, isFinalStop(event) ? MAIN_AGENT : SOME_AGENT);
    if (isFinalStop(event)) detectMergedFiles(turn);
    // For a client that reports no prompts, a stop that follows no block is the only sign of a new turn.
    if (event.kind === 'stop' && !event.isRepeat && session.start?.isPrompted === false)
      session.add({ kind: 'prompt' });
    if (isFinalStop(event) && event.runningTasks.length === 0 && !event.isTentative) this.fixAtFinish();
    this.savedMessage = session.takeMessage(event.turnId);
    return new StopCheck({ ...event, answer: () => this.answer() }, turn).reply(!(this.isStateLost && event.isRepeat));
  }
}
