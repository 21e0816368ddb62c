import { join } from 'node:path';
import { changesAlone, isRefusedChange } from '../../directives/index.js';
import type { Checked } from '../../engine/check-text.js';
import { displayPath } from '../../files/paths.js';
import { type Finding, isError } from '../../model/finding.js';
import { newFindings } from '../../model/fingerprint.js';
import type { Skip } from '../../model/skip.js';
import { escapeControls, listed, plural } from '../../model/wording.js';
import { countFindings } from '../../report/feedback.js';
import { lazyRegex } from '../../util/regex.js';
import { acceptChanges } from '../earlier/accept.js';
import { findLoosening } from '../earlier/loosened.js';
import { clearsPending, type StopVerdict, TASK_OR_USER } from '../pending.js';
import type { Turn } from '../turn.js';
import type { HookEvent } from './event.js';
import { MAX_NOTICE_BYTES, Messenger } from './messenger.js';
import { findTampering, type Tampering } from './protect.js';
import { BLOCK_OPENING, type Reply } from './reply.js';
import { describeRuleChanges } from './rule-changes.js';

const IF_WAITING =
  'If you are waiting for the person or for a task, say so and stop again. Invent nothing to pass the check.';
const ENDS_IN_QUESTION = lazyRegex(() => /[?？؟][^\p{L}\p{N}]*$/u);
const NO_TAMPERING: Tampering = { edited: [], added: [], repairs: 0, isSealed: () => false };

export function isFinalStop({ kind, runningTasks }: HookEvent): boolean {
  return kind === 'stop' && !runningTasks.includes('subagent');
}

/** Checks the pending files and the answer at a stop, gets a verdict from `PendingFiles`, and words the reply. */
export class StopCheck {
  private readonly messenger: Messenger;
  private readonly isFinal: boolean;
  private readonly tampering: Tampering;
  private readonly answerFindings: readonly Finding[];
  private readonly answerSkips: readonly Skip[];

  constructor(
    private readonly event: HookEvent,
    private readonly turn: Turn,
  ) {
    this.messenger = new Messenger(turn, event.agent);
    this.isFinal = isFinalStop(event);
    this.tampering = this.isFinal ? findTampering(turn) : NO_TAMPERING;
    ({ findings: this.answerFindings, skips: this.answerSkips } = this.checkAnswer());
  }

  /** `mayBlock` is false where the number of earlier blocks is not known. */
  reply(mayBlock: boolean): Reply {
    const { event, turn, isFinal, tampering, answerFindings } = this;
    const { session, channels } = turn;
    const { agent } = event;
    const pending = session.pending.pendingAt({ agent, isFinal });
    const isUnattributed = (path: string): boolean => session.pending.changeOf(path)?.agent === TASK_OR_USER;
    const paths = Object.keys(pending).filter((path) => !isUnattributed(path));
    const inFiles = isFinal ? turn.check(paths, 'turn', 'finish') : turn.check(paths, 'own', 'write');
    const loosening = findLoosening(turn, isFinal ? paths : []);
    const found = [...inFiles.findings, ...loosening.findings, ...answerFindings];
    const findings = this.messenger.routeFindings(found, true);
    const unattributed = turn.check(Object.keys(pending).filter(isUnattributed), 'turn', 'finish');
    const skips = [...inFiles.skips, ...unattributed.skips, ...this.answerSkips];
    if (isFinal) this.messenger.notifySkips(skips);
    // What the stop had no time for stays pending.
    const unreached = new Set(skips.flatMap(({ kind, file }) => (kind === 'deadline' ? join(turn.cwd, file) : [])));
    const checked = Object.fromEntries(Object.entries(pending).filter(([path]) => !unreached.has(path)));
    const errors = findings.filter(isError);
    // With its budget spent, the agent can fix nothing but its answer.
    const fixable = session.isBudgetSpent ? errors.filter((error) => answerFindings.includes(error)) : errors;
    const forRules = session.isBudgetSpent ? 0 : Math.max(tampering.repairs, loosening.repairs);
    const repairs = Math.max(this.repairsFor(fixable), forRules);
    // The person may have asked for a change, so the agent is sent back for it only once.
    const changeIds = tampering.edited.length === 0 ? changesAlone(errors) : undefined;
    const isMeant = changeIds && session.wasQuestioned(agent, changeIds);
    const decided = session.pending.verdictOn({
      agent,
      isFinal,
      hasErrors: errors.length + tampering.edited.length > 0,
      repairs: mayBlock && !isMeant ? repairs : 0,
      mayBeWaiting: () => event.runningTasks.length > 0 || ENDS_IN_QUESTION().test(event.answer?.()?.slice(-200) ?? ''),
      isOnlyUnfinished: () =>
        tampering.edited.length + loosening.findings.length === 0 &&
        !turn.check(paths, 'turn', 'write').findings.some((each) => isError(each) && each.code !== 'limit'),
    });
    // Worded first, since the earlier version goes when the files are no longer pending.
    const restoring = this.messenger.howToRestore(errors, decided === 'block' ? turn.cwd : turn.home);
    const changed = paths.filter((path) => !tampering.isSealed(path));
    const ruleChanges = isFinal && describeRuleChanges(turn, changed, tampering.edited);
    if (clearsPending(decided, isFinal)) acceptChanges(turn, checked);
    if (changeIds && decided === 'block') session.add({ kind: 'questioned', agent, ids: changeIds });
    const isSaved = session.add({
      kind: 'stopped',
      agent,
      verdict: decided,
      isFinal,
      pending: clearsPending(decided, isFinal) ? checked : {},
    });
    // Some clients have no cap of their own, so the agent is blocked only once the count is safely saved.
    const verdict = decided === 'block' && !isSaved ? 'give up' : decided;
    if (ruleChanges) channels.notify(ruleChanges);
    const stop = { verdict, isFinal, paths, findings: found };
    if (verdict === 'block' && changeIds) return { block: this.question(errors, restoring), findings, stop };
    if (verdict === 'block')
      return { block: this.reminder(session.isBudgetSpent ? fixable : findings, repairs, restoring), findings, stop };
    this.notifyTaskFindings(newFindings(findings, unattributed.findings));
    // At a stop, the only way to reach the model is to block the stop, so warnings alone go to the user.
    this.notifyUser(verdict, errors.length > 0 || !isFinal ? errors : findings, restoring);
    return { findings, stop };
  }

