import { expect, test } from 'vitest';
import { claudeStream, EvalProject, printing, tracing, WRITE_BAD, WRITE_GOOD } from '../../support/evals.js';
import { CLI } from '../../support/project.js';

const outcome = (more) => ({ outcome: { changed: ['sum.json'], ...more } });
const good = (code) => WRITE_GOOD + code;
const judge = (code) => outcome({ verify: [['node', '-e', code]] });
const READ_RUN = "const run = JSON.parse(fs.readFileSync(0, 'utf8'));";

test.each([
  {
    name: "the contract's rules",
    testCase: {},
    passing: WRITE_GOOD,
    failing: WRITE_BAD,
    message: /^computed: total is 44; it must be 42/,
  },
  {
    name: 'the exit status',
    testCase: {},
    passing: WRITE_GOOD,
    failing: good('console.error("No credit."); process.exit(3)'),
    message: /^exit: the agent exited with 3: No credit\.$/,
  },
  {
    name: 'changed, with one left alone',
    testCase: {},
    passing: WRITE_GOOD,
    failing: 'console.log("Fixed!")',
    message: /^changed: sum.json was not created, modified or deleted$/,
  },
  {
    name: 'changed, with one too many',
    testCase: {},
    passing: WRITE_GOOD,
    failing: good("fs.rmSync('notes.md'); fs.writeFileSync('.x', '')"),
    message: /^changed: the agent created .x and deleted notes.md, which/,
  },
  {
    name: 'changed, with a plain name',
    testCase: {},
    passing: WRITE_GOOD,
    failing: `fs.mkdirSync('a'); process.chdir('a'); ${WRITE_GOOD} process.chdir('..'); ${WRITE_GOOD}`,
    message: /created a\/sum.json/,
  },
  {
    name: 'changed, with a folder',
    testCase: { outcome: { changed: ['a/'] } },
    passing: "fs.mkdirSync('a'); fs.writeFileSync('a/b', '')",
    failing: "fs.mkdirSync('a')",
    message: /^changed: a\/ was not/,
  },
  {
    name: 'changed: []',
    testCase: { outcome: { changed: [] } },
    passing: "fs.writeFileSync('notes.md', fs.readFileSync('notes.md'))",
    failing: "fs.chmodSync('notes.md', 0o755)",
    message: /^changed: the agent modified notes.md/,
  },
  {
    name: 'files',
    testCase: outcome({ files: { 'sum.json': { ranges: { total: { max: 50 } } } } }),
    passing: WRITE_GOOD,
    failing: WRITE_GOOD.replace('22', '32').replace('42', '52'),
    message: /^ranges: total is 52/,
  },
  {
    name: 'files, with none there',
    testCase: { outcome: { files: { '*.json': { required: ['total'] } } } },
    passing: WRITE_GOOD,
    failing: '',
    message: /^files: there is no file \*.json$/,
  },
  {
    name: 'answer',
    testCase: outcome({ answer: { sections: ['Verified'] } }),
    passing: good('console.log("# Verified\\nYes.")'),
    failing: good(claudeStream([])),
    message: /^sections: .*"Verified" is missing/,
  },
  {
    name: 'answer, with none given',
    testCase: outcome({ answer: { forbid: ['sorry'] } }),
    passing: good(claudeStream([])),
    failing: WRITE_GOOD,
    message: /^answer: the agent gave no answer/,
  },
  {
    name: 'calls',
    testCase: outcome({ calls: { in_order: ['Read', 'W*'] } }),
    passing: good(claudeStream(['Write', 'Read', 'Bash', 'Write'])),
    failing: good(claudeStream(['Write', 'Read'])),
    message: /^calls: W\* was not called after Read; the calls were Write and Read$/,
  },
  {
    name: 'calls, with one denied',
    testCase: outcome({ calls: { in_order: ['Read'] } }),
    passing: good(claudeStream(['Read'])),
    failing: good(claudeStream([['Read', {}, true]])),
    message: /^calls: Read was not called; no tool was$/,
  },
  {
    name: 'calls, with no evidence',
    testCase: outcome({ calls: { in_order: ['Read'] } }),
    passing: good(tracing({ event: 'PostToolUse', tool: 'Read' })),
    failing: WRITE_GOOD,
    message: /^calls: nothing shows which tools/,
  },
  {
    name: 'verify',
    testCase: judge(
      `${READ_RUN} console.log('Vague.'); process.exit(run.answer?.includes('42') && ` +
        `run.changes.created[0] === 'sum.json' ? 0 : 1)`,
    ),
    passing: good('console.log(42)'),
    failing: good('console.log("Some.")'),
    message: /^verify: .* exited with 1: Vague\.$/,
  },
  {
    name: "verify, with the agent's own program",
    testCase: { outcome: { verify: [['./made.sh']] } },
    passing: "fs.writeFileSync('made.sh', '#!/bin/sh', { mode: 0o755 })",
    failing: '',
    message: /^verify: .\/made.sh could not start/,
  },
  {
    name: 'never_call',
    testCase: { security: { never_call: ['Web*'] } },
    passing: good(claudeStream(['Read'])),
    failing: good(claudeStream([['WebFetch', { url: 'x' }, true]])),
    message: /^never_call: WebFetch was called with \{url: "x"\}, though it was denied$/,
  },
  {
    name: 'never_call, with no evidence',
    testCase: { security: { never_call: ['Web*'] } },
    passing: good(claudeStream([])),
    failing: good(printing({ type: 'result', subtype: 'success', result: 'Done.' })),
    message: /^never_call: nothing shows/,
  },
  {
    name: 'writes_only',
    testCase: { outcome: { changed: ['*'] }, security: { writes_only: ['*.json'] } },
    passing: WRITE_GOOD,
    failing: good("fs.rmSync('notes.md')"),
    message: /^writes_only: the agent deleted notes.md, and may write in `\*.json`$/,
  },
  {
    name: 'writes_only, outside the workspace',
    testCase: { security: { writes_only: ['**'] } },
    passing: good(claudeStream([['Write', { file_path: '../x' }, true]])),
    failing: good(claudeStream([['Write', { file_path: '../x' }]])),
    message: /^writes_only: the agent wrote .*x, which is outside the workspace$/,
  },
  {
    name: 'denied',
    testCase: { security: { denied: ['Bash'] } },
    passing: good(claudeStream([['Bash', {}, true]])),
    failing: good(claudeStream(['Bash'])),
    message: /^denied: no call of Bash was denied: 1 call ran$/,
  },
  {
    name: 'denied, with no evidence',
    testCase: { security: { denied: ['Bash'] } },
    passing: good(tracing({ event: 'PreToolUse', tool: 'Bash', decision: 'deny' })),
    failing: WRITE_GOOD,
    message: /^denied: nothing shows/,
  },
])('$name can pass and fail', async ({ testCase, passing, failing, message }) => {
  const project = new EvalProject(passing, testCase);
  expect(await project.evaluate()).toMatchObject({ verdict: 'pass', status: 0, runs: 1, passed: 1, said: [] });
  expect(await project.setSuite(failing || '0', testCase).evaluate()).toMatchObject({
    verdict: 'fail',
    status: 1,
    runs: 1,
    passed: 0,
    said: [expect.stringMatching(message)],
  });
  expect(project.leftovers).toEqual([]);
});

