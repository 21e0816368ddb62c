// The suites under examples/, with stand-ins on loopback for their models.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chatReply, ruling, startServer } from '../../support/evals.js';
import { Project, REPOSITORY } from '../../support/project.js';

function example(name) {
  const project = new Project().linkPackage();
  cpSync(join(REPOSITORY, 'examples'), project.root, { recursive: true });
  return (args, env) => project.start(['eval', '--jobs', '2', ...args], { cwd: name, env }).ended;
}

const calling = (name, args) =>
  chatReply({ tool_calls: [{ id: 'c', type: 'function', function: { name, arguments: JSON.stringify(args) } }] });
const inTurn =
  (...replies) =>
  ({ messages }) =>
    replies[messages.filter(({ role }) => role === 'assistant').length];

test('repair: is recorded, promoted and replayed, and a silent non-fix fails', async () => {
  const run = example('repair');
  const fix = calling('replace', { path: 'clamp.mjs', old: 'min(low, Math.max(high', new: 'min(high, Math.max(low' });
  const [tests, done] = [calling('run', { command: 'node test.mjs' }), chatReply({ content: 'I fixed it.' })];
  const model = await startServer(inTurn(fix, tests, done));
  expect(await run(['--record', '--promote'], model.env)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/recorded evals.*Promoted/s),
  });
  model.stop();
  expect(await run(['--replay'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 of 3 passed, replayed'),
  });

  const { status, stdout } = await run([], (await startServer(inTurn(tests, done))).env);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/now passes 0 of 3.*clamp.mjs was not created, modified or deleted/s),
  ]);
  expect(stdout).not.toContain('.cache');
});

test('research-brief: passes its five cases', async () => {
  expect(await example('research-brief')([])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('5 cases: 5 passed'),
  });
});

test('cite-evidence: allows one miss in 24, and names its prompt', async () => {
  let hasMissed = false;
  const { env } = await startServer(({ system, messages }) => {
    if (system) return ruling(JSON.parse(messages[0].content).answer.includes('read_file shows'));
    const [file] = /\w+\.json/.exec(messages[0].content);
    if (messages.length === 1) return calling('read_file', { path: file });
    const misses = file === 'mail.json' && messages[0].content.startsWith('Quick') && !hasMissed;
    hasMissed ||= misses;
    return chatReply({
      content: `FILES TO READ: ${file}\n\n${misses ? 'It is' : 'read_file shows'} ${/\d+/.exec(messages.at(-1).content)}.`,
    });
  });
  const { status, stdout } = await example('cite-evidence')([], env);
  expect([status, stdout]).toEqual([0, expect.stringContaining('23 of 24 passed, 23 needed')]);
  expect(stdout).toMatch(
    /%\s+prompt 8 \("Quick.*mail.json.*passed\s+2\s+of\s+3\s+the judge agreed on 3 of 3 examples/s,
  );
});