  private checkAnswer(): Checked {
    const { event, turn } = this;
    if (!this.isFinal || !turn.activeContracts().some(({ contract }) => contract.answer))
      return { findings: [], skips: [] };
    const answer = event.answer?.();
    const latest = answer !== undefined && event.answersAccumulate ? turn.session.takeNewPartOf(answer) : answer;
    return turn.checkAnswer({
      answer: event.isRepeat ? latest : answer,
      structuredAnswer: turn.session.structuredAnswer,
    });
  }

  private repairsFor(errors: readonly Finding[]): number {
    const { turn, answerFindings } = this;
    return errors
      .flatMap((error) =>
        answerFindings.includes(error)
          ? turn.activeContracts().map(({ contract }) => contract)
          : (turn.contractFor(join(turn.cwd, error.file)) ?? []),
      )
      .reduce((most, { hooks }) => Math.max(most, hooks.repairs), 0);
  }

  private question(errors: readonly Finding[], restoring: string | undefined): string {
    const opening = [
      `${BLOCK_OPENING} finds ${plural(errors.length, 'change')} that it does not allow.`,
      restoring,
      'If the person asked for this, say so and stop again, and they will be told. Otherwise restore what was there:',
    ];
    return this.messenger.report(opening.filter(Boolean).join(' '), errors);
  }

  private reminder(findings: readonly Finding[], repairs: number, restoring: string | undefined): string {
    const { session } = this.turn;
    const count = session.pending.timesBlocked(this.event.agent);
    const errors = findings.filter(isError);
    const finish = errors.some((error) => this.answerFindings.includes(error))
      ? 'give your whole final answer again'
      : 'finish';
    const opening = [
      `${BLOCK_OPENING} ${errors.length > 0 ? `finds ${countFindings(errors)}` : 'has been changed'} (reminder ${count} of ${repairs}).`,
      this.describeTampering(),
      restoring,
      count === 1 && this.isFinal && errors.length > 0 && IF_WAITING,
      errors.length > 0 && `Fix ${errors.length === 1 ? 'the error' : 'the errors'}, then ${finish}:`,
    ];
    return this.messenger.report(opening.filter(Boolean).join(' '), findings);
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

  private notifyTaskFindings(findings: readonly Finding[]): void {
    if (findings.length === 0) return;
    const opening = `contract: files that changed while a background task ran have ${countFindings(findings)}. The changes may be yours, so the agent is not sent back:`;
    this.turn.channels.notify(this.messenger.report(opening, findings, MAX_NOTICE_BYTES));
  }

  private notifyUser(verdict: StopVerdict, findings: readonly Finding[], restoring: string | undefined): void {
    if (findings.length === 0) return;
    const opening = findings.every(isRefusedChange)
      ? `contract: the agent stopped with ${plural(findings.length, 'change')} that the contract does not allow. Check that you meant this:`
      : verdict === 'wait'
        ? `contract: the agent is waiting, and still has ${countFindings(findings)} to fix:`
        : `contract: the agent stopped with ${countFindings(findings)} left:`;
    const report = this.messenger.report(opening, findings, MAX_NOTICE_BYTES);
    this.turn.channels.notify([report, restoring].filter(Boolean).join('\n'));
  }
}