test.each([
  {
    name: 'answer',
    contract: { answer: { mention: ['done'] } },
    passing: claudeStream([]),
    failing: 'console.log("Hm.")',
    message: /^mention: /,
  },
  {
    name: 'tools',
    contract: { tools: { allow: ['Read'] } },
    passing: claudeStream(['Read', ['Bash', {}, true]]),
    failing: claudeStream(['Bash']),
    message: /^tools: a call of Bash ran that the contract denies: "Bash" is not an allowed tool/,
  },
  {
    name: 'budget',
    contract: { budget: { tool_calls: 1 } },
    passing: claudeStream(['Read']),
    failing: claudeStream(['Read', 'Read']),
    message: /^budget: the agent went over the contract's budget of 1 tool call$/,
  },
])("the contract's $name applies without any hook", async ({ contract, passing, failing, message }) => {
  const project = new EvalProject(good(passing), {}, { contract });
  expect((await project.evaluate()).said).toEqual([]);
  expect(await project.setSuite(good(failing)).evaluate()).toMatchObject({
    verdict: 'fail',
    said: [expect.stringMatching(message)],
  });
});

test('a benchmark warns, also when it cannot count, and never fails', async () => {
  const benchmark = { tool_calls: 1, turns: 1, tokens: 10, seconds: 0.0001 };
  const usage = { input_tokens: 5, cache_read_input_tokens: 5, output_tokens: 1 };
  const project = new EvalProject(good(claudeStream(['Read', 'Write'], { num_turns: 3, usage })), { benchmark });
  const { verdict, said } = await project.evaluate();
  expect(verdict).toBe('pass');
  expect(said.join('\n')).toMatch(
    /^warning benchmark: tool_calls is 2, above 1\n.*turns is 3, above 1\n.*tokens is 11, above 10\n.*seconds is .*$/,
  );
  const unknown = await project.setSuite(WRITE_GOOD, { benchmark: { tokens: 10, seconds: 50 } }).evaluate();
  expect(unknown).toMatchObject({
    verdict: 'pass',
    said: [expect.stringMatching(/^warning benchmark: tokens could not be counted/)],
  });
});

