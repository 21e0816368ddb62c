// Runs the engine on files held in memory.

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transcriptOf } from '../../src/agent/transcript/transcript.js';
import { Project } from '../../src/engine/project.js';
import { disk } from '../../src/files/disk.js';
import { overlay } from '../../src/files/overlay.js';
import { ContractError } from '../../src/settings/error.js';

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

/** `before` has all the files of the earlier version. */
export function projectOf(files, { cwd = '.', steps, before, ...options } = {}) {
  const earlier = before && (() => ({ source: sourceOf(before) }));
  const inputs = { today: TODAY, transcript: steps && transcriptOf(steps, ROOT), before: earlier };
  return new Project({ source: sourceOf(files), cwd: join(ROOT, cwd), inputs, ...options });
}

export function outcomeOf(files, { paths, stage, findsFixes, ...options } = {}) {
  const project = projectOf(files, options);
  return project.check(project.plan(paths), { stage, findsFixes, keepsSource: true });
}

/** The plan for the whole root, unless `paths` are given. */
export function planOf(files, { paths, ...options } = {}) {
  return projectOf(files, options).plan(paths);
}

/** The same for files from any source. */
export function planOn({ paths, ...options }) {
  return new Project(options).plan(paths);
}

/** The options of a check. */
export const RUN = { cwd: ROOT, stage: 'finish', inputs: { today: TODAY } };

export function reportOn(contract, files, options) {
  return outcomeOf({ 'contract.json': { contract: 1, ...contract }, ...files }, options).report;
}

export function findingsOf(contract, files, options) {
  return reportOn(contract, files, options).findings;
}

/** "warning a.json:3 types lines[0].qty" */
export function brief({ severity, file, line, code, path }) {
  return `${severity === 'warning' ? 'warning ' : ''}${file}:${line} ${code} ${path}`.trimEnd();
}

/**
 * Compares findings with descriptions. `severity` is "error" and `path` is empty unless given. `says` is a part of the
 * message, and `message` all of it. `defaults` fills in what the descriptions leave out.
 */
export function expectFindings(findings, expected, defaults = {}) {
  const matchers = expected.map(({ says = '', ...fields }) => ({
    severity: 'error',
    path: '',
    message: expect.stringContaining(says),
    ...defaults,
    ...fields,
  }));
  expect(findings).toMatchObject(matchers);
}

/** Cases on one file. `top` adds to the contract, and `files` to the project. `was` is the file's earlier version. */
export function fileCases(file, table) {
  for (const { name, block, input, was, findings, top, files, ...options } of table) {
    test(name, () => {
      if (was !== undefined) options.before = { [file]: was };
      const found = findingsOf({ files: { [file]: block }, ...top }, { [file]: input, ...files }, options);
      expectFindings(found, findings, { file });
    });
  }
}

/** Cases on a whole project. */
export function projectCases(table) {
  for (const { name, contract, files, findings, ...options } of table) {
    test(name, () => expectFindings(findingsOf(contract, files, options), findings));
  }
}

/** A directive's table must show it both quiet and firing with its own code. */
export function directiveCases(code, file, table) {
  test(`${code} both passes and fails`, () => {
    expect(table.map(({ findings }) => findings)).toContainEqual([]);
    expect(table.flatMap(({ findings }) => findings.map((finding) => finding.code))).toContain(code);
  });
  if (file === undefined) projectCases(table);
  else fileCases(file, table);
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

/** Steps of a transcript. */
export const called = (tool, input, output = '', ok = true) => ({ kind: 'call', tool, input, output, ok });
export const shell = (command, output, ok) => called('Bash', { command }, output, ok);
