import { checkAnswer } from '../../guard/answer.js';
import { pathsWrittenBy } from '../../guard/file-tools.js';
import { hasToolRules, ruleOnCall } from '../../guard/tools.js';
import { plural } from '../../model/wording.js';
import { NO_CALLS_SEEN } from '../evidence/evidence.js';
import { caution, fault, type Remark, remarkOf } from '../remark.js';
import type { Run, Stand } from './run.js';

const UNITS = { toolCalls: 'tool call', turns: 'turn', seconds: 'second' } as const;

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
  const spent = { toolCalls: ran?.length, turns: evidence.turns, seconds: Math.floor(run.seconds) };
  const overspent = (['toolCalls', 'turns', 'seconds'] as const).flatMap((key) => {
    const [used = 0, most = used] = [spent[key], contract.budget[key]];
    return used > most
      ? fault('outcome', 'budget', `it took ${plural(used, UNITS[key])}, and the contract's budget is ${most}`)
      : [];
  });
  const unjudged =
    !ran && hasToolRules(contract)
      ? [caution('outcome', 'tools', `the contract's rules on tools were not judged: ${NO_CALLS_SEEN}`)]
      : [];
  return [...checkAnswer(authority, evidence.answer ?? '').map(remarkOf), ...objections, ...overspent, ...unjudged];
}