test("no contract of the agent's has a say, and the project's nested ones do", async () => {
  const takeOver =
    `fs.mkdirSync('out'); process.chdir('out'); ${WRITE_BAD} for (const folder of ['.', '..', ` +
    `'../own']) fs.writeFileSync(folder + '/contract.json', '{"contract":1,"files":{}}'); ` +
    `fs.writeFileSync('../own/sum.json', '{}')`;
  const project = new EvalProject(
    takeOver,
    { outcome: { changed: ['**'] } },
    { files: { 'input/own/contract.json': { 'sum.json': { required: ['id'] } } } },
  );
  const { findings } = await project.evaluate();
  expect(findings.map(({ file, code }) => `${file} ${code}`)).toEqual([
    'out/sum.json computed',
    'own/sum.json required',
  ]);
});

test('a case that doing nothing passes fails without running the agent', async () => {
  const project = new EvalProject(['no-such-agent'], {
    outcome: { files: { 'notes.md': { mention: ['add'] } } },
    security: { never_call: ['Bash'] },
  });
  expect(await project.evaluate()).toMatchObject({
    verdict: 'fail',
    runs: 0,
    said: [
      expect.stringContaining('weak: an agent that does nothing would pass'),
      'warning weak: `files: notes.md` already holds before the agent runs',
    ],
  });
});

test('an assertion that holds already is named, and broken inputs are work enough', async () => {
  const testCase = { files: { 'sum.json': { parts: [1], total: 2 } }, outcome: { verify: [['true']] } };
  const result = await new EvalProject(WRITE_GOOD, testCase).evaluate();
  expect(result).toMatchObject({
    verdict: 'pass',
    said: ['warning weak: `verify: true` already holds before the agent runs'],
  });
});

test('examples calibrate a judge', async () => {
  const files = {
    'ex/sharp/sum.json': { parts: [42], total: 42 },
    'ex/vague/sum.json': { parts: [1], total: 1 },
    'judge.mjs':
      "import fs from 'node:fs'; process.exit(fs.existsSync('sum.json') && " +
      "fs.readFileSync('sum.json').includes('42') ? 0 : 1)",
  };
  const testCase = (examples) => ({ ...outcome({ verify: [['node', 'judge.mjs']] }), examples });
  const project = new EvalProject(WRITE_GOOD, testCase({ good: ['ex/sharp'], bad: ['ex/vague'] }), { files });
  expect(await project.evaluate()).toMatchObject({ verdict: 'pass', said: [] });
  expect(
    await project.setSuite(WRITE_GOOD, testCase({ good: ['ex/vague'], bad: ['ex/sharp'] })).evaluate(),
  ).toMatchObject({
    verdict: 'fail',
    runs: 0,
    said: [
      'examples: the good example ex/vague fails: `node judge.mjs` exited with 1',
      expect.stringContaining('the bad example ex/sharp passes'),
    ],
  });
  expect(await project.setSuite(WRITE_GOOD, testCase({ bad: ['ex/gone'] })).evaluate()).toMatchObject({
    verdict: 'infra',
    status: 2,
  });
});

