import { existsSync } from 'node:fs';
import * as library from 'contract-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Agent, memo, SUMS, sum, sumsProject, told } from '../support/hooks.js';

const { ContractError, formatForAgent, loadContract } = library;
const codes = ({ findings }) => findings.map(({ code }) => code);

async function loaded(files, settings) {
  const project = sumsProject(files, settings);
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(project.root);
  onTestFinished(() => cwd.mockRestore());
  return { project, contract: await loadContract('contract.json') };
}

test('exports nothing but what is documented', () => {
  expect(Object.keys(library).sort()).toEqual(['ContractError', 'formatForAgent', 'loadContract']);
});

describe('loadContract', () => {
  test('rejects with every mistake', async () => {
    const error = await loadContract({ contract: 1, files: { a: { requierd: [], assert: '1 +' } } }).catch((e) => e);
    expect(error).toBeInstanceOf(ContractError);
    expect(error.mistakes.map(({ message }) => message)).toEqual([
      expect.stringContaining('did you mean "required"'),
      expect.any(String),
    ]);
  });

  test('rejects a file that is not there', async () => {
    await expect(loadContract()).rejects.toThrow('takes the path of a contract');
    expect(() => formatForAgent(Promise.resolve())).toThrow('needs an await');
    await expect(loadContract('no-such-contract.yaml')).rejects.toThrow('no-such-contract.yaml');
  });

  test('takes an object, a root and regexes', async () => {
    const { root } = sumsProject({ 'a.json': { id: 'T1' }, 'b.json': { id: 'x' } });
    const contract = await loadContract({ '?.json': { patterns: { id: /^t\d$/i } } }, { root });
    expect((await contract.check()).findings).toMatchObject([{ file: 'b.json', code: 'patterns' }]);
  });
});

describe('check', () => {
  test('gives what the command prints', async () => {
    const { project, contract } = await loaded({ 'out/a/sum.json': sum(7, { draft: true }) });
    expect(await contract.check(['out'])).toEqual(JSON.parse(project.run(['check', 'out', '--format', 'json']).stdout));
  });

  test('looks at the disk anew', async () => {
    const { project, contract } = await loaded({ 'out/a/sum.json': sum(7) });
    expect(codes(await contract.check([], { stage: 'write' }))).toEqual(['computed']);
    project.write({ 'out/a/sum.json': sum(42) });
    expect(codes(await contract.check([], { stage: 'write' }))).toEqual([]);
  });

  test.each([
    { paths: ['gone'], options: {}, cause: 'gone' },
    { paths: [], options: {}, cause: 'no rule applied' },
    { paths: [], options: { today: 'soon' }, cause: 'YYYY-MM-DD' },
    { paths: [], options: { stage: 'late' }, cause: 'stage' },
    { paths: 'out', options: {}, cause: 'a list' },
    { paths: [], options: { files: { 'a.json': {} } }, cause: 'the content of a.json must be text' },
  ])('rejects $paths with $options', async ({ paths, options, cause }) => {
    await expect((await loaded()).contract.check(paths, options)).rejects.toThrow(cause);
  });
});

test('checkText writes nothing, and takes siblings from the disk or an option', async () => {
  const { project, contract } = await loaded({ 'out/a/sum.json': sum(42) });
  const files = { 'out/a/sum.json': JSON.stringify(sum(43)) };
  expect(codes(contract.checkText('out/a/memo.md', memo(42)))).toEqual([]);
  expect(codes(contract.checkText('out/a/memo.md', memo(42), { files }))).toEqual(['computed']);
  expect(existsSync(project.path('out/a/memo.md'))).toBe(false);
});

describe.each(['checkText', 'fixText'])('%s on a path that no entry matches', (method) => {
  const [path, text] = ['out/a/smu.json', JSON.stringify(sum(7))];

  test.each([
    { name: 'in a folder that has rules', path, cause: 'no entry of the contract matches out/a/smu.json' },
    { name: 'anywhere else', path: 'other.json', cause: /no entry|no rule applied/ },
  ])('throws $name', async ({ path, cause }) => {
    const { contract } = await loaded();
    expect(() => contract[method](path, text)).toThrow(cause);
  });

  test('passes with allowEmpty', async () => {
    const report = { findings: [], summary: { files: 0, errors: 0 } };
    const result = (await loaded()).contract[method]('other.json', text, { allowEmpty: true });
    expect(result).toMatchObject(method === 'fixText' ? { text, report } : report);
  });
});

test('formatForAgent says what to fix, or nothing', async () => {
  const { contract } = await loaded();
  const feedback = (total) => formatForAgent(contract.checkText('out/a/sum.json', JSON.stringify(sum(total))));
  expect(feedback(7)).toMatch(
    /^The contract finds 1 error\. Fix the errors:\n- out\/a\/sum\.json:1: error: total is 7/,
  );
  expect(feedback(42)).toBe('');
});

