import { dirname, join } from 'node:path';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import type { RootedContract } from '../contract/resolve.js';
import { check } from '../engine/check.js';
import { governingContract } from '../engine/governing-contract.js';
import { type Extent, planChanges } from '../engine/plan-changes.js';
import { utcToday } from '../expressions/functions/dates.js';
import { answerFor, checkAnswer, takesStructuredAnswer } from '../guard/answer.js';
import { hasToolRules } from '../guard/tools.js';
import { trace } from '../guard/trace.js';
import { messageOf } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { isError } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import { toJson } from '../model/json.js';
import { distinctBy } from '../model/sequence.js';
import { escapeControls } from '../model/wording.js';
import { formatBrief } from '../report/brief.js';
import { countFindings, fitFeedback, MAX_FEEDBACK_BYTES } from '../report/feedback.js';
import { ContractError } from '../settings/error.js';
import { cacheFolder } from '../sources/cache-folder.js';
import { CodeCache } from '../sources/code-cache.js';
import { disk } from '../sources/disk.js';
import { pathFrom } from '../sources/paths.js';
import { ctimeSnapshotOf } from './ctime-snapshot.js';
import type { HookEvent } from './event.js';
import { beforeTool } from './gate.js';
import { spellingsOf } from './links.js';
import type { Channels, Reply } from './reply.js';
import { describeRuleChanges } from './rule-changes.js';
import type { Session } from './session.js';
import { signatureOf } from './signature.js';
import { type Snapshot, takeSnapshot } from './snapshot.js';
import { lookForChanges } from './watch.js';

const HOLD_OPENING = "Do not stop yet: your work breaks the project's contract";
const MAX_NOTICE_BYTES = 1500;

/** Answers one event. A broken contract leaves only its own files unchecked. Any other failure is thrown. */
export class Responder {
  private readonly contracts: Contracts;
  private readonly warningKeys = new Map<Finding, string>();
  private hasFailed = false;

  constructor(
    private readonly event: HookEvent,
    private readonly session: Session,
    private readonly channels: Channels,
  ) {
    this.contracts = new Contracts(disk, event.cwd, new CodeCache());
  }

  respond(): Reply {
    const reply = this.reply();
    const { name, kind, tool, input, answer } = this.event;
    const { denial, hold, context, findings } = reply;
    if (!process.env.CONTRACT_TRACE || kind.endsWith('start')) return reply;
    try {
      const entry = {
        event: name,
        tool: tool || undefined,
        input: tool ? input : answer,
        reason: denial ?? hold ?? context,
        findings,
      };
      const masks = this.contractsInPlay().flatMap(({ tools }) => tools.redact);
      // A contract that does not load cannot say what to mask.
      trace(
        { ...entry, input: this.hasFailed ? undefined : entry.input, decision: (denial ?? hold) ? 'deny' : 'allow' },
        masks,
      );
    } catch (error) {
      this.channels.notify(`contract: the trace is incomplete, because ${messageOf(error)}`);
    }
    return reply;
  }

  private reply(): Reply {
    const { event, session } = this;
    switch (event.kind) {
      case 'session start':
        // It also comes in the middle of a turn, after the context was compacted.
        if (session.startedAt === undefined) this.beginTurn();
        return this.brief();
      case 'subagent start':
        return this.brief();
      case 'turn start':
        // A client may pass our own reason for holding it back through as a prompt.
        if (!event.prompt.includes(HOLD_OPENING)) this.beginTurn();
        return {};
      case 'before tool':
        return beforeTool(event, this.contractsWithRoots(), session, this.channels);
      case 'after tool':
        return this.afterTool();
      default:
        return this.stop();
    }
  }

  private contractFor(folder: string): Contract | undefined {
    try {
      const contract = governingContract(folder, this.contracts, disk);
      if (contract) this.channels.met(dirname(contract.file));
      return contract;
    } catch (error) {
      if (!(error instanceof ContractError)) throw error;
      this.hasFailed = true;
      this.channels.failed(error, folder);
      return undefined;
    }
  }

