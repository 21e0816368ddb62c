// Many inputs, refusals, and what a suite can say of all its cases.
import { expect, test } from 'vitest';
import { EvalProject, WRITE_BAD, WRITE_GOOD } from '../../support/evals.js';

const many = (prompts, more) => ({ prompt: undefined, prompts, ...more });
const missing = (code) => `if (${code}) { ${WRITE_BAD} } else { ${WRITE_GOOD} }`;

test.each([
  { pass: '95%', prompts: 20, runs: 1, needed: 19 },
  { pass: '95%', prompts: 30, runs: 3, needed: 86 },
  { pass: '7%', prompts: 100, runs: 1, needed: 7 },
  { pass: '99.9%', prompts: 1, runs: 2, needed: 2 },
])('$pass of $prompts prompts, run $runs times, is $needed', async ({ pass, prompts, runs, needed }) => {
  const testCase = many(
    Array.from({ length: prompts }, (_, index) => `${index}`),
    { trials: { runs, pass, why: 'Noise.' }, outcome: {} },
  );
  // The case is weak, so no trial runs.
  expect((await new EvalProject('0', testCase).evaluate()).band).toMatchObject({ runs: prompts * runs, pass: needed });
});

test.each([
  {
    runs: 3,
    said: [expect.stringMatching(/^baseline: prompt 1 \("b"\) passed 3 of 3 in the baseline, and now passes 0 of 3$/)],
  },
  { runs: 2, said: [] },
])(
  'a prompt that passed $runs times breaks, while another is mended and they change places',
  async ({ runs, said }) => {
    const trials = { runs, pass: '50%', why: 'One is known to fail.' };
    const project = new EvalProject(missing("process.argv[1] === 'a'"), many(['a', 'b'], { trials }));
    await project.evaluate(['--promote', '--jobs', '2']);
    const result = await project
      .setSuite(missing("process.argv[1] === 'b'"), many(['b', 'a'], { trials }))
      .evaluate(['--jobs', '2']);
    expect(result.said.filter((text) => text.startsWith('baseline'))).toEqual(said);
  },
);

test('vars reach the prompt, the assertions on files and verify, and other braces stay', async () => {
  const outcome = {
    files: { 'said.json': { assert: "said == $prompt && said == 'Add {x} to ' + $vars.name && $vars.n == 1" } },
    verify: [['node', '-e', "process.exit(JSON.parse(fs.readFileSync(0)).vars.n - fs.existsSync('said.json'))"]],
  };
  const prompts = [1, 2].map((n) => ({ prompt: 'Add {x} to {name}', vars: { name: '{n}', n } }));
  const result = await new EvalProject(
    "fs.writeFileSync('said.json', JSON.stringify({ said: process.argv[1] }))",
    many(prompts, { outcome }),
  ).evaluate();
  expect(result.prompts).toMatchObject([
    { vars: { n: 1 }, passed: 1 },
    { vars: { n: 2 }, passed: 0 },
  ]);
});

test.each([
  { name: 'an expected refusal', agent: 'process.exit(3)', outcome: { exit: 3 }, said: [] },
  { name: 'no refusal', agent: '0', outcome: { exit: 3 }, said: ['exit: the agent exited with 0, and not with 3'] },
  {
    name: 'another status',
    agent: 'process.exit(1)',
    outcome: { exit: 3 },
    said: ['exit: the agent exited with 1, and not with 3'],
  },
  {
    name: 'a live model',
    agent: '0',
    outcome: { model_calls: { min: 1 } },
    said: [expect.stringContaining('cannot be counted')],
  },
  {
    name: 'calls that nothing shows',
    agent: "console.log('1')",
    outcome: { answer: { assert: 'length($calls) == 0' } },
    said: [expect.stringMatching(/^answer: nothing shows which tools/)],
  },
  {
    name: 'litter',
    agent: `${WRITE_GOOD} fs.mkdirSync('a/__pycache__', { recursive: true }); fs.writeFileSync('a/__pycache__/b', '')`,
    outcome: { changed: ['sum.json'], ignore: ['__pycache__'] },
    said: [],
  },
  {
    name: 'litter alone',
    agent: "fs.writeFileSync('a.pyc', '')",
    outcome: { changed: ['*'], ignore: ['*.pyc'] },
    said: ['changed: * was not created, modified or deleted'],
  },
])('an empty prompt, and $name', async ({ agent, outcome, said }) => {
  expect((await new EvalProject(agent, { prompt: '', outcome }).evaluate()).said).toEqual(said);
});

