import type * as Api from '../api.js';
import { toPublicReport } from '../model/finding.js';
import type { Checker } from './checker.js';
import { formatReport } from './feedback.js';

export async function repair(
  checker: Checker,
  path: string,
  produce: Parameters<Api.Contract['repair']>[1],
  options: Api.RepairOptions,
): Promise<Api.RepairResult> {
  const { attempts: maxAttempts = 3 } = options;
  if (!Number.isInteger(maxAttempts) || maxAttempts < 1)
    throw new TypeError('attempts must be a whole number, 1 or more');
  // A wrong path should not cost a call of the model.
  checker.checkText(path, '', options);
  let feedback: string | undefined;
  for (let attempts = 1; ; attempts++) {
    const text = await produce(feedback);
    if (typeof text !== 'string') throw new TypeError('produce must give text');
    const report = checker.checkText(path, text, options);
    const ok = report.summary.errors === 0;
    if (ok || attempts === maxAttempts) return { ok, text, report: toPublicReport(report), attempts };
    feedback = formatReport(report);
  }
}
