import { NO_CALLS_SEEN } from '../../../agent/clients/evidence.js';
import { pathsWrittenBy } from '../../../agent/clients/index.js';
import { answerFor, checkAnswer } from '../../../agent/guardrails/answer.js';
import { exceededLimit } from '../../../agent/guardrails/budget.js';
import { decideCall, hasToolRules } from '../../../agent/guardrails/tools.js';
import { type EvalFinding, evalError, evalWarning, toEvalFinding } from '../finding.js';
import type { PreparedCase, Run } from './run.js';

/** Judges the contract's `answer`, `tools` and `budget`, whether or not a hook enforced them. */
export function judgeGuardrails({ suite: { contract }, testCase }: PreparedCase, run: Run): EvalFinding[] {
  const { workspace, evidence, project } = run;
  const rooted = { contract, root: workspace };
  const ran = evidence.calls?.filter(({ denied }) => !denied);
  const objections = (ran ?? []).flatMap(({ tool, input }) =>
    decideCall(project.withInputs({ transcript: undefined }), [rooted], {
      tool,
      input,
      writes: pathsWrittenBy(tool, input) ?? [],
    }).objections.map((objection) =>
      evalError('outcome', 'tools', `a call of ${tool} ran that the contract denies: ${objection}`),
    ),
  );
  const limit = exceededLimit(contract.budget, { toolCalls: ran?.length, turns: evidence.turns, seconds: run.seconds });
  const overBudget = limit
    ? [evalError('outcome', 'budget', `the agent went over the contract's budget of ${limit}`)]
    : [];
  const toolWarnings =
    !ran && hasToolRules(contract)
      ? [evalWarning('outcome', 'tools', `the contract's rules on tools were not judged: ${NO_CALLS_SEEN}`)]
      : [];
  const callWarnings =
    !project.inputs.transcript && contract.transcriptUse
      ? [
          evalWarning(
            'outcome',
            'calls',
            `the contract's rules on what the agent did were not judged: ${NO_CALLS_SEEN}`,
          ),
        ]
      : [];
  // What an agent prints when it refuses is not the answer that the contract describes.
  const answerFindings = testCase.outcome.exit
    ? []
    : checkAnswer(project, rooted, answerFor(contract, evidence) ?? '').findings;
  return [...callWarnings, ...answerFindings.map(toEvalFinding), ...objections, ...overBudget, ...toolWarnings];
}
