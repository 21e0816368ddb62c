// What is particular to Copilot CLI and OpenCode.
import { expect, test } from 'vitest';
import { gatherEvidence } from '../../src/commands/eval/evidence/gather.js';
import { Project } from '../support/project.js';
import { copilot } from './clients/copilot.js';
import { openCodeWithMessages, opencode } from './clients/opencode.js';
import { drive, heard } from './drive.js';
import { HELPER_PROMPT } from './model.js';

const sum = (total) => JSON.stringify({ parts: [20, 22], total });
const DONE = { say: 'Done.' };

function projectWith(targets, settings) {
  const contract = { contract: 1, files: { 'out/*.json': { computed: { total: 'sum(parts)' } } }, ...settings };
  const project = new Project({ 'contract.json': contract, 'out/keep.txt': '' });
  project.sh('git init -q .');
  for (const target of targets) expect(project.run(['install', target]).status).toBe(0);
  return project;
}

test.each([{ targets: ['claude'] }, { targets: ['claude', 'copilot'] }])(
  'Copilot CLI, started in a subfolder with the hooks of $targets, hears of each thing once',
  async ({ targets }) => {
    const project = projectWith(targets, { budget: { tool_calls: 1 }, hooks: { repairs: 1 } });
    const steps = [{ write: project.path('out/a.json'), content: sum(7001) }, DONE, DONE];
    const run = await drive(copilot, project, steps, { cwd: 'out', args: ['--output-format', 'text'] });
    expect(run.requests[0].split('`total` equals `sum(parts)`'), run.output).toHaveLength(2);
    expect(heard(run, 'succeeded, but')).toEqual([1, 0]);
    expect(heard(run, 'reminder 1 of 1').map(Math.sign)).toEqual([0, 1]);
    expect(run.output).toContain('the agent stopped with 1 error left');
  },
);

test.each([
  { client: copilot, input: { agent_type: 'task', name: 'helper', mode: 'sync' } },
  { client: opencode, input: { subagent_type: 'general' } },
])('a subagent of $client.name is briefed, and held for its own file', async ({ client, input }) => {
  const project = projectWith([client.name]);
  const write = (total) => ({ write: project.path('out/a.json'), content: sum(total) });
  const task = { tool: 'task', input: { ...input, description: 'Add up', prompt: HELPER_PROMPT } };
  const run = await drive(client, project, [task, DONE], { helperSteps: [write(7001), DONE, write(42), DONE] });
  expect(run.helperRequests[0], run.output).toContain('`total` equals `sum(parts)`');
  expect(heard({ requests: run.helperRequests }, 'reminder 1 of 3').map(Math.sign)).toEqual([0, 1, 0]);
  expect(heard(run, 'Do not stop yet')).toEqual([0]);
});

test('OpenCode keeps a patch to the write scope, and checks one inside it', async () => {
  const project = projectWith(['opencode'], { tools: { write: ['out/**'] } });
  const patch = (file) => ({
    tool: 'apply_patch',
    input: { patchText: `*** Begin Patch\n*** Add File: ${file}\n+${sum(7001)}\n*** End Patch` },
  });
  const run = await drive(opencode, project, [patch('a.json'), patch('out/a.json'), DONE], {
    args: ['--model', 'scripted/gpt-scripted'],
  });
  expect([heard(run, 'outside the write scope')[0], heard(run, 'total is 7001')[1]], run.output).toEqual([1, 1]);
});

test('OpenCode is not held for a text that comes before a tool call', async () => {
  const project = projectWith(['opencode'], { answer: { sections: ['Verified'] }, hooks: { repairs: 1 } });
  const working = { say: 'Let me look.', shell: 'ls' };
  const run = await drive(openCodeWithMessages, project, [working, working, DONE, DONE]);
  expect(heard(run, 'Do not stop yet'), run.output).toEqual([0, 0, 1]);
});

test.each([
  { client: copilot, tools: ['Write', 'Write', 'Bash'], tokens: undefined },
  { client: opencode, tools: ['write', 'write', 'bash'], tokens: 12 },
])('eval reads the stream of $client.name', async ({ client, tools, tokens }) => {
  const project = projectWith([client.name], { tools: { write: ['out/**'] } });
  const write = (file) => ({ write: project.path(file), content: sum(42) });
  const run = await drive(client, project, [write('a.json'), write('out/a.json'), { shell: 'echo hi; exit 3' }, DONE]);
  const { calls, ...rest } = gatherEvidence(run.output, '');
  expect(rest).toEqual({ answer: 'Done.', turns: 4, tokens });
  expect(calls.map(({ tool }) => tool)).toEqual(tools);
  expect(calls, run.output).toMatchObject([
    { denied: true },
    { denied: false, ok: true },
    { ok: false, output: expect.stringMatching(/^hi\s*$/) },
  ]);
});