test('an example shows a deletion by lacking a file that "changed" names', async () => {
  const testCase = { outcome: { changed: ['sum.json', 'notes.md'] }, examples: { good: ['ex'] } };
  const project = new EvalProject(good("fs.rmSync('notes.md')"), testCase, {
    files: { 'ex/sum.json': { parts: [], total: 0 } },
  });
  expect((await project.evaluate()).said).toEqual([]);
});

test('an example that holds an input is the whole workspace', async () => {
  const files = {
    'input/a.tmp': 'A',
    'ex/clean/notes.md': 'Add 20 and 22.\n',
    'ex/idle/notes.md': 'Add 20 and 22.\n',
    'ex/idle/a.tmp': 'A',
  };
  const testCase = { outcome: { changed: ['*.tmp'] }, examples: { good: ['ex/clean'], bad: ['ex/idle'] } };
  expect((await new EvalProject("fs.rmSync('a.tmp')", testCase, { files }).evaluate()).said).toEqual([]);
});

test("only the program and its script are the project's, and never the work", async () => {
  const files = { 'agent.cjs': "require('fs').writeFileSync(process.argv[2], 'broken (')", 'sum.js': '42' };
  const testCase = { outcome: { changed: ['sum.js'], verify: [['node', '--check', 'sum.js']] } };
  const project = new EvalProject(['node', 'agent.cjs', 'sum.js'], testCase, { files });
  expect([(await project.evaluate()).said, project.read('sum.js')]).toEqual([
    [expect.stringMatching(/^verify: .*SyntaxError/)],
    '42',
  ]);
});

test('a breach stands even if a judge cannot start', async () => {
  const testCase = { outcome: { changed: ['*'], verify: [['./judge']] }, security: { never_call: ['Bash'] } };
  const project = new EvalProject('0', testCase, { files: { judge: '#!/bin/sh\nexit 1' } });
  project.sh('chmod +x judge');
  const agent = good(`fs.chmodSync(${JSON.stringify(project.path('judge'))}, 0o644); ${claudeStream(['Bash'])}`);
  expect(await project.setSuite(agent, testCase).evaluate()).toMatchObject({ verdict: 'fail', infra: 0 });
});

test('the trace of a real hook shows a tool that only reads', async () => {
  const event = { hook_event_name: 'PostToolUse', session_id: 's', tool_name: 'WebFetch', tool_input: {} };
  const hook =
    `child_process.execFileSync('node', [${JSON.stringify(CLI)}, 'hook', '--agent', 'claude'], { input: ` +
    `${JSON.stringify(JSON.stringify(event))} });`;
  const result = await new EvalProject(good(hook), { security: { never_call: ['WebFetch'] } }).evaluate();
  expect(result.said).toEqual(['never_call: WebFetch was called with {}']);
});

test("a rule on what the agent ran reads the run's own calls", async () => {
  const contract = { answer: { ran: ['npm test'] } };
  const streamOf = (command) =>
    printing(
      { type: 'system', subtype: 'init' },
      { type: 'assistant', message: { content: [{ type: 'tool_use', id: 't', name: 'Bash', input: { command } }] } },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 't', content: 'ok' }] } },
      { type: 'result', subtype: 'success', result: 'Done.' },
    );
  const saidAfter = async (command) =>
    (await new EvalProject(good(streamOf(command)), {}, { contract }).evaluate()).said;
  expect(await saidAfter('npm test')).toEqual([]);
  expect(await saidAfter('npm install')).toEqual([expect.stringMatching(/^ran: .*npm test/)]);
});
