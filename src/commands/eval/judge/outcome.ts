import { type Call, NO_CALLS_SEEN } from '../../../agent/clients/evidence.js';
import { answerFor, checkAnswer } from '../../../agent/guardrails/answer.js';
import { describeBounds, isWithin } from '../../../directives/bounds.js';
import { matchesToolPattern } from '../../../model/commands/runs.js';
import { cut, listed, plural } from '../../../model/wording.js';
import type { Glob } from '../../../util/glob.js';
import { type EvalFinding, evalError, toEvalFinding } from '../finding.js';
import type { Change } from '../workspace/changes.js';
import { judgeByContract, judgeFiles } from './files.js';
import { judgeGuardrails } from './guardrails.js';
import { type PreparedCase, type Run, unignoredChanges } from './run.js';
import { verify } from './verify.js';

interface Assertion {
  /** As in the suite: `changed`, `files: a.json`. */
  readonly name: string;
  readonly findings: readonly EvalFinding[];
}

const MAX_LISTED = 8;
const NO_ANSWER = 'the agent gave no answer: none is in its output, or in CONTRACT_TRACE';

/** Judges the contract and each assertion except the rubric. Commands run last, since they may change files. */
export async function judgeOutcome(
  prepared: PreparedCase,
  run: Run,
): Promise<{ contract: EvalFinding[]; assertions: Assertion[] }> {
  const contract = [...judgeByContract(prepared, run), ...judgeGuardrails(prepared, run)];
  const assertions = [...judgeAnswer(prepared, run), ...judgeCalls(prepared, run)];
  return { contract, assertions: [...assertions, ...(await judgeWorkspace(prepared, run))] };
}

export function judgeAnswer({ suite, testCase }: PreparedCase, { workspace, evidence, project }: Run): Assertion[] {
  const { answer } = testCase.outcome;
  if (!answer) return [];
  const rooted = { contract: { ...suite.contract, answer }, root: workspace };
  const text = answerFor(rooted.contract, evidence);
  if (text === undefined) return [{ name: 'answer', findings: [evalError('outcome', 'answer', NO_ANSWER)] }];
  const { findings, skips } = checkAnswer(project, rooted, text);
  const unjudged = skips.some(({ kind }) => kind === 'calls') ? [evalError('outcome', 'answer', NO_CALLS_SEEN)] : [];
  return [{ name: 'answer', findings: [...findings.map(toEvalFinding), ...unjudged] }];
}

export function judgeCalls({ testCase: { outcome } }: PreparedCase, { evidence }: Run): Assertion[] {
  return outcome.calls ? [{ name: 'calls', findings: judgeOrder(outcome.calls.in_order, evidence.calls) }] : [];
}

/** `count` is undefined where the model is live. */
export function judgeModelCalls({ testCase: { outcome } }: PreparedCase, count: number | undefined): EvalFinding[] {
  const { model_calls: bounds } = outcome;
  if (!bounds || (count !== undefined && isWithin(count, bounds))) return [];
  const message =
    count === undefined
      ? 'the calls of a live model cannot be counted; give the case a script, or pass --record or --replay'
      : `the agent called its model ${plural(count, 'time')}; it must be ${describeBounds(bounds)}`;
  return [evalError('outcome', 'model_calls', message)];
}

/** The assertions on the workspace. */
export async function judgeWorkspace(prepared: PreparedCase, run: Run): Promise<Assertion[]> {
  const { changed, files, verify: judges } = prepared.testCase.outcome;
  const judged: Assertion[] = [
    ...(changed ? [{ name: 'changed', findings: judgeChanged(changed, unignoredChanges(prepared, run)) }] : []),
    ...files.map((entry) => ({ name: `files: ${entry.glob.text}`, findings: judgeFiles(prepared, run, entry) })),
  ];
  for (const judge of judges)
    judged.push({ name: `verify: ${cut(judge.join(' '))}`, findings: await verify(prepared, run, judge) });
  return judged;
}

export function describeChanges(changes: readonly Change[]): string {
  return listed(
    changes.map(({ kind, path }) => `${kind} ${path}`),
    'and',
    MAX_LISTED,
  );
}

function judgeChanged(globs: readonly Glob[], changes: readonly Change[]): EvalFinding[] {
  const covers = (glob: Glob, { path }: Change): boolean => glob.matches(path) || path.startsWith(`${glob.pattern}/`);
  const untouched = globs.filter((glob) => !changes.some((change) => covers(glob, change)));
  const unlisted = changes.filter((change) => !globs.some((glob) => covers(glob, change)));
  const unlistedError = evalError(
    'outcome',
    'changed',
    `the agent ${describeChanges(unlisted)}, which "changed" does not list`,
  );
  return [
    ...untouched.map(({ text }) => evalError('outcome', 'changed', `${text} was not created, modified or deleted`)),
    ...(unlisted.length > 0
      ? [{ ...unlistedError, hint: 'List what a build leaves behind under "outcome.ignore".' }]
      : []),
  ];
}

/** Other calls may come between the wanted calls. A denied call does not count. */
function judgeOrder(wanted: readonly string[], calls: readonly Call[] | undefined): EvalFinding[] {
  if (!calls) return [evalError('outcome', 'calls', NO_CALLS_SEEN)];
  const ran = calls.filter(({ denied }) => !denied).map(({ tool }) => tool);
  const found = ran.reduce(
    (count, tool) => (matchesToolPattern(wanted.slice(count, count + 1), tool) ? count + 1 : count),
    0,
  );
  if (found === wanted.length) return [];
  const after = found > 0 ? ` after ${wanted[found - 1]}` : '';
  const seen = ran.length > 0 ? `the calls were ${listed(ran, 'and', 20)}` : 'no tool was';
  return [evalError('outcome', 'calls', `${wanted[found]} was not called${after}; ${seen}`)];
}
