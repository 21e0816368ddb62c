// Each of these waits for one of the hook's deadlines.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Agent, sum, sumsProject, told, WRITE_EVENTS } from '../support/hooks.js';
import { CLI, Project } from '../support/project.js';

const begin = (contract, files, options) =>
  new Agent(new Project({ 'contract.json': { contract: 1, ...contract }, ...files }), {}, options).begin();
const SUM = { computed: { total: 'sum(parts)' } };

test('slow files are given up one by one, and the latest change is checked first', () => {
  const slow = Object.fromEntries([1, 2, 3, 4, 5].map((name) => [`${name}.txt`, 'a'.repeat(60)]));
  const agent = begin({ files: { '*.txt': { forbid: ['/(a+)+b/'] }, 'a.json': SUM } });
  agent.project.write(slow);
  const first = agent.stop().systemMessage;
  expect(first).toMatch(/\d\.txt:1: error: checking took/);
  const [, unreached] = /Skipped forbid in (\d\.txt).*: the hook ran out of time/.exec(first);
  agent.begin().write('a.json', sum(7));
  const second = agent.stop();
  expect(told(second)).toEqual(['a.json computed']);
  expect(second.systemMessage).toContain(`${unreached}:1: error: checking took`);
});

test('a runaway regex meets the deadline', () => {
  const agent = new Agent(new Project({ 'contract.json': { 'a.json': { patterns: { s: '^(a|a)+$' } } } }));
  expect(agent.write('a.json', { s: `${'a'.repeat(99)}!` })).toEqual({
    systemMessage: expect.stringContaining('a.json:1: error: checking took longer than the hook can wait'),
  });
});

test('a stdin that stays open is answered if it holds an event, and given up on if not', async () => {
  const project = sumsProject({ 'out/a/sum.json': sum(7) });
  const leaveOpen = async (input) => {
    const child = spawn(process.execPath, [CLI, 'hook', '--agent', 'claude'], { cwd: project.root, env: project.env });
    child.stdin.write(input);
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    return [status, output];
  };
  expect(await Promise.all([JSON.stringify(WRITE_EVENTS.claude('out/a/sum.json')), '{'].map(leaveOpen))).toEqual([
    [0, expect.stringContaining('total is 7')],
    [0, expect.stringContaining('stdin never closed')],
  ]);
});
