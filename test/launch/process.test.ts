// Most tests call the built command in their own process. These start it as a user or a client does.
import { cpSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_NAMES } from '../../src/agent/clients/index.js';
import { EvalProject, WRITE_GOOD } from '../support/evals.js';
import { Agent, committed, memo, sum, sumsProject, WRITE_EVENTS } from '../support/hooks.js';
import { CLI, Project } from '../support/project.js';

const SUM = 'out/a/sum.json';
const faulty = () =>
  sumsProject({
    [SUM]: sum(7),
    'fixtures/good/out/a/sum.json': sum(42),
    'fixtures/good/out/a/memo.md': memo(42),
  });

function installed() {
  const project = sumsProject({ [SUM]: sum(42), 'out/a/memo.md': memo(42) });
  project.run(['install', 'gemini']);
  return project;
}

describe('the command', () => {
  const COMMANDS = [
    { command: 'init', make: () => new Project(), status: 0, says: 'contract.json' },
    { command: 'check', status: 1, says: 'total is 7; it must be 42' },
    { command: 'baseline', status: 0, says: 'contract-baseline.json' },
    { command: 'test', status: 0, says: '1 fixture as expected' },
    { command: 'mutate', status: 0, says: 'rules are proven to fire' },
    { command: 'explain', args: [SUM], status: 1, says: '✗ computed total' },
    { command: 'before', args: [SUM], make: committed, status: 0, says: '"total": 42' },
    { command: 'stats', status: 0, says: 'out/*/sum.json' },
    { command: 'eval', make: () => new EvalProject(WRITE_GOOD), status: 0, says: '1 passed' },
    { command: 'schema', args: [SUM], status: 0, says: '"$schema"' },
    { command: 'brief', status: 0, says: 'sum(parts)' },
    { command: 'install', args: ['claude'], status: 0, says: 'Run contract doctor' },
    { command: 'doctor', make: installed, status: 0, says: 'No problems found' },
    { command: 'log', status: 0, says: 'reported nothing' },
    { command: 'hook', args: ['--help'], status: 0, says: 'Usage: contract hook' },
  ];

  test.each(COMMANDS)(
    '$command does its work, and exits as it should',
    ({ command, args = [], make = faulty, status, says }) => {
      expect(make().spawn([command, ...args])).toMatchObject({ status, stdout: expect.stringContaining(says) });
    },
  );

  test('has no others', () => {
    const [, listed] = new Project().spawn(['--help']).stdout.split('Commands:');
    expect(listed.match(/(?<=^ {2})\w+/gm)).toEqual([...COMMANDS.map(({ command }) => command), 'help']);
  });

  test('names itself by its file, if that is in the project', () => {
    const project = faulty();
    cpSync(dirname(CLI), project.path('node_modules/contract-check/dist'), { recursive: true });
    const launcher = '../node_modules/contract-check/dist/contract.cjs';
    const { stdout } = project.exec(process.execPath, [launcher, 'install', 'claude'], { cwd: 'out' });
    expect(stdout).toContain(`Run node ${launcher} doctor`);
  });
});

describe('the hook', () => {
  test.each(CLIENT_NAMES)('of %s answers a write', (client) => {
    const project = faulty();
    const reply = new Agent(project).spawning().send(WRITE_EVENTS[client](project.path(SUM)), client);
    expect(JSON.stringify(reply)).toContain('total is 7; it must be 42');
  });

  test('with no client exits with 2, and has the errors on stderr', () => {
    expect(faulty().spawn(['hook'], { input: JSON.stringify(WRITE_EVENTS.claude(SUM)) })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('total is 7'),
    });
  });
});
