import { dirname, join } from 'node:path';
import { baselineFileOf } from '../../contract/contract.js';
import type { Checked } from '../../engine/check-text.js';
import { disk } from '../../files/disk.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath } from '../../files/paths.js';
import type { Finding } from '../../model/finding.js';
import { isError } from '../../model/finding.js';
import { newFindings } from '../../model/fingerprint.js';
import type { Skip } from '../../model/skip.js';
import { escapeControls, listed } from '../../model/wording.js';
import { countFindings } from '../../report/feedback.js';
import { type StopVerdict, settles, TASK_OR_PERSON } from '../pending.js';
import type { Turn } from '../turn.js';
import type { HookEvent } from './event.js';
import { MAX_NOTICE_BYTES, Messenger } from './messenger.js';
import { findTampering, type Tampering } from './protect.js';
import type { Reply } from './reply.js';
import { describeRuleChanges } from './rule-changes.js';

export const BLOCK_OPENING = "Do not stop yet: the project's contract";
const IF_WAITING =
  'If you are waiting for the person or for a task, say so and stop again. Invent nothing to pass the check.';
const ENDS_IN_QUESTION = /[?？؟][^\p{L}\p{N}]*$/u;
const NO_TAMPERING: Tampering = { edited: [], added: [], repairs: 0, isSealed: () => false };

export function isFinalStop({ kind, running }: HookEvent): boolean {
  return kind === 'stop' && !running.includes('subagent');
}

/** Gathers the facts of a stop, has the turn decide on them, and words the result. */
export class StopCheck {
  private readonly messenger: Messenger;
  private readonly isFinal: boolean;
  private readonly tampering: Tampering;
  private readonly inAnswer: readonly Finding[];
  private readonly answerSkips: readonly Skip[];

  constructor(
    private readonly event: HookEvent,
    private readonly turn: Turn,
  ) {
    this.messenger = new Messenger(turn, event.agent);
    this.isFinal = isFinalStop(event);
    this.tampering = this.isFinal ? findTampering(turn) : NO_TAMPERING;
    ({ findings: this.inAnswer, skips: this.answerSkips } = this.checkAnswer());
  }

  /** `mayBlock` is false where the number of earlier holds is not known. */
  reply(mayBlock: boolean): Reply {
    const { event, turn, isFinal, tampering, inAnswer } = this;
    const { session, channels } = turn;
    const { agent } = event;
    const pending = session.pending.pendingAt({ agent, isFinal });
    const isInDoubt = (path: string): boolean => session.pending.changeOf(path)?.agent === TASK_OR_PERSON;
    const paths = Object.keys(pending).filter((path) => !isInDoubt(path));
    const inFiles = isFinal ? turn.check(paths, 'turn', 'finish') : turn.check(paths, 'own', 'write');
    const findings = this.messenger.forAgent([...inFiles.findings, ...inAnswer], true);
    const inDoubt = turn.check(Object.keys(pending).filter(isInDoubt), 'turn', 'finish');
    const skips = [...inFiles.skips, ...inDoubt.skips, ...this.answerSkips];
    if (isFinal) this.messenger.tellSkips(skips);
    // What the stop had no time for stays pending.
    const unreached = new Set(skips.flatMap(({ kind, file }) => (kind === 'deadline' ? join(turn.cwd, file) : [])));
    const checked = Object.fromEntries(Object.entries(pending).filter(([path]) => !unreached.has(path)));
    const errors = findings.filter(isError);
    // With its budget spent, the agent can mend nothing but its answer.
    const mendable = session.isSpent ? errors.filter((error) => inAnswer.includes(error)) : errors;
    const repairs = Math.max(this.repairsFor(mendable), session.isSpent ? 0 : tampering.repairs);
    const decided = session.pending.verdictOn({
      agent,
      isFinal,
      hasErrors: errors.length + tampering.edited.length > 0,
      repairs: mayBlock ? repairs : 0,
      mayBeWaiting: () => event.running.length > 0 || ENDS_IN_QUESTION.test(event.answer?.()?.slice(-200) ?? ''),
      isOnlyUnfinished: () =>
        tampering.edited.length === 0 &&
        !turn.check(paths, 'turn', 'write').findings.some((each) => isError(each) && each.code !== 'limit'),
    });
    const isSaved = session.add({
      kind: 'stopped',
      agent,
      verdict: decided,
      isFinal,
      pending: settles({ verdict: decided, isFinal }) ? checked : {},
    });
    // Some clients have no cap of their own, so the agent is held only once the count is safely saved.
    const verdict = decided === 'block' && !isSaved ? 'give up' : decided;
    const changed = paths.filter((path) => !tampering.isSealed(path) || tampering.edited.includes(path));
    const ruleChanges = isFinal && describeRuleChanges(turn, [...changed, ...tampering.edited]);
    if (ruleChanges) channels.notify(ruleChanges);
    if (verdict === 'block') return { block: this.reminder(session.isSpent ? mendable : findings, repairs), findings };
    this.tellOfTask(newFindings(findings, inDoubt.findings));
    // At a stop, the only way to reach the model is to hold it, so warnings alone go to the person.
    this.tellPerson(verdict, errors.length > 0 || !isFinal ? errors : findings);
    return { findings };
  }

