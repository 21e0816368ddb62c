import { expect, test } from 'vitest';
import { EvalProject, WRITE_GOOD } from '../support/evals.js';
import { Project, REPOSITORY } from '../support/project.js';

// biome-ignore format: one case a line
test.each([
  [{ outcom: {} }, 'unknown key "outcom"; did you mean "outcome"?'],
  [{ outcome: { chnaged: [] } }, 'did you mean "changed"?'],
  [{ outcome: { calls: { in_any_order: ['Read'] } } }, 'unknown key "in_any_order"'],
  [{ outcome: { calls: { in_order: [] } } }, '"in_order" is empty'],
  [{ outcome: { files: { 'a.json': { requierd: ['a'] } } } }, 'did you mean "required"?'],
  [{ outcome: { files: {} } }, '"files" is empty'],
  [{ outcome: { answer: { section: ['A'] } } }, 'did you mean "sections"?'],
  [{ outcome: { verify: ['node check.mjs'] } }, 'there is no shell'],
  [{ security: { never_calls: ['A'] } }, 'did you mean "never_call"?'],
  [{ security: {} }, '"security" is empty'],
  [{ benchmark: { dollars: 1 } }, 'unknown key "dollars"'],
  [{ examples: { ugly: ['a'] } }, 'unknown key "ugly"'],
  [{ trials: { runs: 5, pass: 4 } }, 'a band of 4 of 5 needs its "why"'],
  [{ trials: { runs: 5, pass: 6 } }, '6 of 5 trials can never pass'],
  [{ trials: { runs: 5, pass: 0, why: 'Hard.' } }, '"pass" must be from 1 to 9999'],
  [{ prompt: undefined }, '"sum" needs "prompt"'],
  [{ prompts: ['A'] }, 'not both'],
  [{ timeout: 0 }, 'a number above zero'],
  [{ workspace: '../elsewhere' }, 'leads out of the root'],
  [{ files: { '../a': 'A' } }, 'leads out of the root'],
  [{ script: [{ tool: 'Read' }] }, 'a script ends with the final message'],
  [{ script: [{ tool: 'Read', args: {} }, { text: 'A' }] }, 'unknown key "args"'],
])('%j is refused', (testCase, message) => {
  const { status, stderr } = new EvalProject(WRITE_GOOD, testCase).run(['eval']);
  expect(stderr).toMatch(/^evals\/a\.eval\.json:\d+:\d+: error: /);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

// biome-ignore format: one case a line
test.each([
  [[], { 'evals/a.eval.json': { agent: { command: ['a'] }, cases: {} } }, '"cases" is empty'],
  [[], { 'evals/a.eval.json': { cases: { a: { prompt: 'A' } }, volatile: ['('] } }, /needs "agent".*not a valid regex.*has 2 mistakes/s],
  [[], { 'evals/a.eval.yaml': '' }, 'would share their tapes and baseline'],
  [[], { 'evals/a.baseline.json': '{' }, 'the baseline evals/a.baseline.json is damaged'],
  [[], { 'evals/a.baseline.json': { version: 2 } }, 'is in format 2'],
  [['input'], {}, 'there is no *.eval.yaml or *.eval.json in input'],
  [['gone.eval.yaml'], {}, 'gone.eval.yaml does not exist'],
  [['--case', 'sun'], {}, 'there is no case "sun"; did you mean "sum"?'],
  [['--runs', '0'], {}, 'a whole number from 1'],
  [['--replay', '--record'], {}, 'cannot be used with'],
  [['--replay', '--promote'], {}, 'cannot be used with'],
  [['--out', 'contract.json'], {}, 'contract.json cannot be written'],
])('eval %j with %j cannot run', (args, files, message) => {
  const { status, stderr } = new EvalProject(WRITE_GOOD).write(files).run(['eval', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(typeof message === 'string' ? message.replace(/[*?]/g, '\\$&') : message)]);
});

test('suites are found from a subfolder, and --case picks among them', async () => {
  const project = new EvalProject(WRITE_GOOD);
  const other = { agent: { command: ['true'] }, cases: { idle: { prompt: 'Rest.', outcome: { changed: [] } } } };
  project.write({ 'evals/more/b.eval.json': other });
  const names = async (args) =>
    (await project.evaluate(args, { cwd: 'input' })).cases.map(
      ({ suite, name, verdict }) => `${suite} ${name} ${verdict}`,
    );
  expect(await names(['--jobs', '2'])).toEqual([
    '../evals/a.eval.json sum pass',
    '../evals/more/b.eval.json idle pass',
  ]);
  expect(await names(['--case', 'idle'])).toEqual(['../evals/more/b.eval.json idle pass']);
});

test('the example suite passes offline', () => {
  const { status, stdout } = new Project().run(['eval'], { cwd: REPOSITORY });
  expect([status, stdout]).toEqual([0, expect.stringContaining('✓ 2 cases: 2 passed')]);
});

test('the copy that hooks run holds nothing of eval', () => {
  const project = new EvalProject(WRITE_GOOD);
  project.run(['install', 'claude']);
  expect(project.sh('grep -rl "never_call\\|ANTHROPIC" .contract').stdout).toBe('');
  const { status, stderr } = project.exec(process.execPath, ['.contract/contract.cjs', 'eval']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('run it from the contract-check package')]);
});
