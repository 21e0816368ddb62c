import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, Project } from '../../support/project.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => `${times(count, (index) => JSON.stringify(make(index))).join('\n')}\n`;
const contractFor = (files, top) => ({ 'contract.json': { contract: 1, files, ...top } });
const reportOf = (project, args = [], options = {}) =>
  JSON.parse(project.run(['check', '--format', 'json', ...args], options).stdout);

describe('--shard', () => {
  const faulty = () =>
    new Project({
      ...contractFor({ '*.json': { required: ['a'] } }),
      ...Object.fromEntries(times(5, (index) => [`${index}.json`, {}])),
    });

  test('gives each shard a stretch of the files, or none', () => {
    const project = faulty();
    const filesOf = (shard) => project.findings(['--shard', shard]).map(({ file }) => file);
    expect([filesOf('1/2'), filesOf('2/2')]).toEqual([
      ['0.json', '1.json', '2.json'],
      ['3.json', '4.json'],
    ]);
    expect(project.run(['check', '--shard', '9/9'])).toMatchObject({ status: 0, stdout: 'No findings in 0 files\n' });
  });

  test('takes no findings of other shards for stale ones of the baseline', () => {
    const project = faulty();
    project.run(['baseline']);
    expect(reportOf(project, ['--shard', '1/2']).summary).toEqual({ files: 3, errors: 0, warnings: 0, known: 3 });
  });

  test.each(['0/2', '3/2', '2', '1/0', 'a/b'])('refuses %s', (shard) =>
    expect(faulty().run(['check', '--shard', shard])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('like 2/4'),
    }),
  );
});

test.runIf(existsSync('/dev/full'))('a full disk is exit 2, with its cause', () => {
  const project = new Project({ ...contractFor({ 'a.json': { required: ['a'] } }), 'a.json': {} });
  const run = (redirect) => project.exec('sh', ['-c', `"$@" ${redirect}`, '-', process.execPath, CLI, 'check']);
  expect(run('>/dev/full')).toMatchObject({
    status: 2,
    stderr: 'error: the output cannot be written: the disk is full\n',
  });
  expect(run('>/dev/full 2>&1').status).toBe(2);
});

test('explain counts all the rows of a file that check would stream', () => {
  const project = new Project({
    ...contractFor({ 'a.jsonl': { count: { min: 1 } } }),
    'a.jsonl': lines(9000, (id) => ({ id })),
  });
  expect(project.run(['explain', 'a.jsonl']).stdout).toContain('9000 elements');
});
