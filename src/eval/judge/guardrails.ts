import { checkAnswer } from '../../guard/answer.js';
import { pathsWrittenBy } from '../../guard/file-tools.js';
import { hasToolRules, overspent, ruleOnCall } from '../../guard/tools.js';
import { NO_CALLS_SEEN } from '../evidence/evidence.js';
import { caution, fault, type Remark, remarkOf } from '../remark.js';
import type { Run, Stand } from './run.js';

/** The contract's `answer`, `tools` and `budget`, which hold whether or not a hook was there to enforce them. */
export function judgeGuardrails({ suite: { contract } }: Stand, run: Run): Remark[] {
  const { workspace, evidence } = run;
  const authority = { contract, root: workspace };
  const ran = evidence.calls?.filter(({ denied }) => !denied);
  const objections = (ran ?? []).flatMap(({ tool, input }) =>
    ruleOnCall([authority], { tool, input, cwd: workspace, writes: pathsWrittenBy(tool, input) ?? [] }).objections.map(
      (objection) => fault('outcome', 'tools', `a call of ${tool} ran that the contract denies: ${objection}`),
    ),
  );
  const limit = overspent(contract.budget, { toolCalls: ran?.length, turns: evidence.turns, seconds: run.seconds });
  const ofBudget = limit ? [fault('outcome', 'budget', `the agent went over the contract's budget of ${limit}`)] : [];
  const unjudged =
    !ran && hasToolRules(contract)
      ? [caution('outcome', 'tools', `the contract's rules on tools were not judged: ${NO_CALLS_SEEN}`)]
      : [];
  return [...checkAnswer(authority, evidence.answer ?? '').map(remarkOf), ...objections, ...ofBudget, ...unjudged];
}
