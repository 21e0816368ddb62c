import { expect } from 'vitest';
import { expectFindings, findingsOf } from './memory.js';

/** The expression is true and its negation is caught, so a checker that evaluates nothing cannot pass. */
export function expectHolds(expression, files, name = Object.keys(files)[0]) {
  const rules = [
    { id: 'itself', assert: expression },
    { id: 'negation', assert: `!(${expression})` },
  ];
  const findings = findingsOf({ files: { [`/${name}`]: { rules } } }, files);
  expect(findings.map(({ code, rule, message }) => (rule === 'negation' ? code : message))).toEqual(['assert']);
}

/** The expression gives one finding, which is `unevaluable` unless `expected` has another code. */
export function expectFails(expression, files, expected) {
  const name = Object.keys(files)[0];
  const findings = findingsOf({ files: { [`/${name}`]: { assert: `[${expression}] == []` } } }, files);
  expectFindings(findings, [expected], { code: 'unevaluable' });
}
