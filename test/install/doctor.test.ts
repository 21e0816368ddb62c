import { expect, test } from 'vitest';
import { Agent, committed, sum } from '../support/hooks.js';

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
  ['claude', 'rm -r .contract', '.contract/ is missing'],
  ['claude', 'echo >> .contract/yaml.cjs', 'is stale'],
  ['claude', 'echo "{" > .contract/hook.cjs', 'brought no feedback at SessionStart'],
  ['claude', 'echo .contract > .gitignore', 'git ignores'],
  ['claude', `sed -i 's/"Stop"/"Stopp"/' .claude/settings.json`, 'no hook for Stop'],
  ['claude', `sed -i 's/"\\.\\*"/"Write"/' .claude/settings.json`, 'leaves out Edit and Bash'],
  ['gemini', 'sed -i s/15000/15/ .gemini/settings.json', 'the timeout of AfterTool is 15,'],
  ['claude', `echo '{"disableAllHooks": true}' > .claude/settings.local.json`, 'turn all hooks off'],
  ['gemini', 'echo "}" >> .gemini/settings.json', '.gemini/settings.json:'],
  ['codex', 'rm -r .codex', 'nothing is installed'],
  ['codex', 'rm out/a/memo.md', 'out/*/memo.md matches nothing'],
  ['codex', 'sed -i s/computed/computd/ contract.json', 'unknown key "computd"'],
  ['git', 'chmod -x .git/hooks/pre-commit', 'not executable'],
  ['git', 'echo > .contract/contract.cjs', 'did not report a planted fault'],
  ['github', 'rm -r .contract', 'which is missing'],
])('%s, after %s', (target, damage, complaint) => {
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