  private checkAnswer(): Checked {
    const { event, turn } = this;
    if (!this.isFinal || !turn.inPlay().some(({ contract }) => contract.answer)) return { findings: [], skips: [] };
    const answer = event.answer?.();
    const latest = answer !== undefined && event.answersAccumulate ? turn.session.newPartOf(answer) : answer;
    return turn.checkAnswer({
      answer: event.isRepeat ? latest : answer,
      structuredAnswer: turn.session.structuredAnswer,
    });
  }

  private repairsFor(errors: readonly Finding[]): number {
    const { turn, inAnswer } = this;
    return errors
      .flatMap((error) =>
        inAnswer.includes(error)
          ? turn.inPlay().map(({ contract }) => contract)
          : (turn.contractFor(join(turn.cwd, error.file)) ?? []),
      )
      .reduce((most, { hooks }) => Math.max(most, hooks.repairs), 0);
  }

  private reminder(findings: readonly Finding[], repairs: number): string {
    const { session, channels } = this.turn;
    const count = session.pending.timesBlocked(this.event.agent);
    const errors = findings.filter(isError);
    const advice = this.baselineAdvice(errors);
    if (advice && session.markReported('baseline'))
      channels.notify(`contract: the agent is being sent back. ${advice}`);
    const finish = errors.some((error) => this.inAnswer.includes(error))
      ? 'give your whole final answer again'
      : 'finish';
    const opening = [
      `${BLOCK_OPENING} ${errors.length > 0 ? `finds ${countFindings(errors)}` : 'has been changed'} (reminder ${count} of ${repairs}).`,
      this.describeTampering(),
      count === 1 && this.isFinal && errors.length > 0 && IF_WAITING,
      errors.length > 0 && `Fix ${errors.length === 1 ? 'the error' : 'the errors'}, then ${finish}:`,
    ];
    return this.messenger.tell(opening.filter(Boolean).join(' '), findings);
  }

  private describeTampering(): string | undefined {
    const { edited, added } = this.tampering;
    const names = (paths: readonly string[]): string =>
      escapeControls(
        listed(
          paths.map((path) => displayPath(this.turn.cwd, path)),
          'and',
          12,
        ),
      );
    const restored = edited.filter((path) => !added.includes(path));
    const steps = [
      restored.length > 0 && `restore ${names(restored)}`,
      added.length > 0 && `remove ${names(added)}`,
    ].filter(Boolean);
    if (steps.length === 0) return undefined;
    return `The rules are protected, so ${steps.join(', and ')}. If a rule is wrong, tell the person instead.`;
  }

  private tellOfTask(findings: readonly Finding[]): void {
    if (findings.length === 0) return;
    const opening = `contract: files that changed while a background task ran have ${countFindings(findings)}. The changes may be yours, so the agent is not sent back:`;
    this.turn.channels.notify(this.messenger.tell(opening, findings, MAX_NOTICE_BYTES));
  }

  private tellPerson(verdict: StopVerdict, left: readonly Finding[]): void {
    if (left.length === 0) return;
    const opening =
      verdict === 'wait'
        ? `contract: the agent is waiting, and still has ${countFindings(left)} to fix:`
        : `contract: the agent stopped with ${countFindings(left)} left:`;
    const advice = this.baselineAdvice(left.filter(isError));
    this.turn.channels.notify(this.messenger.tell(opening, left, MAX_NOTICE_BYTES) + (advice ? `\n${advice}` : ''));
  }

  /** An error may be old if the agent did not make its file, and the contract has no baseline. */
  private baselineAdvice(errors: readonly Finding[]): string | undefined {
    const { cwd, home, session } = this.turn;
    const { created } = session;
    const mayBeOld = errors.some((error) => {
      const path = join(cwd, error.file);
      const contract =
        this.inAnswer.includes(error) || created.has(path) ? undefined : this.turn.contractFor(dirname(path));
      return contract !== undefined && !disk.kindOf(baselineFileOf(contract));
    });
    if (!mayBeOld) return undefined;
    return `If these errors were there before its work, run \`${ownCommand('baseline', home)}\`, and only new ones will count.`;
  }
}