  private brief(): Reply {
    const contract = this.contractFor(this.event.cwd);
    const hasRules =
      contract && (contract.files.length + contract.folders.length > 0 || hasToolRules(contract) || contract.answer);
    return hasRules && contract.hooks.brief ? { context: formatBrief(contract, { room: MAX_FEEDBACK_BYTES }) } : {};
  }

  private beginTurn(): void {
    const { event, session, channels } = this;
    const isRemembered = session.beginTurn();
    const contract = this.contractFor(event.cwd);
    if (contract && isRemembered)
      this.withSnapshot(contract, (now) => session.setBaseline(dirname(contract.file), now));
    else if (contract && event.kind === 'session start') {
      channels.notify(
        `contract: cannot keep state in ${escapeControls(cacheFolder())}, so shell commands and stops go unchecked. Set CONTRACT_CACHE_DIR to a folder that only you can write.`,
      );
    }
  }

  private afterTool(): Reply {
    const { written, isAnswer, agent, input } = this.event;
    if (isAnswer && agent === '' && this.contractsInPlay().some(takesStructuredAnswer))
      this.session.noteStructuredAnswer(toJson(input, ''));
    const findings = this.withoutToldWarnings(
      this.check(written ? this.noteWritten(written.flatMap(spellingsOf)) : this.look(), 'write'),
    );
    if (findings.length === 0) return {};
    const hasErrors = findings.some(isError);
    const done = written ? 'The write succeeded' : 'The tool ran, and its writes succeeded';
    const advice = hasErrors ? 'Fix the errors before you finish:' : 'Warnings are advice, and are told only once:';
    return {
      hasErrors,
      findings,
      context: this.tell(`${done}, but the project's contract finds ${countFindings(findings)}. ${advice}`, findings),
    };
  }

  /** Records the writes, and returns the paths whose contract loads. */
  private noteWritten(paths: readonly string[]): string[] {
    return paths.filter((path) => {
      const contract = this.contractFor(dirname(path));
      if (!contract) return false;
      const root = dirname(contract.file);
      this.session.ensureTurn();
      this.session.touch(this.event.agent, root, { [pathFrom(root, path)]: signatureOf(path) });
      return true;
    });
  }

  /** The contract above the working directory, and those met earlier in the turn. */
  private contractsInPlay(): Contract[] {
    const stillRoots = this.session.roots.filter((root) =>
      CONTRACT_NAMES.some((name) => disk.kindOf(join(root, name))),
    );
    return [...new Set([this.event.cwd, ...stillRoots].map((folder) => this.contractFor(folder)))].filter(
      (contract) => contract !== undefined,
    );
  }

  private contractsWithRoots(): RootedContract[] {
    return this.contractsInPlay().map((contract) => ({ contract, root: dirname(contract.file) }));
  }

  private checkAnswer(): Finding[] {
    const { answer, answersAccumulate, isRepeat } = this.event;
    const contractsWithRoots = this.contractsWithRoots().filter(({ contract }) => contract.answer);
    if (contractsWithRoots.length === 0) return [];
    const latest = answer !== undefined && answersAccumulate ? this.session.newPartOf(answer) : answer;
    const given = { answer: isRepeat ? latest : answer, structuredAnswer: this.session.structuredAnswer };
    return distinctBy(
      contractsWithRoots.flatMap((rooted) => {
        const text = answerFor(rooted.contract, given);
        return text === undefined ? [] : checkAnswer(rooted, text);
      }),
      ({ fingerprint, line, column }) => `${fingerprint} ${line}:${column}`,
    );
  }

  private look(): string[] {
    const { event, session } = this;
    return this.contractsInPlay().flatMap((contract) => {
      const root = dirname(contract.file);
      session.ensureTurn();
      return this.withSnapshot(contract, (now) => {
        const changed = lookForChanges(contract, now, session);
        if (Object.keys(changed).length > 0) session.touch(event.agent, root, changed);
        return Object.keys(changed).map((path) => join(root, path));
      });
    });
  }

