import type { Evidence } from '../../clients/evidence.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { transcriptOf } from '../../guard/transcript.js';
import type { Transcript } from '../../model/transcript.js';
import { gatherSteps } from '../evidence/gather.js';
import type { Secrets } from '../secrets.js';
import type { Case, Metrics, Suite } from '../suite/suite.js';
import { type Change, type Contents, changesBetween, contentsOf } from '../workspace/changes.js';

/** A case that is ready for its trials. */
export interface PreparedCase {
  readonly suite: Suite;
  readonly testCase: Case;
  /** The folder that each workspace is a copy of. */
  readonly template: string;
  readonly inputs: Contents;
  readonly secrets: Secrets;
  readonly interruption: AbortSignal;
}

/** What is judged: a trial, an example, or a run in which nothing was done. */
export interface Run {
  readonly workspace: string;
  readonly prompt: string;
  readonly contents: Contents;
  readonly changes: readonly Change[];
  readonly evidence: Evidence;
  /** Undefined if nothing shows which tools were called. */
  readonly transcript: Transcript | undefined;
  readonly seconds: number;
  /** The value of `$today`. */
  readonly today: string;
}

export function runIn(
  { inputs, testCase }: PreparedCase,
  workspace: string,
  known: Partial<Pick<Run, 'prompt' | 'evidence' | 'seconds' | 'today'>> & { readonly trace?: string },
): Run {
  const { prompt = testCase.prompts[0] ?? '', evidence = {}, trace = '' } = known;
  const steps = gatherSteps(prompt, evidence, trace);
  const contents = contentsOf(workspace);
  return {
    workspace,
    contents,
    changes: changesBetween(inputs, contents),
    prompt,
    evidence,
    transcript: steps && transcriptOf(steps, workspace),
    seconds: known.seconds ?? 0,
    today: known.today ?? utcToday(),
  };
}

export function metricsOf({ evidence: { calls, turns, tokens }, seconds }: Run): Metrics {
  return { tool_calls: calls?.length, turns, tokens, seconds: Math.ceil(seconds * 1000) / 1000 };
}
