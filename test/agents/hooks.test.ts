import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Project, REPOSITORY } from '../support/project.js';
import { claude } from './clients/claude.js';
import { codex } from './clients/codex.js';
import { copilot } from './clients/copilot.js';
import { gemini } from './clients/gemini.js';
import { opencode } from './clients/opencode.js';
import { drive, heard } from './drive.js';

const CONTRACT = {
  contract: 1,
  files: { 'out/*/sum.json': { computed: { total: 'sum(parts)' } } },
  folders: { 'out/*': { contains: ['notes.md'] } },
  hooks: { repairs: 2 },
};
const sum = (total) => JSON.stringify({ parts: [20, 22], total });
const DONE = { say: 'Done.' };

function projectFor(client, settings) {
  // An old fault, which is not the agent's and must never reach it.
  const project = new Project({ 'contract.json': { ...CONTRACT, ...settings }, 'out/old/sum.json': sum(9009) });
  project.sh('git init -q .');
  if (client) expect(project.run(['install', client.name]).status).toBe(0);
  return project;
}

describe.each([claude, codex, gemini, copilot, opencode])('$name', (client) => {
  test('hears of a bad write and a bad shell write, repairs them, and is held until the folder is whole', async () => {
    const project = projectFor(client);
    const run = await drive(client, project, [
      { write: project.path('out/a/sum.json'), content: sum(7001) },
      { write: project.path('out/a/sum.json'), content: sum(42) },
      { shell: `echo '${sum(7002)}' > out/a/sum.json; exit 3` },
      { shell: "sed -i 's/7002/42/' out/a/sum.json" },
      DONE,
      { write: project.path('out/a/notes.md'), content: 'Notes.' },
      DONE,
    ]);
    expect(run.status, run.output).toBe(0);
    expect(run.requests[0]).toContain('`total` equals `sum(parts)`');
    expect(heard(run, 'total is 7001; it must be 42'), run.output).toEqual([1, 0, 0, 0, 0, 0]);
    expect(heard(run, 'total is 7002; it must be 42')).toEqual([0, 0, 1, 0, 0, 0]);
    expect(heard(run, 'succeeded, but')).toEqual([1, 0, 1, 0, 0, 0]);
    expect(heard(run, 'notes.md is missing').map(Math.sign)).toEqual([0, 0, 0, 0, 1, 0]);
    expect(run.requests.at(-1)).not.toContain('total is 9009');
    expect(project.findings(['out/a'])).toEqual([]);
    expect(project.run(['doctor']).stdout).toMatch(/last called the hook.*No problems found/s);
  });

  test('is let go once it has been held as often as the contract allows', async () => {
    const project = projectFor(client);
    const run = await drive(client, project, [
      { write: project.path('out/a/sum.json'), content: sum(42) },
      DONE,
      DONE,
      DONE,
      DONE,
      DONE,
    ]);
    expect(run.status, run.output).toBe(0);
    expect(heard(run, 'Do not stop yet').map(Math.sign)).toEqual([0, 1, 1]);
  });

  test('has calls denied, which do not run, and its answer sent back', async () => {
    const project = projectFor(client, {
      tools: { write: ['notes/**'], rules: [{ when: 'has(command)', assert: '!command.includes("touch")' }] },
      budget: { tool_calls: 1 },
      answer: { sections: ['Changed', 'Verified'] },
    });
    const run = await drive(client, project, [
      { write: project.path('secret.txt'), content: 'No.' },
      { shell: 'touch touched.txt' },
      { write: project.path('notes/first.txt'), content: 'Yes.' },
      { write: project.path('notes/second.txt'), content: 'No.' },
      { say: '## Changed\nA note.' },
      { say: '## Changed\nA note.\n\n## Verified\nI read it.' },
    ]);
    expect(run.status, run.output).toBe(0);
    expect(project.sh('find . -name "*.txt" -not -path "./.*"').stdout).toBe('./notes/first.txt\n');
    const stepsWith = (text) => heard(run, text).map(Math.sign);
    expect(stepsWith('is outside the write scope'), run.output).toEqual([1, 0, 0, 0, 0]);
    expect(stepsWith('must be true, but command')).toEqual([0, 1, 0, 0, 0]);
    expect(stepsWith('budget of 1 tool call is spent')).toEqual([0, 0, 0, 1, 0]);
    expect(stepsWith('Verified\\" is missing')).toEqual([0, 0, 0, 0, 1]);
  });

  test('is not blocked by a checker that was deleted', async () => {
    const project = projectFor(client);
    rmSync(project.path('.contract'), { recursive: true });
    const steps = [
      { write: project.path('out/a/sum.json'), content: sum(7001) },
      { shell: 'echo ran > ran.txt' },
      DONE,
    ];
    const run = await drive(client, project, steps);
    expect(run.status, run.output).toBe(0);
    expect(heard(run, 'it must be 42')).toEqual([0, 0]);
    expect([project.read('out/a/sum.json').trim(), project.read('ran.txt')]).toEqual([sum(7001), 'ran\n']);
  });
});

function oneBadWrite(project) {
  return [
    { write: project.path('out/a/notes.md'), content: 'Notes.' },
    { write: project.path('out/a/sum.json'), content: sum(7001) },
  ];
}

test('codex finds the checker when it is started in a subfolder', async () => {
  const project = projectFor(codex);
  const run = await drive(codex, project, oneBadWrite(project), { cwd: 'out' });
  expect(heard(run, 'total is 7001').slice(0, 2), run.output).toEqual([0, 1]);
});

test('the Claude Code plugin works as shipped', async () => {
  const project = projectFor();
  const run = await drive(claude, project, oneBadWrite(project), {
    args: ['--plugin-dir', join(REPOSITORY, 'hooks/claude-plugin')],
  });
  expect(heard(run, 'total is 7001').slice(0, 2), run.output).toEqual([0, 1]);
});
