import { expect, test } from 'vitest';
import { Agent, committed, sum } from '../../support/hooks.js';

function installed(...targets) {
  const project = committed();
  for (const target of targets) expect(project.run(['install', target]).status).toBe(0);
  return project;
}

test('passes on everything freshly installed, and leaves no trace of its trials', () => {
  const project = installed('claude', 'codex', 'gemini', 'git', 'github');
  const before = project.sh('git status --short').stdout;
  project.run(['doctor']);
  const { status, stdout } = project.run(['doctor'], { cwd: 'out' });
  expect([status, stdout.match(/planted fault/g).length, stdout.match(/has not called/g).length]).toEqual([0, 4, 3]);
  expect(project.sh('git status --short').stdout).toBe(before);
});

test.each([
  { target: 'claude', damage: 'rm -r .contract', complaint: '.contract/ is missing' },
  { target: 'claude', damage: 'echo >> .contract/yaml.cjs', complaint: 'is stale' },
  { target: 'claude', damage: 'echo "{" > .contract/hook.cjs', complaint: 'brought no feedback at SessionStart' },
  { target: 'claude', damage: 'echo .contract > .gitignore', complaint: 'git ignores' },
  { target: 'claude', damage: `sed -i 's/"Stop"/"Stopp"/' .claude/settings.json`, complaint: 'no hook for Stop' },
  {
    target: 'claude',
    damage: `sed -i 's/"\\.\\*"/"Write"/' .claude/settings.json`,
    complaint: 'leaves out Edit and Bash',
  },
  {
    target: 'gemini',
    damage: 'sed -i s/15000/15/ .gemini/settings.json',
    complaint: 'the timeout of AfterTool is 15,',
  },
  {
    target: 'claude',
    damage: `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
    complaint: 'turn all hooks off',
  },
  { target: 'gemini', damage: 'echo "}" >> .gemini/settings.json', complaint: '.gemini/settings.json:' },
  { target: 'codex', damage: 'rm -r .codex', complaint: 'nothing is installed' },
  { target: 'codex', damage: 'rm out/a/memo.md', complaint: 'out/*/memo.md matches nothing' },
  { target: 'codex', damage: 'sed -i s/computed/computd/ contract.json', complaint: 'unknown key "computd"' },
  { target: 'git', damage: 'chmod -x .git/hooks/pre-commit', complaint: 'not executable' },
  { target: 'git', damage: 'echo > .contract/contract.cjs', complaint: 'did not report a planted fault' },
  { target: 'github', damage: 'rm -r .contract', complaint: 'which is missing' },
])('$target, after $damage', ({ target, damage, complaint }) => {
  const project = installed(target);
  project.sh(damage);
  expect(project.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining(complaint) });
});

test('tells of a failure once, and of the last real call', () => {
  const project = installed('claude');
  const contract = project.read('contract.json');
  new Agent(project.write({ 'contract.json': '{' })).write('out/a/sum.json', sum(42));
  new Agent(project.write({ 'contract.json': contract })).begin();
  expect(project.run(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/last called the hook at 2.*failed open 1 time.*cut off/s),
  });
  expect(project.run(['doctor']).status).toBe(0);
});

test('tells of a failure under a nested contract, by its path', () => {
  const project = installed('claude');
  new Agent(project.write({ 'p/contract.json': '{' })).write('p/a.json', {});
  expect(project.sh('rm -r p') && project.run(['doctor']).stdout).toContain('(p/contract.json:1:');
});

test('accepts a hook that is wired by hand, once it has been called', () => {
  const project = committed();
  project.run(['hook'], { input: JSON.stringify({ tool_input: { file_path: 'out/a/sum.json' } }) });
  expect(project.run(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining('called the hook at') });
});
