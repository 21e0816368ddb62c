// What the hook reported under one root, for `contract log`. It is stored data: every later version must read it.

import { dirname, join } from 'node:path';
import { DiskStore } from '../../cache/disk-store.js';
import type { Block } from '../../contract/contract.js';
import { pathWithin } from '../../files/paths.js';
import type { Finding, Severity } from '../../model/finding.js';
import { cut } from '../../model/wording.js';
import { utcNow } from '../../util/clock.js';
import { groupBy } from '../../util/collections.js';
import { hashOf } from '../../util/hash.js';
import type { StopVerdict } from '../pending.js';
import type { Turn } from '../turn.js';
import type { HookEvent } from './event.js';
import type { Reply } from './reply.js';

export const LOG_VERSION = 1;

export interface LoggedFinding {
  /** A hash, equal wherever the same fault is reported again. */
  readonly id: string;
  /** From the root. `answer` or `input` for a finding in no file. */
  readonly file: string;
  readonly code: string;
  readonly rule: string | null;
  /** The glob of the entry, or `answer` or `tools`. */
  readonly entry: string;
  readonly severity: Severity;
}

/** One line of the log. */
export interface LogRecord {
  readonly version: typeof LOG_VERSION;
  readonly time: string;
  readonly client: string;
  /** A hash of the conversation's id. */
  readonly conversation: string;
  /** `told` follows a tool. The verdicts are those of stops. */
  readonly outcome: 'told' | 'deny' | 'ask' | StopVerdict;
  /** Set for a stop that checked all of the turn's work. */
  readonly isFinal?: boolean | undefined;
  /** At a stop, the files that the turn changed, from the root. */
  readonly changed?: readonly string[] | undefined;
  readonly tool?: string | undefined;
  readonly findings: readonly LoggedFinding[];
}

/** A full file takes the place of the one before it. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_FINDINGS = 1000;

/** The names of a root's files in the store of logs, the older first. */
export function logNamesOf(root: string): [string, string] {
  return [`${hashOf(root)}.old.jsonl`, `${hashOf(root)}.jsonl`];
}

export function logReply(
  turn: Turn,
  client: string,
  event: HookEvent,
  { findings = [], denial, question, stop }: Reply,
): void {
  const { session } = turn;
  const reported = (stop?.findings ?? findings).filter(({ code }) => code !== 'limit');
  if (event.isTentative || !(stop || denial || reported.length > 0)) return;
  const active = turn.activeContracts().map(({ root }) => root);
  const located = groupBy(
    reported.slice(0, MAX_FINDINGS).map((each) => locate(each, turn, denial ? 'tools' : 'answer', active[0])),
    ({ root }) => root,
  );
  const outcome = stop?.verdict ?? (denial ? (question ? 'ask' : 'deny') : 'told');
  // A clean stop shows that what was reported earlier is repaired.
  const others = active.filter(
    (root, index) =>
      (reported.length === 0 && outcome !== 'pass' && index === 0) || (stop && session.wasReported(`log ${root}`)),
  );
  for (const root of new Set([...located.keys(), ...others])) {
    if (root === undefined) continue;
    const [logs, [older, name]] = [DiskStore.openLogs(), logNamesOf(root)];
    if ((logs.sizeOf(name) ?? 0) > MAX_FILE_BYTES) logs.rename(name, older);
    session.markReported(`log ${root}`);
    logs.append(name, {
      version: LOG_VERSION,
      time: utcNow(),
      client,
      conversation: session.id,
      outcome,
      isFinal: stop?.isFinal,
      changed: stop?.paths.slice(0, MAX_FINDINGS).flatMap((path) => pathWithin(root, path) ?? []),
      tool: denial && cut(event.tool, 100),
      findings: (located.get(root) ?? []).map(({ finding }) => finding),
    } satisfies LogRecord);
  }
}

function locate(
  finding: Finding,
  turn: Turn,
  otherEntry: string,
  otherRoot: string | undefined,
): { root: string | undefined; finding: LoggedFinding } {
  const { code, rule, severity, path, fingerprint } = finding;
  const absolute = join(turn.cwd, finding.file);
  const isInFile = !/^(?:answer|input)$/.test(finding.file);
  const contract = isInFile ? (turn.contractAt(absolute) ?? turn.contractFor(dirname(absolute))) : undefined;
  const contractRoot = contract && turn.project.rootOf(contract);
  const file = (contractRoot && pathWithin(contractRoot.tree.root, absolute)) ?? finding.file;
  const entries = contractRoot?.entriesFor(contractRoot.tree.find(file) ?? { path: file, kind: 'file' }) ?? [];
  const entry = entries.find(({ block }) => hasRule(block, finding)) ?? entries[0];
  // A field that gets another wrong value is not repaired.
  const id = hashOf([file, code, rule, path || fingerprint].join('\0'));
  return {
    root: contractRoot?.tree.root ?? otherRoot,
    finding: { id, file, code, rule, entry: isInFile ? (entry?.glob.text ?? '') : otherEntry, severity },
  };
}

function hasRule({ id, directives, blocks }: Block, finding: Finding): boolean {
  return (
    (id === finding.rule && directives.some(({ code }) => code === finding.code)) ||
    blocks.some((inner) => hasRule(inner, finding))
  );
}
