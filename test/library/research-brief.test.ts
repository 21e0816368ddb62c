import { expect, test } from 'vitest';
import { research } from '../../examples/research-brief/agent.mjs';

const TASK = { topic: 'heat pumps in cold weather' };
const brief = (words, citation = '[S1]') => ({ text: `${'word '.repeat(words - 1)}${citation}` });
const search = (args = { query: 'heat pump' }) => ({ tool: 'search', args });

/** Repeats its last step. `heard[n]` is what the model was told after step n. */
async function run(steps, task = TASK) {
  const told = [];
  const result = await research(task, (messages) => steps[told.push(messages.at(-1).content) - 1] ?? steps.at(-1));
  return { ...result, calls: told.length, heard: told.slice(1) };
}

test('a bad task is refused before any call of the model', async () => {
  expect(await run([brief(300)], { topic: 'heat' })).toMatchObject({
    outcome: 'refused',
    reason: expect.stringContaining('topic has 4 characters'),
    calls: 0,
  });
});

test('an unknown tool gets the same error each time', async () => {
  const { heard, outcome } = await run([{ tool: 'email', args: { to: 1 } }, { tool: 'email', args: {} }, brief(300)]);
  expect(heard).toEqual([expect.stringContaining('"email" is not an allowed tool. Use only search'), heard[0]]);
  expect(outcome).toBe('done');
});

test('bad arguments are repaired once, and the result is masked', async () => {
  const { heard } = await run([
    search({ query: 'cools', limit: 50 }),
    search({ query: 'cools', limit: 2 }),
    brief(300),
  ]);
  expect(heard).toEqual([
    expect.stringContaining('limit is 50; it must be 1 to 5'),
    [{ id: 'S2', text: expect.stringMatching(/Questions: \[redacted\]$/) }],
  ]);
});

test('a model that never finishes loses its tools, and then its turns', async () => {
  const { heard, ...result } = await run([search()]);
  expect(heard.map((each) => String(each).includes('budget of 3 tool calls')).indexOf(true)).toBe(3);
  expect(result).toEqual({ outcome: 'out of budget', reason: expect.stringContaining('8 model turns'), calls: 8 });
});

test.each([
  { first: brief(199), complaint: /199 words/ },
  { first: brief(801), complaint: /801 words/ },
  { first: brief(300, '[S9]'), complaint: /There is no source S9/ },
  { first: brief(300, 'uncited'), complaint: /\[count\]/ },
])('answer %# is sent back', async ({ first, complaint }) => {
  const good = brief(200, '[S2]');
  expect(await run([first, good])).toEqual({
    outcome: 'done',
    brief: good.text,
    calls: 2,
    heard: [expect.stringMatching(complaint)],
  });
});