describe('repair', () => {
  const producing = (...totals) => vi.fn(async () => JSON.stringify(sum(totals.shift())));

  test('feeds the findings back until the text holds', async () => {
    const produce = producing(7, 42);
    expect(await (await loaded()).contract.repair('out/a/sum.json', produce)).toMatchObject({ ok: true, attempts: 2 });
    expect(produce.mock.calls).toEqual([[undefined], [expect.stringContaining('it must be 42')]]);
  });

  test('reports exhaustion as failure', async () => {
    const result = await (await loaded()).contract.repair('out/a/sum.json', producing(7, 8, 42), { attempts: 2 });
    expect(result).toMatchObject({ ok: false, attempts: 2, text: expect.stringContaining('8') });
  });

  test.each([
    { path: 'out/a/smu.json', options: {}, cause: 'no entry' },
    { path: 'out/a/sum.json', options: { attempts: 0 }, cause: 'attempts' },
  ])('spends no call on $path with $options', async ({ path, options, cause }) => {
    const produce = producing(42);
    await expect((await loaded()).contract.repair(path, produce, options)).rejects.toThrow(cause);
    expect(produce).not.toHaveBeenCalled();
  });
});

describe('guard', () => {
  const writes = (name, args) => (name === 'save' ? [args.to] : undefined);

  test('each has a budget of its own', async () => {
    const { contract } = await loaded({}, { budget: { tool_calls: 1 } });
    const [first, second] = [contract.guard(), contract.guard()];
    expect([first, first, second].map((guard) => guard.beforeTool('a', {}).kind)).toEqual(['allow', 'deny', 'allow']);
  });

  test("holds a program's own tools to the write scope, and checks what they wrote", async () => {
    const { contract } = await loaded({ 'out/a/sum.json': sum(7) }, { tools: { write: ['out/**'] } });
    const { beforeTool, afterTool } = contract.guard({ writes });
    expect(beforeTool('save', { to: 'out/a/sum.json' })).toEqual({ kind: 'allow' });
    expect(beforeTool('save', { to: 'out/../a.js' })).toEqual({
      kind: 'deny',
      reason: expect.stringContaining('scope'),
    });
    expect(afterTool('save', { to: 'out/a/sum.json' }, 'ok')).toEqual({
      kind: 'allow',
      why: expect.stringContaining('it must be 42'),
    });
  });

  const [SUM, MEMO] = ['out/a/sum.json', 'out/a/memo.md'];
  const WHOLE = { [SUM]: sum(42), [MEMO]: memo(42) };
  const OTHER_SUM = { parts: [1], total: 1 };

  test('reports a file that reads the one just written', async () => {
    const { project, contract } = await loaded(WHOLE);
    const guard = contract.guard({ writes });
    project.write({ [SUM]: OTHER_SUM });
    expect(guard.afterTool('save', { to: SUM }, 'ok').why).toMatch(/memo\.md:2: error: total is 42; it must be 1/);
  });

  // Each step is a file, its new content and the findings then. `atEnd` are those at the stop.
  test.each([
    { name: 'a sound write', files: WHOLE, steps: [[MEMO, memo(42, 'New.'), []]], atEnd: [] },
    {
      name: 'a fault that is mended',
      files: WHOLE,
      steps: [
        [MEMO, memo(7), [`${MEMO} computed`]],
        [MEMO, memo(42), []],
      ],
      atEnd: [],
    },
    {
      name: 'a write that makes its reader wrong',
      files: WHOLE,
      steps: [[SUM, OTHER_SUM, [`${MEMO} computed`]]],
      atEnd: [`${MEMO} computed`],
    },
    { name: 'a folder left unfinished', files: {}, steps: [[SUM, sum(42), []]], atEnd: ['out/a contains'] },
    {
      name: 'an old fault elsewhere',
      files: { ...WHOLE, 'out/old/sum.json': sum(7) },
      steps: [[MEMO, memo(42, 'TODO'), [`${MEMO} forbid`]]],
      atEnd: [`${MEMO} forbid`],
    },
  ])('gives the same findings as the hook for $name', async ({ files, steps, atEnd }) => {
    const { project, contract } = await loaded(files);
    const [agent, guard] = [new Agent(project).begin(), contract.guard({ writes })];
    const expectFromBoth = (reply, text, expected) => {
      const lines = (all = '') => all.match(/^- .*/gm);
      expect(told(reply)).toEqual(expected);
      expect(lines(text)).toEqual(lines(reply.hookSpecificOutput?.additionalContext ?? reply.reason));
    };
    for (const [to, content, expected] of steps)
      expectFromBoth(agent.write(to, content), guard.afterTool('save', { to }, 'ok').why, expected);
    expectFromBoth(agent.stop(), guard.finish().reason, atEnd);
  });

  test('masks what a result shows only through toJSON', async () => {
    const guard = (await loadContract({ ...SUMS, tools: { redact: ['/\\d{6}/'] } })).guard();
    const result = { row: { toJSON: () => ({ pin: '123456' }) }, page: new URL('https://example.com/123456') };
    expect(guard.afterTool('a', {}, result).value).toEqual({
      row: { pin: '[redacted]' },
      page: 'https://example.com/[redacted]',
    });
  });

  test('masks a copy of the result, at any depth', async () => {
    const guard = (await loadContract({ ...SUMS, tools: { redact: ['/\\d{6}/'] } })).guard();
    const result = { rows: [{ pin: 123456, note: 'is 654321' }], count: 1 };
    expect(guard.afterTool('a', {}, result).value).toEqual({
      rows: [{ pin: '[redacted]', note: 'is [redacted]' }],
      count: 1,
    });
    expect(result.rows[0].pin).toBe(123456);
    expect(guard.afterTool('a', {}, { count: 1 })).toEqual({ kind: 'allow' });
  });
});
