import type { Finding, Severity } from '../../model/finding.js';
import { fullMessage } from '../../report/plain.js';
import { SetupError } from '../../util/errors.js';

export type Verdict = 'pass' | 'fail' | 'infra' | 'drift';

/** The tier `case` is for a finding on the case itself or its set-up, not on what the agent did. */
type Tier = 'outcome' | 'security' | 'benchmark' | 'case';

/** Only findings from the engine have a file and line. */
export interface EvalFinding {
  readonly severity: Severity;
  readonly tier: Tier;
  readonly code: string;
  readonly rule: string | null;
  /** One line, except for a drift. */
  readonly message: string;
  readonly hint: string | null;
  /** From the workspace. */
  readonly file: string | null;
  readonly line: number | null;
  readonly path: string;
}

export function evalError(tier: Tier, code: string, message: string): EvalFinding {
  return { severity: 'error', tier, code, rule: null, message, hint: null, file: null, line: null, path: '' };
}

export function evalWarning(tier: Tier, code: string, message: string): EvalFinding {
  return { ...evalError(tier, code, message), severity: 'warning' };
}

export function toEvalFinding({ severity, code, rule, message, hint, file, line, path }: Finding): EvalFinding {
  return { severity, tier: 'outcome', code, rule, message, hint, file, line, path };
}

/** Something could not be started or set up, which says nothing about the agent. */
export class InfraError extends SetupError {}

/** Rethrows any error that is neither an InfraError nor a system error, such as a full disk. */
export function infraFinding(error: unknown): EvalFinding {
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (!(error instanceof InfraError) && !isSystemError) throw error;
  return evalError('case', 'infra', error.message);
}

/** One line, starting with the file and line if there are any. */
export function describeFinding({ file, line, message, hint }: EvalFinding): string {
  return `${file === null ? '' : `${file}:${line}: `}${fullMessage({ message, hint, rule: null })}`;
}