  private withSnapshot<Result>(contract: Contract, use: (now: Snapshot) => Result): Result {
    const [root, lookedAt] = [dirname(contract.file), Date.now()];
    const now = takeSnapshot(contract, this.contracts);
    const result = use(now);
    this.session.setCtimes(root, ctimeSnapshotOf(root, now, lookedAt));
    return result;
  }

  private check(paths: readonly string[], extent: Extent): readonly Finding[] {
    const sound = paths.filter((path) => this.contractFor(dirname(path)));
    if (sound.length === 0) return [];
    const plan = planChanges({ source: disk, contracts: this.contracts, paths: sound, extent });
    return check(plan, { cwd: this.event.cwd, stage: extent === 'turn' ? 'finish' : 'write', today: utcToday() }).report
      .findings;
  }

  /** Leaves out the warnings that this agent has heard, and notes the keys by which `tell` remembers the rest. */
  private withoutToldWarnings(findings: readonly Finding[]): Finding[] {
    const { agent, cwd } = this.event;
    for (const [warning, occurrence] of occurrencesOf(findings.filter((finding) => !isError(finding))))
      this.warningKeys.set(warning, [agent, join(cwd, warning.file), warning.fingerprint, occurrence].join('\0'));
    return findings.filter((finding) => isError(finding) || !this.session.isTold(this.warningKeys.get(finding) ?? ''));
  }

  /** Only the warnings that fit in the text count as told. */
  private tell(opening: string, findings: readonly Finding[], room = MAX_FEEDBACK_BYTES): string {
    const { text, shown } = fitFeedback(opening, findings, room);
    this.session.noteTold(shown.flatMap((finding) => this.warningKeys.get(finding) ?? []));
    return text;
  }

  private stop(): Reply {
    const { event, session, channels, contracts } = this;
    const isMain = event.kind === 'stop';
    const timesHeld = event.isRepeat ? session.timesHeld(event.agent) : 0;
    if (timesHeld === 0 && session.timesHeld(event.agent) > 0) session.setTimesHeld(event.agent, 0);
    if (isMain) this.look();
    const inPlay = this.contractsInPlay();
    const touches = session
      .touches(isMain ? undefined : event.agent)
      .filter(({ root }) => inPlay.some(({ file }) => dirname(file) === root));
    const paths = [
      ...new Set(touches.flatMap(({ root, signatures }) => Object.keys(signatures).map((path) => join(root, path)))),
    ];
    const inAnswer = isMain ? this.checkAnswer() : [];
    const findings = this.withoutToldWarnings([...this.check(paths, isMain ? 'turn' : 'own'), ...inAnswer]);
    const errors = findings.filter(isError);
    const ruleChanges = isMain && describeRuleChanges({ ...event, contracts, inPlay, roots: session.roots, paths });
    if (ruleChanges) channels.notify(ruleChanges);

    // With its budget spent, the agent can mend nothing but its answer.
    const mendable = session.isSpent ? errors.filter((error) => inAnswer.includes(error)) : errors;
    const contractsOf = (error: Finding): Contract[] =>
      inAnswer.includes(error)
        ? inPlay
        : [this.contractFor(join(event.cwd, error.file))].filter((each) => each !== undefined);
    const repairs = mendable.flatMap(contractsOf).reduce((most, { hooks }) => Math.max(most, hooks.repairs), 0);
    // Some clients have no cap of their own, so the agent is held only once the count is safely saved.
    if (timesHeld < repairs && session.setTimesHeld(event.agent, timesHeld + 1)) {
      const finish = mendable.some((error) => inAnswer.includes(error))
        ? 'give your whole final answer again'
        : 'finish';
      const opening = `${HOLD_OPENING} (reminder ${timesHeld + 1} of ${repairs}). Fix ${countFindings(mendable)}, then ${finish}:`;
      return { hold: this.tell(opening, session.isSpent ? mendable : findings), findings };
    }
    // At a stop, the only way to reach the model is to hold it, so warnings alone go to the person.
    const left = errors.length > 0 || !isMain ? errors : findings;
    if (left.length > 0)
      channels.notify(
        this.tell(`contract: the agent stopped with ${countFindings(left)} left:`, left, MAX_NOTICE_BYTES),
      );
    return { findings };
  }
}
