import { LOG_VERSION, type LoggedFinding, type LogRecord, logNamesOf } from '../../agent/hook/gate-log.js';
import { DiskStore } from '../../cache/disk-store.js';
import { isRefusedChange } from '../../directives/index.js';
import { type Data, memberAt } from '../../model/data.js';
import { isError } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';

// Works out from the log what became of each finding.

export interface RuleTally extends Pick<LoggedFinding, 'code' | 'rule' | 'entry'> {
  found: number;
  repaired: number;
  left: number;
}

/** A stop or a call at which the gate acted. */
export interface GateEvent extends Pick<LogRecord, 'time' | 'client' | 'conversation' | 'tool'> {
  readonly outcome: 'blocked' | 'gave up' | 'let through' | 'denied' | 'asked';
  readonly findings: readonly Omit<LoggedFinding, 'id' | 'severity'>[];
}

const OUTCOMES: Partial<Record<LogRecord['outcome'], GateEvent['outcome']>> = {
  block: 'blocked',
  'give up': 'gave up',
  deny: 'denied',
  ask: 'asked',
};

/** Leaves out a line that is damaged, or of a later version. */
export function recordsOfRoot(root: string): LogRecord[] {
  const hasTexts = (data: Data, keys: readonly string[]): boolean =>
    keys.every((key) => typeof memberAt(data, key) === 'string');
  const isWhole = (data: Data): boolean => {
    const findings = memberAt(data, 'findings');
    const areWhole =
      Array.isArray(findings) && findings.every((each) => hasTexts(each, ['id', 'file', 'code', 'entry']));
    return (
      areWhole &&
      Array.isArray(memberAt(data, 'changed') ?? []) &&
      memberAt(data, 'version') === LOG_VERSION &&
      hasTexts(data, ['time', 'client', 'conversation', 'outcome'])
    );
  };
  const logs = DiskStore.openLogs();
  return logNamesOf(root).flatMap((name) => logs.read<Data & LogRecord>(name).filter(isWhole));
}

/** The rules, the most often broken first. A finding whose turn has not ended is neither repaired nor left. */
export function tallyRules(records: readonly LogRecord[]): RuleTally[] {
  const tallies = new Map<string, RuleTally>();
  const tallyOf = ({ code, rule, entry }: LoggedFinding): RuleTally => {
    const key = JSON.stringify([code, rule, entry]);
    const tally = tallies.get(key) ?? { code, rule, entry, found: 0, repaired: 0, left: 0 };
    tallies.set(key, tally);
    return tally;
  };
  for (const conversation of groupBy(records, (record) => record.conversation).values()) {
    const open = new Map<string, LoggedFinding>();
    for (const { outcome, isFinal, tool, changed, findings } of conversation) {
      for (const finding of findings) {
        if (!open.has(finding.id)) tallyOf(finding).found++;
        if (tool === undefined) open.set(finding.id, finding);
      }
      const remaining = new Set(findings.map(({ id }) => id));
      const unread = new Set(findings.flatMap(({ code, file }) => (code === 'parse' ? file : [])));
      const isLoosened = findings.some(({ code }) => code === 'loosened');
      for (const [id, finding] of isFinal ? open : []) {
        // A stop does not repeat the old faults of other files, and finds nothing where a rule was skipped or loosened.
        const isUnchecked =
          unread.has(finding.file) || isLoosened || (!isError(finding) && !changed?.includes(finding.file));
        const remains = remaining.has(id) || isUnchecked;
        if (remains && (outcome === 'block' || outcome === 'wait')) continue;
        tallyOf(finding)[remains ? 'left' : 'repaired']++;
        open.delete(id);
      }
    }
  }
  return [...tallies.values()].sort((a, b) => b.found - a.found);
}

export function gateEventsIn(records: readonly LogRecord[]): GateEvent[] {
  return records.flatMap(({ time, client, conversation, tool, findings: all, ...record }) => {
    const errors = all.filter(isError);
    const isLetThrough = record.outcome === 'give up' && errors.length > 0 && errors.every(isRefusedChange);
    const outcome = isLetThrough ? 'let through' : Object.hasOwn(OUTCOMES, record.outcome) && OUTCOMES[record.outcome];
    const findings = errors.map(({ file, code, rule, entry }) => ({ file, code, rule, entry }));
    return outcome ? { time, client, conversation, outcome, tool, findings } : [];
  });
}
