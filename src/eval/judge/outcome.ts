import { type Call, NO_CALLS_SEEN } from '../../clients/evidence.js';
import { answerFor, checkAnswer } from '../../guard/answer.js';
import { isNamedBy } from '../../guard/tools.js';
import type { Glob } from '../../model/glob.js';
import { cut, listed } from '../../model/wording.js';
import { type EvalFinding, fault, toEvalFinding } from '../finding.js';
import type { Change } from '../workspace/changes.js';
import { judgeByContract, judgeFiles } from './files.js';
import { judgeGuardrails } from './guardrails.js';
import type { PreparedCase, Run } from './run.js';
import { verify } from './verify.js';

export interface Judged {
  /** As in the suite: `changed`, `files: a.json`. */
  readonly name: string;
  readonly remarks: readonly EvalFinding[];
}

const MAX_LISTED = 8;

/** The contract's own rules, then each assertion of the case. */
export async function judgeOutcome(
  prepared: PreparedCase,
  run: Run,
): Promise<{ contract: EvalFinding[]; assertions: Judged[] }> {
  const contract = [...judgeByContract(prepared, run), ...judgeGuardrails(prepared, run)];
  const assertions = judgeConduct(prepared, run);
  return { contract, assertions: [...assertions, ...(await judgeWork(prepared, run))] };
}

/** The assertions on the answer and the calls. They do not apply to an example, which has only files. */
function judgeConduct({ suite, testCase }: PreparedCase, { workspace, evidence, transcript }: Run): Judged[] {
  const { answer, callsInOrder } = testCase.outcome;
  const rooted = { contract: { ...suite.contract, answer }, root: workspace };
  const ofAnswer = (text: string | undefined): EvalFinding[] =>
    text === undefined
      ? [fault('outcome', 'answer', 'the agent gave no answer: none is in its output, or in CONTRACT_TRACE')]
      : checkAnswer(rooted, text, transcript).map(toEvalFinding);
  return [
    ...(answer ? [{ name: 'answer', remarks: ofAnswer(answerFor(rooted.contract, evidence)) }] : []),
    ...(callsInOrder ? [{ name: 'calls', remarks: judgeOrder(callsInOrder, evidence.calls) }] : []),
  ];
}

/** The assertions on the workspace. Judges run last, as they may change it. */
export async function judgeWork(prepared: PreparedCase, run: Run): Promise<Judged[]> {
  const { changed, files, verify: judges } = prepared.testCase.outcome;
  const judged: Judged[] = [
    ...(changed ? [{ name: 'changed', remarks: judgeChanged(changed, run.changes) }] : []),
    ...files.map((entry) => ({ name: `files: ${entry.glob.text}`, remarks: judgeFiles(prepared, run, entry) })),
  ];
  for (const judge of judges)
    judged.push({ name: `verify: ${cut(judge.join(' '))}`, remarks: await verify(prepared, run, judge) });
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
  const unasked = changes.filter((change) => !globs.some((glob) => covers(glob, change)));
  return [
    ...untouched.map(({ text }) => `${text} was not created, modified or deleted`),
    ...(unasked.length > 0 ? [`the agent ${describeChanges(unasked)}, which "changed" does not list`] : []),
  ].map((message) => fault('outcome', 'changed', message));
}

/** Other calls may come between them. One that was denied did not happen. */
function judgeOrder(wanted: readonly string[], calls: readonly Call[] | undefined): EvalFinding[] {
  if (!calls) return [fault('outcome', 'calls', NO_CALLS_SEEN)];
  const ran = calls.filter(({ denied }) => !denied).map(({ tool }) => tool);
  const found = ran.reduce((count, tool) => (isNamedBy(wanted.slice(count, count + 1), tool) ? count + 1 : count), 0);
  if (found === wanted.length) return [];
  const after = found > 0 ? ` after ${wanted[found - 1]}` : '';
  const seen = ran.length > 0 ? `the calls were ${listed(ran, 'and', 20)}` : 'no tool was';
  return [fault('outcome', 'calls', `${wanted[found]} was not called${after}; ${seen}`)];
}
