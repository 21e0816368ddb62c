import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { cannotWrite } from '../../files/save.js';
import { type Finding, toPublicFinding } from '../../model/finding.js';
import { utcNow } from '../../util/clock.js';
import type { ToolResult } from '../clients/evidence.js';
import { redact, redactMessages, redactText } from './redact.js';

export interface TraceEntry {
  /** The client's name for the event, or the guard's for the method. */
  readonly event: string;
  readonly tool?: string | undefined;
  readonly input?: unknown;
  /** After a tool. */
  readonly result?: ToolResult | undefined;
  readonly decision: 'allow' | 'deny';
  readonly reason?: string | undefined;
  readonly findings?: readonly Finding[];
}

/** Appends one line to the file that CONTRACT_TRACE names, if it names one. Throws a SetupError if it cannot. */
export function trace(
  { event, tool, input = null, result, decision, reason, findings = [] }: TraceEntry,
  masks: readonly RegExp[],
): void {
  const file = process.env.CONTRACT_TRACE;
  if (!file) return;
  const told = redactMessages(
    { reason: reason ?? null, findings: findings.map(({ message, path }) => ({ message, path })) },
    input,
    masks,
  ) as { reason: unknown; findings: object[] };
  const line = {
    time: utcNow(),
    event,
    tool: tool ?? null,
    input: redact(input, masks),
    ...(result && { output: redactText(result.output, masks), ok: result.ok }),
    ...((result?.isCut || result?.hidden) && { partial: true }),
    decision,
    reason: told.reason,
    findings: findings.map((finding, index) => ({ ...toPublicFinding(finding), ...told.findings[index] })),
  };
  try {
    mkdirSync(dirname(resolve(file)), { recursive: true });
    appendFileSync(file, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  } catch (error) {
    throw cannotWrite(file, error);
  }
}
