// Runs the engine on files held in memory.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ContractError } from '../../src/contract/error.js';
import { check } from '../../src/engine/check.js';
import { planChecks } from '../../src/engine/plan.js';
import { disk } from '../../src/sources/disk.js';
import { overlay } from '../../src/sources/overlay.js';

export const ROOT = join(tmpdir(), 'contract-in-memory', 'project');
export const TODAY = '2026-03-15';

/** Text and bytes stay as they are. Anything else becomes indented JSON, with its first key on line 2. */
export function toBytes(content) {
  if (Buffer.isBuffer(content)) return content;
  return Buffer.from(typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
}

export function sourceOf(files) {
  return overlay(disk, new Map(Object.entries(files).map(([name, content]) => [join(ROOT, name), toBytes(content)])));
}

export function outcomeOf(files, { paths = [], stage = 'finish', cwd = '.', ...request } = {}) {
  const source = sourceOf(files);
  const options = { cwd: join(ROOT, cwd), stage, today: TODAY, keepsSource: true };
  return check(planChecks({ source, cwd: options.cwd, paths, ...request }), options);
}

export function findingsOf(contract, files, options) {
  return outcomeOf({ 'contract.json': { contract: 1, ...contract }, ...files }, options).report.findings;
}

/** "warning a.json:3 types lines[0].qty" */
export function brief({ severity, file, line, code, path }) {
  return `${severity === 'warning' ? 'warning ' : ''}${file}:${line} ${code} ${path}`.trimEnd();
}

/** Each expected finding is written as `brief` gives it, then maybe " | " and a part of its message. */
export function expectFindings(findings, expected, briefOf = brief) {
  const actual = findings.map((finding, index) => {
    const part = expected[index]?.split(' | ')[1];
    const isAsExpected = expected[index]?.startsWith(briefOf(finding)) && finding.message.includes(part ?? '');
    if (!isAsExpected) return `${briefOf(finding)} | ${finding.message}`;
    return part === undefined ? briefOf(finding) : `${briefOf(finding)} | ${part}`;
  });
  expect(actual).toEqual(expected);
}

/**
 * A table of cases on one file: [title, block, content, findings, options].
 * Findings leave out the file's name: "3 types total | part of the message".
 */
export function fileCases(name, table) {
  for (const [title, block, content, expected, { top, files, ...options } = {}] of table) {
    test(title, () => {
      const findings = findingsOf({ files: { [name]: block }, ...top }, { [name]: content, ...files }, options);
      expectFindings(findings, expected, (finding) => brief(finding).replace(`${name}:`, ''));
    });
  }
}

/** A table of cases on a project: [title, contract, files, findings, options]. */
export function projectCases(table) {
  for (const [title, contract, files, expected, options] of table) {
    test(title, () => expectFindings(findingsOf(contract, files, options), expected));
  }
}

/** A directive's table must show it both quiet and firing with its own code. */
export function directiveCases(code, name, table) {
  const expectations = table.map((row) => row[3]);
  test(`${code} both passes and fails`, () => {
    expect(expectations).toContainEqual([]);
    expect(expectations.flat().map((finding) => finding.replace(/^warning /, '').split(' ')[1])).toContain(code);
  });
  if (name === undefined) projectCases(table);
  else fileCases(name, table);
}

/** The lines of the error with which the contract is refused. */
export function mistakesOf(files, options) {
  try {
    outcomeOf(files, options);
  } catch (error) {
    if (error instanceof ContractError) return error.message.split('\n');
    throw error;
  }
  return [];
}

export function words(count) {
  return Array(count).fill('word').join(' ');
}
