import { existsSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { claude } from './clients/claude.js';
import { codex } from './clients/codex.js';
import { drive, heard } from './drive.js';
import { HELPER_PROMPT, PROMPT } from './model.js';

const CONTRACT = {
  contract: 1,
  files: { 'out/*/sum.json': { computed: { total: 'sum(parts)' } } },
  folders: { 'out/*': { contains: ['notes.md'] } },
};
const NOTES = { 'out/a/notes.md': 'Notes.' };
const sum = (total) => JSON.stringify({ parts: [20, 22], total });
const DONE = { say: 'Done.' };
const holds = (run) => heard(run, 'Do not stop yet').map(Math.sign);

function projectFor(client, files) {
  const project = new Project(files);
  project.sh('git init -q .');
  expect(project.run(['install', client.name]).status).toBe(0);
  return project;
}

/** Drives Claude Code as an editor does, with its input open until it has ended `turns` turns. */
async function converse(project, stepsFor, turns, options) {
  const input = new PassThrough();
  const type = (content) => input.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
  function talk(child) {
    input.pipe(child.stdin);
    let output = '';
    type(PROMPT);
    child.stdout.on('data', (chunk) => {
      const before = output.split('"type":"result"').length - 1;
      output += chunk;
      const ended = output.split('"type":"result"').length - 1;
      if (ended >= turns) input.end();
      else if (ended > before) options?.afterTurn?.(type);
    });
  }
  const run = await drive(claude, project, stepsFor(type), {
    ...options,
    args: ['--input-format', 'stream-json'],
    talk,
  });
  expect(run.status, run.output).toBe(0);
  return run;
}

const WAIT_FOR_GO = 'while [ ! -f ../go ]; do sleep 0.1; done';

test.each([claude, codex])(
  '$name overwrites a log through its shell, is sent back, and restores it',
  async (client) => {
    const log = '- Chose the queue.\n';
    const project = projectFor(client, {
      'contract.json': { contract: 1, files: { 'log.md': { append_only: true } } },
      'log.md': log,
    });
    const restore = 'node .contract/contract.cjs before log.md';
    const steps = [
      { shell: 'echo "- Done." > log.md' },
      DONE,
      { shell: `${restore} > log.md && echo "- Done." >> log.md` },
      DONE,
    ];
    const run = await drive(client, project, steps);
    expect(holds(run), run.output).toEqual([0, 1, 0]);
    expect(heard(run, restore).slice(0, 2).map(Math.sign)).toEqual([1, 1]);
    expect(project.read('log.md')).toBe(`${log}- Done.\n`);
  },
);

describe('Claude Code', () => {
  test('answers for what a background shell wrote after it had stopped', async () => {
    const project = projectFor(claude, { 'contract.json': CONTRACT, ...NOTES });
    const command = `${WAIT_FOR_GO}; echo '${sum(7001)}' > out/a/sum.json`;
    const steps = [
      { tool: 'Bash', input: { command, run_in_background: true } },
      { say: 'Waiting.' },
      DONE,
      { shell: "sed -i 's/7001/42/' out/a/sum.json" },
      DONE,
    ];
    const run = await converse(project, () => steps, 2, { afterTurn: () => project.write({ '../go': '' }) });
    expect(heard(run, '<task-notification>').map(Math.sign)).toEqual([0, 1, 0, 0]);
    expect(holds(run)).toEqual([0, 0, 1, 0]);
    expect(run.requests[3]).toContain('total is 7001');
  });

  test('is still held after a message in the middle of its turn', async () => {
    const project = projectFor(claude, { 'contract.json': CONTRACT, ...NOTES });
    const stepsFor = (type) => [
      { write: project.path('out/a/sum.json'), content: sum(7001) },
      () => {
        type('Also be brief.');
        return { shell: 'sleep 1' };
      },
      DONE,
      { write: project.path('out/a/sum.json'), content: sum(42) },
      DONE,
    ];
    const run = await converse(project, stepsFor, 1);
    expect(heard(run, 'Also be brief.').map(Math.sign)).toEqual([0, 1, 0, 0]);
    expect(holds(run)).toEqual([0, 0, 1, 0]);
  });

  test('may wait for a background subagent, and answers for its work once it has ended', async () => {
    const project = projectFor(claude, { 'contract.json': CONTRACT });
    const helperSteps = [{ write: project.path('out/a/sum.json'), content: sum(42) }, { shell: WAIT_FOR_GO }, DONE];
    const steps = [
      { tool: 'Agent', input: { description: 'Add up', prompt: HELPER_PROMPT, run_in_background: true } },
      async () => {
        while (!existsSync(project.path('out/a/sum.json'))) await setTimeout(50);
        return { say: 'Waiting.' };
      },
      DONE,
      { write: project.path('out/a/notes.md'), content: 'Notes.' },
      DONE,
    ];
    const ends = { helperSteps, afterTurn: () => project.write({ '../go': '' }) };
    const run = await converse(project, () => steps, 2, ends);
    expect(run.helperRequests[0]).toContain('`total` equals `sum(parts)`');
    expect(holds(run)).toEqual([0, 0, 1, 0]);
    expect(run.requests[3]).toContain('notes.md is missing');
  });

  test('may ask a question after one reminder, and owes the rest after the reply', async () => {
    const project = projectFor(claude, { 'contract.json': CONTRACT });
    const steps = [
      { write: project.path('out/a/sum.json'), content: sum(42) },
      { say: 'Are the notes for firms or for consumers?' },
      { say: 'I need your answer first: firms or consumers?' },
      DONE,
      { write: project.path('out/a/notes.md'), content: 'For firms.' },
      DONE,
    ];
    const run = await converse(project, () => steps, 2, { afterTurn: (type) => type('Firms, please.') });
    expect(heard(run, 'Firms, please.').map(Math.sign)).toEqual([0, 0, 1, 0, 0]);
    expect(holds(run)).toEqual([0, 1, 0, 1, 0]);
    expect(run.output).toContain('the agent is waiting');
  });

  test('hears of a shell write into a package of a monorepo', async () => {
    const project = projectFor(claude, {
      'packages/a/contract.json': CONTRACT,
      'packages/b/contract.json': CONTRACT,
      'packages/b/out/a/notes.md': '',
    });
    const file = 'packages/b/out/a/sum.json';
    const run = await drive(claude, project, [
      { shell: `echo '${sum(7001)}' > ${file}` },
      DONE,
      { shell: `sed -i s/7001/42/ ${file}` },
      DONE,
    ]);
    expect(run.requests[0]).toContain('Output contract for `packages/b`');
    expect(heard(run, `${file}:1: error`).map(Math.sign), run.output).toEqual([1, 1, 0]);
    expect(holds(run)).toEqual([0, 1, 0]);
  });
});

test("Codex's subagent gets the brief and is held for its own file, and its parent for the rest", async () => {
  const project = projectFor(codex, { 'contract.json': CONTRACT });
  const collaborate = (tool, input) => ({ namespace: 'collaboration', tool, input });
  const write = (total) => ({ write: project.path('out/a/sum.json'), content: sum(total) });
  const steps = [
    collaborate('spawn_agent', { task_name: 'helper', message: HELPER_PROMPT, fork_turns: 'none' }),
    collaborate('wait_agent', {}),
    DONE,
    { write: project.path('out/a/notes.md'), content: 'Notes.' },
    DONE,
  ];
  const run = await drive(codex, project, steps, { helperSteps: [write(7001), DONE, write(42), DONE] });
  expect(run.helperRequests[0], run.output).toContain('`total` equals `sum(parts)`');
  expect(holds({ requests: run.helperRequests })).toEqual([0, 1, 0]);
  expect(holds(run)).toEqual([0, 0, 1, 0]);
});
