import { xml } from '../../../report/xml.js';
import { groupBy } from '../../../util/collections.js';
import type { Verdict } from '../finding.js';
import { type CaseResult, failsRun } from '../result.js';
import { titleOf } from '../suite/suite.js';
import { formatCase, headline } from './text.js';

/** One test per case. A case that could not be set up is an error, not a failure. */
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
  const count = (...verdicts: Verdict[]): number =>
    results.filter((result) => failsRun(result) && verdicts.includes(result.verdict)).length;
  return `tests="${results.length}" failures="${count('fail', 'drift')}" errors="${count('infra')}"`;
}

function testCase(result: CaseResult): string {
  const { suite, verdict, trials } = result;
  const seconds = trials.reduce((sum, { metrics }) => sum + (metrics.seconds ?? 0), 0);
  const detail = formatCase(result, { colour: false, width: 0 }).split('\n').map(xml).join('\n');
  const opening = failsRun(result) ? `${verdict === 'infra' ? 'error' : 'failure'} type="${verdict}"` : 'skipped';
  const body =
    verdict === 'pass'
      ? `<system-out>${detail}</system-out>`
      : `<${opening} message="${xml(headline(result))}">${detail}</${opening.split(' ')[0]}>`;
  return `    <testcase classname="${xml(suite.name)}" name="${xml(titleOf(result))}" time="${seconds.toFixed(3)}">\n      ${body}\n    </testcase>`;
}
