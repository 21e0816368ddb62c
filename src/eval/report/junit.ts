import { groupBy } from '../../model/sequence.js';
import { xml } from '../../report/xml.js';
import type { Verdict } from '../finding.js';
import type { CaseResult } from '../result.js';
import { formatCase, headline } from './text.js';

/** A test for each case. One that could not be set up is an error, and not a failure. */
export function formatEvalJunit(results: readonly CaseResult[]): string {
  const suites = [...groupBy(results, ({ suite }) => suite.name)].flatMap(([name, own]) => [
    `  <testsuite name="${xml(name)}" ${countsOf(own)}>`,
    ...own.map(testCase),
    '  </testsuite>',
  ]);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="contract eval" ${countsOf(results)}>`,
    ...suites,
    '</testsuites>',
  ];
  return `${lines.join('\n')}\n`;
}

function countsOf(results: readonly CaseResult[]): string {
  const count = (...verdicts: Verdict[]): number => results.filter(({ verdict }) => verdicts.includes(verdict)).length;
  return `tests="${results.length}" failures="${count('fail', 'drift')}" errors="${count('infra')}"`;
}

function testCase(result: CaseResult): string {
  const { suite, name, verdict, trials } = result;
  const seconds = trials.reduce((sum, { metrics }) => sum + (metrics.seconds ?? 0), 0);
  const detail = formatCase(result, { colour: false, width: 0 }).split('\n').map(xml).join('\n');
  const tag = verdict === 'infra' ? 'error' : 'failure';
  const body =
    verdict === 'pass'
      ? `<system-out>${detail}</system-out>`
      : `<${tag} type="${verdict}" message="${xml(headline(result))}">${detail}</${tag}>`;
  return `    <testcase classname="${xml(suite.name)}" name="${xml(name)}" time="${seconds.toFixed(3)}">\n      ${body}\n    </testcase>`;
}
