import { BUDGET_UNITS, type Budget } from '../../contract/contract.js';
import { plural } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import type { Session } from '../session.js';

/** The first limit that is exceeded, as "40 tool calls". `spent` includes the call that is being decided. */
export function exceededLimit(budget: Budget, spent: Budget): string | undefined {
  const [key, unit] =
    BUDGET_UNITS.find(([each]) => (spent[each] ?? 0) > (budget[each] ?? Number.POSITIVE_INFINITY)) ?? [];
  return key && unit && plural(budget[key] as number, unit);
}

export function budgetDenial(budget: Budget, spent: Budget): string | undefined {
  const limit = exceededLimit(budget, spent);
  return (
    limit &&
    `The budget of ${limit} is spent, so this did not run. Call no more tools: finish now, and say what is left to do.`
  );
}

/** Counts one call, and says why it is denied if a budget is spent. `onFailure` hears if calls cannot be counted. */
export function chargeCall(
  all: readonly Budget[],
  session: Session,
  onFailure: (error: SetupError) => void,
): string | undefined {
  const budgets = all.filter(({ toolCalls, seconds }) => (toolCalls ?? seconds) !== undefined);
  if (budgets.length === 0) return undefined;
  session.ensureTurn();
  const toolCalls = session.countCall();
  if (toolCalls === undefined) {
    onFailure(new SetupError('its budget cannot be counted without a session and a cache folder'));
    return undefined;
  }
  const reason = budgets.map((budget) => budgetDenial(budget, { toolCalls, seconds: session.seconds })).find(Boolean);
  if (reason && !session.isBudgetSpent) session.add({ kind: 'spent' });
  return reason;
}
