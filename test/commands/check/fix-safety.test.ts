// `--fix` on the real disk: open handles, links, and a kill in the middle of a write.
import { chmodSync, closeSync, linkSync, openSync, readdirSync, readFileSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Project } from '../../support/project.js';

const CONTRACT = { 'a.jsonl': { computed: { t: 'n * 2' } } };
const row = (n, t) => `{"n":${n},"t":${t}}\n`;

test.runIf(process.platform === 'linux').each([
  { writer: 'appends', flag: 'a', first: row(1, 3), fixed: row(1, 2) },
  { writer: 'appends', flag: 'a', first: row(6, 3), fixed: row(6, 12) },
  { writer: 'appends', flag: 'a', first: row(1, 30) },
  { writer: 'keeps a position', flag: 'w', first: row(1, 3), fixed: row(1, 2) },
  { writer: 'keeps a position', flag: 'w', first: row(6, 3) },
  { writer: 'is within a line', flag: 'a', first: row(1, 3).trimEnd() },
])('a job that $writer loses no row after $first', ({ flag, first, fixed }) => {
  const project = new Project({ 'contract.json': CONTRACT });
  const job = openSync(project.path('a.jsonl'), flag);
  writeSync(job, first);
  const { stdout } = project.run(['check', '--fix']);
  writeSync(job, row(2, 4));
  closeSync(job);
  expect(project.read('a.jsonl')).toBe((fixed ?? first) + row(2, 4));
  expect(stdout.includes('not fixed: a.jsonl is open in a program')).toBe(!fixed);
});

test('the file stays the same file, and no copy is left', () => {
  const project = new Project({ 'contract.json': CONTRACT, 'a.jsonl': row(1, 300) });
  chmodSync(project.path('a.jsonl'), 0o640);
  linkSync(project.path('a.jsonl'), project.path('link.txt'));
  const { ino, mode } = statSync(project.path('a.jsonl'));
  project.run(['check', '--fix']);
  expect(statSync(project.path('a.jsonl'))).toMatchObject({ ino, mode });
  expect(project.read('link.txt')).toBe(row(1, 2));
  expect(readdirSync(join(project.env.HOME, '.cache/contract-check/fixes'))).toEqual([]);
});

describe('a fix that meets trouble', () => {
  const BEFORE = row(6, 3) + row(7, 3);

  /** Runs `--fix` with a function of node:fs wrapped, for the calls that concern the checked file. */
  function fixWith(project, name, body) {
    const preload = `const fs = require('fs'), real = fs.${name}, file = ${JSON.stringify(project.path('a.jsonl'))};
      fs.${name} = (...args) => args[0] === file || (args[0] > 2 && fs.fstatSync(args[0]).ino === fs.statSync(file).ino) ? ${body} : real(...args);`;
    project.write({ '../preload.cjs': preload });
    return project.run(['check', '--fix'], { env: { NODE_OPTIONS: `--require ${project.path('../preload.cjs')}` } });
  }
  const HALF = 'real(args[0], args[1], 0, 16, 0)';

  function killed() {
    const project = new Project({ 'contract.json': CONTRACT, 'a.jsonl': BEFORE });
    fixWith(
      project,
      'writeSync',
      `(Buffer.isBuffer(args[1]) && args[1][0] ? (${HALF}, process.kill(process.pid, 'SIGKILL')) : real(...args))`,
    );
    expect(project.read('a.jsonl')).toMatch(/^\{"n":6,"t":12\}.*\0$/s);
    return project;
  }

  test('after a kill, the next run restores the file, and fixes it', () => {
    const project = killed();
    expect(project.run(['check', '--fix']).stdout).toContain(
      'an earlier fix of a.jsonl was cut short; its old content is restored',
    );
    expect(project.read('a.jsonl')).toBe(row(6, 12) + row(7, 14));
  });

  test('if the file was edited since, it names the saved copy', () => {
    const project = killed().write({ 'a.jsonl': row(1, 2) });
    const [, copy] = /its old content is in (.*)/.exec(project.run(['check', '--fix']).stdout);
    expect([readFileSync(copy, 'utf8'), statSync(copy).mode & 0o777, project.read('a.jsonl')]).toEqual([
      BEFORE,
      0o600,
      row(1, 2),
    ]);
  });

  test('a full disk leaves the file as it was', () => {
    const project = new Project({ 'contract.json': CONTRACT, 'a.jsonl': BEFORE });
    const { stdout } = fixWith(
      project,
      'appendFileSync',
      `(real(file, Buffer.alloc(1)), (() => { throw { code: 'ENOSPC' }; })())`,
    );
    expect([stdout.split('\n')[0], project.read('a.jsonl')]).toEqual([
      'not fixed: a.jsonl cannot be written: the disk is full',
      BEFORE,
    ]);
  });

  test('a row that comes in during the write is kept', () => {
    const project = new Project({ 'contract.json': CONTRACT, 'a.jsonl': BEFORE });
    fixWith(
      project,
      'appendFileSync',
      `(real(file, ${JSON.stringify(row(1, 2))}), real(...args), real(file, ${JSON.stringify(row(2, 4))}))`,
    );
    expect(project.read('a.jsonl')).toBe(row(6, 12) + row(7, 14) + row(1, 2) + row(2, 4));
  });
});
