import type { Finding } from '../model/finding.js';
import type { Formatter } from './format.js';
import { fullMessage, plainLine, ruleIdOf } from './plain.js';
import { xml } from './xml.js';

function testCase(file: string, name: string, body = ''): string {
  const attributes = `classname="${xml(file)}" name="${xml(name)}" file="${xml(file)}"`;
  return body === '' ? `    <testcase ${attributes}/>` : `    <testcase ${attributes}>\n      ${body}\n    </testcase>`;
}

/** Dashboards show one test for each name, so a repeat within a file gets a number. */
function findingCase(finding: Finding, counts: Map<string, number>): string {
  const { file, line, column, code, path, severity } = finding;
  const name = `${line}:${column} ${code} ${path}`.trimEnd();
  const count = (counts.get(`${file}\0${name}`) ?? 0) + 1;
  counts.set(`${file}\0${name}`, count);
  const detail = xml(plainLine(finding));
  const body =
    severity === 'error'
      ? `<failure type="${code}" message="${xml(fullMessage(finding))}">${detail}</failure>`
      : `<system-out>${detail}</system-out>`;
  return testCase(file, count > 1 ? `${name} (${count})` : name, body);
}

/** An error is a failed test, and a skip a skipped test. A warning, or a file without findings, is a passed test. */
export const formatJunit: Formatter = ({ report: { findings, summary, skipped = [] }, checkedFiles }) => {
  const faulty = new Set([...findings, ...skipped].map(({ file }) => file));
  const clean = checkedFiles().filter((file) => !faulty.has(file));
  const names = new Map<string, number>();
  const cases = [
    ...findings.map((finding) => findingCase(finding, names)),
    ...skipped.map((skip) => testCase(skip.file, ruleIdOf(skip), `<skipped message="${xml(skip.reason)}"/>`)),
    ...clean.map((file) => testCase(file, 'keeps the contract')),
  ];
  const counts = `name="contract" tests="${cases.length}" failures="${summary.errors}" errors="0"${skipped.length > 0 ? ` skipped="${skipped.length}"` : ''}`;
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite ${counts}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>',
  ];
  return `${lines.join('\n')}\n`;
};
