import { expect, test } from 'vitest';
import { EvalProject, WRITE_GOOD } from '../../support/evals.js';
import { Project, REPOSITORY } from '../../support/project.js';

test.each([
  { testCase: { outcom: {} }, message: 'unknown key "outcom"; did you mean "outcome"?' },
  { testCase: { outcome: { chnaged: [] } }, message: 'did you mean "changed"?' },
  { testCase: { outcome: { calls: { in_any_order: ['Read'] } } }, message: 'unknown key "in_any_order"' },
  { testCase: { outcome: { calls: { in_order: [] } } }, message: '"in_order" is empty' },
  { testCase: { outcome: { files: { 'a.json': { requierd: ['a'] } } } }, message: 'did you mean "required"?' },
  { testCase: { outcome: { files: {} } }, message: '"files" is empty' },
  { testCase: { outcome: { answer: { section: ['A'] } } }, message: 'did you mean "sections"?' },
  { testCase: { outcome: { verify: ['node check.mjs'] } }, message: 'there is no shell' },
  { testCase: { security: { never_calls: ['A'] } }, message: 'did you mean "never_call"?' },
  { testCase: { security: {} }, message: '"security" is empty' },
  { testCase: { benchmark: { dollars: 1 } }, message: 'unknown key "dollars"' },
  { testCase: { examples: { ugly: ['a'] } }, message: 'unknown key "ugly"' },
  { testCase: { trials: { runs: 5, pass: 4 } }, message: 'a band of 4 of 5 needs its "why"' },
  { testCase: { trials: { runs: 5, pass: 6 } }, message: '6 of 5 trials can never pass' },
  { testCase: { trials: { runs: 5, pass: 0, why: 'Hard.' } }, message: '"pass" must be from 1 to 9999' },
  { testCase: { prompt: undefined }, message: '"sum" needs "prompt"' },
  { testCase: { prompts: ['A'] }, message: 'not both' },
  { testCase: { timeout: 0 }, message: 'a number above zero' },
  { testCase: { workspace: '../elsewhere' }, message: 'leads out of the root' },
  { testCase: { files: { '../a': 'A' } }, message: 'leads out of the root' },
  { testCase: { script: [{ tool: 'Read', repeat: true }, { text: 'A' }] }, message: 'only the last step can repeat' },
  { testCase: { trials: { runs: 5, pass: '95%' } }, message: 'a band of 95% needs its "why"' },
  { testCase: { trials: { runs: 5, pass: '101%' } }, message: 'at most 100%' },
  { testCase: { outcome: { rubric: 'It is good.' } }, message: 'needs the suite\'s "judge"' },
  { testCase: { outcome: { model_calls: {} } }, message: 'checks nothing' },
  { testCase: { prompt: { prompt: 'Read {fiel}', vars: { file: 'a' } } }, message: 'did you mean "file"?' },
  { testCase: { examples: { good: [{ anwser: 'A' }] } }, message: 'did you mean "answer"?' },
  { testCase: { quarantined: true }, message: 'the reason why' },
  { testCase: { script: [{ tool: 'Read', args: {} }, { text: 'A' }] }, message: 'unknown key "args"' },
])('$testCase is refused', ({ testCase, message }) => {
  const { status, stderr } = new EvalProject(WRITE_GOOD, testCase).run(['eval']);
  expect(stderr).toMatch(/^evals\/a\.eval\.json:\d+:\d+: error: /);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  { args: [], files: { 'evals/a.eval.json': { agent: { command: ['a'] }, cases: {} } }, message: '"cases" is empty' },
  {
    args: [],
    files: { 'evals/a.eval.json': { cases: { a: { prompt: 'A' } }, volatile: ['('] } },
    message: /needs "agent".*not a valid regex.*has 2 mistakes/s,
  },
  { args: [], files: { 'evals/a.eval.yaml': '' }, message: 'would share their tapes and baseline' },
  { args: [], files: { 'evals/a.baseline.json': '{' }, message: 'the baseline evals/a.baseline.json is damaged' },
  { args: [], files: { 'evals/a.baseline.json': { version: 2 } }, message: 'is in format 2' },
  { args: ['input'], files: {}, message: 'there is no *.eval.yaml or *.eval.json in input' },
  { args: ['gone.eval.yaml'], files: {}, message: 'gone.eval.yaml does not exist' },
  { args: ['--case', 'sun'], files: {}, message: 'there is no case "sun"; did you mean "sum"?' },
  { args: ['--runs', '0'], files: {}, message: 'a whole number from 1' },
  { args: ['--replay', '--record'], files: {}, message: 'cannot be used with' },
  { args: ['--replay', '--promote'], files: {}, message: 'cannot be used with' },
  { args: ['--out', 'contract.json'], files: {}, message: 'contract.json cannot be written' },
])('eval $args with $files cannot run', ({ args, files, message }) => {
  const { status, stderr } = new EvalProject(WRITE_GOOD).write(files).run(['eval', ...args]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(typeof message === 'string' ? message.replace(/[*?]/g, '\\$&') : message),
  ]);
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
