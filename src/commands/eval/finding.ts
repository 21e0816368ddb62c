import type { Finding, Severity } from '../../model/finding.js';
import { fullMessage } from '../../report/plain.js';
import { SetupError } from '../../util/errors.js';

export type Verdict = 'pass' | 'fail' | 'infra' | 'drift';

/** `case` is about the case itself or its set-up, and not about what the agent did. */
export type Tier = 'outcome' | 'security' | 'benchmark' | 'case';

/** A finding of an eval. Those that come from the engine keep their place in a file. */
export interface EvalFinding {
  readonly severity: Severity;
  readonly tier: Tier;
  readonly code: string;
  readonly rule: string | null;
  /** Only that of a drift has more than one line. */
  readonly message: string;
  readonly hint: string | null;
  /** From the workspace. */
  readonly file: string | null;
  readonly line: number | null;
  readonly path: string;
}

export function fault(tier: Tier, code: string, message: string): EvalFinding {
  return { severity: 'error', tier, code, rule: null, message, hint: null, file: null, line: null, path: '' };
}

export function caution(tier: Tier, code: string, message: string): EvalFinding {
  return { ...fault(tier, code, message), severity: 'warning' };
}

export function toEvalFinding({ severity, code, rule, message, hint, file, line, path }: Finding): EvalFinding {
  return { severity, tier: 'outcome', code, rule, message, hint, file, line, path };
}

/** Something could not be started or set up, which says nothing about the agent. */
export class InfraError extends SetupError {}

/** Rethrows what is neither an InfraError nor a failure of the system, such as a full disk. */
export function infraFault(error: unknown): EvalFinding {
  const isOfSystem = error instanceof Error && 'syscall' in error;
  if (!(error instanceof InfraError) && !isOfSystem) throw error;
  return fault('case', 'infra', error.message);
}

/** On one line, with its place. */
export function describeRemark({ file, line, message, hint }: EvalFinding): string {
  return `${file === null ? '' : `${file}:${line}: `}${fullMessage({ message, hint, rule: null })}`;
}
