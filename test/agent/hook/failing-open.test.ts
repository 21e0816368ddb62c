import { chmodSync, existsSync, readdirSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runHook } from '../../../src/agent/hook/hook.js';
import { Agent, sum, sumsProject, told, WRITE_EVENTS } from '../../support/hooks.js';
import { CLI } from '../../support/project.js';
import { forAll } from '../../support/property.js';

const STATE = '../home/.cache/contract-check/state-3';

test.each([
  { args: ['--agent', 'claude'], input: '', reason: 'no event came' },
  { args: ['--agent', 'claude'], input: '{', reason: 'not JSON' },
  { args: ['--agent', 'codex'], input: '[]', reason: 'not a JSON object' },
  { args: ['--agent=claude'], input: '{"hook_event_name": "afterFileEdit"}', reason: "not one of Claude Code's" },
  { args: ['--agent', 'other'], input: '{}', reason: 'takes only --agent' },
])('$args with $input is told to the person and to doctor', ({ args, input, reason }) => {
  const project = sumsProject();
  const { status, stdout } = project.spawn(['hook', ...args], { input });
  expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining(reason) }]);
  expect(project.run(['doctor']).stdout).toContain(reason);
});

test('a broken contract is shown once a conversation, and costs only its own files', () => {
  const agent = new Agent(sumsProject({ 'p/contract.json': { 'a.json': { requierd: [] } } }));
  expect(agent.prompt('Work.')).toEqual({
    systemMessage: expect.stringContaining('contract.json:3: unknown key "requierd"'),
  });
  expect(agent.write('p/a.json', {})).toEqual({});
  expect(told(agent.write('out/a/sum.json', sum(7)))).toEqual(['out/a/sum.json computed']);
  expect(new Agent(agent.project, { session_id: 'two' }).write('p/a.json', {})).toHaveProperty('systemMessage');
});

test.each(['is blocked', 'is open to others'])(
  'if the state folder %s, writes are checked and stop is never held',
  (fault) => {
    const project = sumsProject({ blocker: '', [`${STATE}/x`]: '' });
    chmodSync(project.path(STATE), 0o777);
    const agent = new Agent(
      project,
      {},
      fault === 'is blocked' ? { env: { CONTRACT_CACHE_DIR: project.path('blocker/cache') } } : {},
    ).spawning();
    expect(agent.send({ hook_event_name: 'SessionStart' }).systemMessage).toContain('cannot keep state');
    expect(told(agent.begin().write('out/a/sum.json', sum(7)))).toEqual(['out/a/sum.json computed']);
    expect([agent.shell('true'), agent.stop(), agent.stop(true)]).toEqual([{}, {}, {}]);
    expect(readdirSync(project.path(STATE))).toEqual(['x']);
  },
);

test('damaged state is passed over, and old state is pruned', () => {
  const agent = new Agent(sumsProject()).begin();
  const { project } = agent;
  project.sh(`for file in ${STATE}/sessions/*/turn/*; do printf '\\n{"kind": "tou' >> "$file"; done`);
  agent.write('out/a/sum.json', sum(42));
  expect(told(agent.stop())).toEqual(['out/a contains']);
  utimesSync(project.write({ [`${STATE}/sessions/old/told`]: '' }).path(`${STATE}/sessions/old`), 0, 0);
  agent.begin();
  expect(existsSync(project.path(`${STATE}/sessions/old`))).toBe(false);
});

test('no payload makes it throw, fail or print anything but JSON', () => {
  const project = sumsProject({ 'out/a/sum.json': sum(7) });
  vi.stubEnv('CONTRACT_CACHE_DIR', project.path('../cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  const either = (...likely) =>
    fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...likely) },
      fc.jsonValue({ maxDepth: 1 }).filter((value) => typeof value !== 'string'),
    );
  const payloads = fc.record(
    {
      hook_event_name: either(
        'SessionStart',
        'UserPromptSubmit',
        'PostToolUse',
        'AfterTool',
        'Stop',
        'SubagentStop',
        'constructor',
      ),
      session_id: either('one', '..', '\0'),
      cwd: either(project.root, project.path('gone'), 'out', '\0'),
      tool_name: either('Write', 'Bash', 'apply_patch', 'write_file'),
      tool_input: fc.record({
        file_path: either('out/a/sum.json', 'out', '.', 'x'.repeat(5000), '\0'),
        command: either('*** Add File: \n*** Move to: out'),
      }),
    },
    { requiredKeys: [] },
  );
  forAll(payloads, fc.constantFrom('claude', 'codex', 'gemini'), (payload, client) => {
    const { exitCode, stdout } = runHook(['--agent', client], JSON.stringify(payload), project.root);
    expect([exitCode, JSON.stringify(JSON.parse(stdout || '{}')).includes('internal error')]).toEqual([0, false]);
  });
});

test('the event is read through the stream when Node has no binding for pipes', () => {
  const project = sumsProject({ 'out/a/sum.json': sum(1), '../no-binding.cjs': 'delete process.binding;' });
  const event = JSON.stringify(WRITE_EVENTS.claude(project.path('out/a/sum.json')));
  const { stdout } = project.exec(
    process.execPath,
    ['--require', '../no-binding.cjs', CLI, 'hook', '--agent', 'claude'],
    { input: event },
  );
  expect(told(JSON.parse(stdout))).toEqual(['out/a/sum.json computed']);
});
