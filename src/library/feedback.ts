import type * as Api from '../api.js';
import { type Finding, isError } from '../model/finding.js';
import { countFindings, formatFeedback } from '../report/feedback.js';

export function formatReport({ findings }: Pick<Api.Report, 'findings'>): string {
  if (!Array.isArray(findings)) throw new TypeError('formatForAgent takes a report; contract.check needs an await');
  const all = findings as readonly Finding[];
  const advice = all.some(isError) ? 'Fix the errors:' : 'Warnings are advice:';
  return all.length === 0 ? '' : formatFeedback(`The contract finds ${countFindings(all)}. ${advice}`, all);
}
