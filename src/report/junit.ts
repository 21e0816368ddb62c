import type { Finding } from '../model/finding.js';
import type { Formatter } from './format.js';
import { fullMessage, plainLine } from './plain.js';
import { xml } from './xml.js';

function testCase(file: string, name: string, body = ''): string {
  const attributes = `classname="${xml(file)}" name="${xml(name)}" file="${xml(file)}"`;
  return body === '' ? `    <testcase ${attributes}/>` : `    <testcase ${attributes}>\n      ${body}\n    </testcase>`;
}

function findingCase(finding: Finding): string {
  const { file, line, column, code, path, severity } = finding;
  const detail = xml(plainLine(finding));
  const body =
    severity === 'error'
      ? `<failure type="${code}" message="${xml(fullMessage(finding))}">${detail}</failure>`
      : `<system-out>${detail}</system-out>`;
  return testCase(file, `${line}:${column} ${code} ${path}`.trimEnd(), body);
}

/** A failing test for each error, and a passing one for each warning and each file without findings. */
export const formatJunit: Formatter = ({ report: { findings, summary }, checkedFiles }) => {
  const faulty = new Set(findings.map(({ file }) => file));
  const clean = checkedFiles().filter((file) => !faulty.has(file));
  const cases = [...findings.map(findingCase), ...clean.map((file) => testCase(file, 'keeps the contract'))];
  const counts = `name="contract" tests="${cases.length}" failures="${summary.errors}" errors="0"`;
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
