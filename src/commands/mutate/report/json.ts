import type { MutationResult } from '../run.js';

export function formatMutationJson({ rules, mutants, score, sampled, passedOver }: MutationResult): string {
  const report = {
    version: 1,
    rules: rules.map(({ rule: { clause, id, entry }, unproven }) => ({
      code: clause.code,
      rule: id,
      entry: entry.glob.text,
      target: clause.target,
      proven: !unproven,
    })),
    mutants: mutants.map(({ file, path, operator, killer }) => ({
      file,
      path,
      operator,
      killed: killer !== undefined,
    })),
    score,
    sampled: sampled ?? null,
    passedOver,
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
