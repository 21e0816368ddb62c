// 9073ec1/ holds what that release wrote, and is never edited. Its dot-folders are stored as dot-*.
import { chmodSync, cpSync, existsSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { git, runWriteHook, told } from '../support/hooks.js';
import { Project } from '../support/project.js';

const SETTINGS = { claude: '.claude/settings.json', codex: '.codex/hooks.json', gemini: '.gemini/settings.json' };
const WRONG_ORDER = { id: 1, state: 'open', lines: [], total: 9 };

function releasedProject() {
  const project = new Project();
  cpSync(new URL('9073ec1', import.meta.url), project.root, { recursive: true });
  for (const name of ['claude', 'codex', 'gemini', 'github'])
    renameSync(project.path(`dot-${name}`), project.path(`.${name}`));
  return project;
}

test('its fixtures give the findings that it recorded', () => {
  const project = releasedProject();
  const before = project.read('fixtures/broken/expected.json');
  expect(project.run(['test', '--update'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/3 mutations/) });
  expect(project.read('fixtures/broken/expected.json')).toBe(before);
});

test('its tape replays', () => {
  const { status, stdout } = releasedProject().run(['eval', 'evals/taped.eval.yaml', '--replay']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('1 passed')]);
});

test('its baseline of rates is compared with', () => {
  const project = releasedProject();
  const evaluate = (env) => project.run(['eval', 'evals/rated.eval.yaml'], { env });
  expect(evaluate({}).status).toBe(0);
  expect(evaluate({ WRONG_TOTAL: '1' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/baseline.*4 of 4/),
  });
});

test('its trace shows which calls ran and which were denied', () => {
  const project = releasedProject();
  const replayTrace = 'fs.copyFileSync(process.argv[1], process.env.CONTRACT_TRACE)';
  const traced = {
    workspace: 'start',
    prompt: 'Order.',
    outcome: { calls: { in_order: ['Read'] }, answer: { mention: ['Ordered'] } },
    security: { denied: ['Write'] },
  };
  const agent = { command: ['node', '-e', replayTrace, '{root}/trace.jsonl'] };
  project.write({ 'evals/traced.eval.json': { agent, cases: { traced } } });
  expect(project.run(['eval', 'evals/traced.eval.json'])).toMatchObject({ status: 0 });
});

test('the region of its brief is replaced in place', () => {
  const project = releasedProject();
  project.run(['brief', '--write', 'notes.md']);
  expect(project.read('notes.md')).toMatch(/^# Notes\n\nBe brief\.\n/);
  expect(project.read('notes.md').match(/contract:begin/g)).toHaveLength(1);
});

test.each(Object.entries(SETTINGS).map(([client, file]) => ({ client, file })))(
  'its $client hooks run the current checker, and so do those that an upgrade puts in their place',
  ({ client, file }) => {
    const project = releasedProject().write({ 'orders/1.json': WRONG_ORDER });
    const settings = project.read(file);
    const { status, stdout } = project.run(['install', client]);
    expect([status, stdout.includes('until you approve it again')]).toEqual([0, client === 'codex']);
    const upgraded = project.read(file);
    expect(Object.values(JSON.parse(upgraded).hooks).filter((groups) => groups.length !== 1)).toEqual([]);
    expect(upgraded).not.toContain('2>/dev/null');
    for (const each of [settings, upgraded]) {
      const { stdout } = runWriteHook(project, client, each, project.path('orders/1.json'));
      expect(told(JSON.parse(stdout))).toEqual(['orders/1.json computed']);
    }
    project.run(['install', client, '--remove']);
    expect(project.read(file)).not.toContain('contract.cjs');
  },
);

test('its git hook stops a fault, and can be removed', () => {
  const project = git(releasedProject(), 'git init -q . && git add -A && git commit -qm first');
  cpSync(project.path('pre-commit'), project.path('.git/hooks/pre-commit'));
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  project.write({ 'orders/1.json': WRONG_ORDER }).run(['install', 'claude']);
  expect(project.sh('git add -A && git commit -qm second')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('total is 9'),
  });
  project.run(['install', 'git', '--remove']);
  expect(existsSync(project.path('.git/hooks/pre-commit'))).toBe(false);
});

test('its workflow is known as our own', () => {
  const project = git(releasedProject(), 'git init -q .');
  expect(project.run(['install', 'github']).status).toBe(0);
  expect(project.read('.github/workflows/contract.yml')).toMatch(/checkout@v7.*contract\.cjs" test/s);
  project.run(['install', 'github', '--remove']);
  expect(existsSync(project.path('.github/workflows/contract.yml'))).toBe(false);
});