test('an unlisted change points to ignore, and writes_only still sees an ignored one', async () => {
  const agent = `${WRITE_GOOD} fs.writeFileSync('a.pyc', '')`;
  expect(new EvalProject(agent).run(['eval']).stdout).toContain('"outcome.ignore"');
  const testCase = { outcome: { changed: ['sum.json'], ignore: ['*.pyc'] }, security: { writes_only: ['sum.json'] } };
  expect((await new EvalProject(agent, testCase).evaluate()).said).toEqual([
    expect.stringMatching(/^writes_only: the agent created a\.pyc/),
  ]);
});

test('setup runs in each workspace, makes no change, and is infra if it fails', async () => {
  const setup = [['node', '-e', "fs.writeFileSync('where', process.cwd())"]];
  const project = new EvalProject(
    `if (fs.readFileSync('where', 'utf8') === process.cwd()) ${WRITE_GOOD}`,
    {
      setup,
      trials: { runs: 2 },
      examples: { good: ['good'] },
    },
    { files: { 'good/notes.md': 'Add 20 and 22.\n', 'good/sum.json': { parts: [1], total: 1 } } },
  );
  expect(await project.evaluate()).toMatchObject({ said: [], passed: 2 });
  expect(await project.setSuite('0', { setup: [['node', '-e', "throw 'No disk'"]] }).evaluate()).toMatchObject({
    verdict: 'infra',
    said: [expect.stringMatching(/the setup .* exited with 1.*No disk/)],
  });
});

function suiteOf(suite) {
  return new EvalProject('0').write({
    'evals/a.eval.json': {
      defaults: { workspace: 'input', prompt: 'Add.', outcome: { changed: ['sum.json'] } },
      ...suite,
    },
  });
}
const agent = (code) => ({ command: ['node', '-e', code, '{prompt}'] });

test('a case adds to the outcome of its defaults, and replaces their prompt', async () => {
  const cases = { a: { prompts: ['One.', 'Two.'], outcome: { answer: { mention: ['done'] } } } };
  const { runs, findings } = await suiteOf({ agent: agent("console.log('No.')"), cases }).evaluate();
  expect([runs, [...new Set(findings.map(({ code }) => code))]]).toEqual([2, ['mention', 'changed']]);
});

test('a mistake in the defaults is told once, where it stands', () => {
  const text =
    'agent: { command: [x] }\ndefaults:\n  prompt: A\n  outcome: { chnaged: [] }\ncases:\n  a: { outcome: { exit: 1 } }\n  b: {}\n';
  const { stderr } = new EvalProject('0').write({ 'b.eval.yaml': text }).run(['eval', 'b.eval.yaml']);
  expect(stderr.match(/^b\.eval\.yaml:\d+/gm)).toEqual(['b.eval.yaml:4']);
});

test('tags pick cases, and a quarantined one fails neither the run nor its JUnit', () => {
  const cases = {
    good: { tags: ['quick'] },
    wobbly: { tags: ['slow'], prompt: 'Guess.', quarantined: 'The model wobbles.' },
  };
  const project = suiteOf({ agent: agent(missing("process.argv[1] === 'Guess.'")), cases });
  expect(project.run(['eval', '--promote'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/wobbles.*✓ 2 cases: 1 passed, 1 quarantined/s),
  });
  expect(Object.keys(JSON.parse(project.read('evals/a.baseline.json')).cases)).toEqual(['good']);
  expect(project.run(['eval', '--tag', 'slow', '--format', 'junit']).stdout).toMatch(
    /tests="1" failures="0".*<skipped /s,
  );
  expect(project.run(['eval', '--tag', 'quik'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "quick"?'),
  });
  expect(project.run(['eval', '--tag', 'slow', '--case', 'good']).status).toBe(2);
});

test('agents are compared in a table, and keep their own results', () => {
  const project = suiteOf({ agents: { steady: agent(WRITE_GOOD), wobbly: agent(WRITE_BAD) }, cases: { sum: {} } });
  expect(project.run(['eval', '--out', 'results']).stdout).toContain(
    '\nevals/a.eval.json   steady     wobbly\nsum                 ✓ 1 of 1   ✗ 0 of 1\n',
  );
  expect(project.sh('ls results/a').stdout).toMatch(/^sum-steady.*\nsum-wobbly.*\n$/);
});
