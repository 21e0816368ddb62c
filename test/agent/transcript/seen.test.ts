import { describe, expect, test } from 'vitest';
import { claude } from '../../../src/agent/clients/claude/index.js';
import { codex } from '../../../src/agent/clients/codex/index.js';
import { gemini } from '../../../src/agent/clients/gemini/index.js';
import { called, findingsOf, outcomeOf, shell } from '../../support/memory.js';

const URL = 'https://example.com/study';
const TEXT = `It has 4711 rows, says ${URL}.`;
const wrote = called('Write', { file_path: 'a.md', content: TEXT });
const CONTRACT = { files: { 'a.md': { grounded: { figures: '$seen', urls: '$seen' } } } };
const missesAfter = (steps) =>
  findingsOf(CONTRACT, { 'a.md': TEXT }, { steps }).map(
    ({ message, severity }) => `${severity} ${message.split(' ')[1]}`,
  );
const [FIGURE, PAGE] = ['error figure', 'error URL'];

describe('$seen', () => {
  test.each([
    { name: 'a prompt', step: { kind: 'prompt', text: TEXT }, misses: [] },
    { name: 'another file', step: called('Read', { file_path: 'b.md', limit: 4711 }, TEXT), misses: [] },
    { name: 'a search for the very figure', step: shell('grep 4711 b.csv', 'n,4711'), misses: [PAGE] },
    { name: 'the number of a line', step: shell('grep -n x b.js', '4711:x'), misses: [FIGURE, PAGE] },
    { name: 'a suite that fails', step: shell('pytest', '1 failed, 4711 passed', false), misses: [PAGE] },
    { name: 'a calculation', step: shell('echo $((4700+11))', '4711'), misses: [PAGE] },
    { name: 'a fetch', step: called('WebFetch', { url: URL }, '4,711 rows'), misses: [] },
    { name: "Gemini's fetch", step: called('web_fetch', { prompt: `Read ${URL}.` }, 'Text'), misses: [FIGURE] },
    { name: "a server's fetch", step: called('mcp__web__fetch', { url: URL }, 'Text'), misses: [FIGURE] },
    { name: 'curl', step: shell(`curl -s ${URL} | head -n 4711`, '<p>4711</p>', null), misses: [] },
    { name: 'curl of a missing page', step: shell(`curl ${URL}`, '404 Not Found'), misses: [FIGURE, PAGE] },
    { name: 'a failed call', step: called('WebFetch', { url: URL }, TEXT, false), misses: [FIGURE, PAGE] },
    { name: 'its own file', step: called('Read', { file_path: './a.md' }, TEXT), misses: [FIGURE, PAGE] },
    { name: 'a piece of its own file', step: shell("grep -o 'http.*' a.md", URL), misses: [FIGURE, PAGE] },
    { name: 'its own line in a diff', step: shell('git diff', `+++ b/a.md\n+${TEXT}`), misses: [FIGURE, PAGE] },
    {
      name: 'its own line in a search',
      step: called('Grep', { pattern: 'rows' }, `a.md:1:${TEXT}`),
      misses: [FIGURE, PAGE],
    },
    { name: 'an echo', step: shell(`node -e 'console.log(4711, "${URL}")'`, `4711 ${URL}`), misses: [FIGURE, PAGE] },
    {
      name: "a tool's echo",
      step: called('mcp__db__find', { q: `4711 ${URL}` }, `No ${URL}, no 4711`),
      misses: [FIGURE, PAGE],
    },
    {
      name: "the checker's findings",
      step: shell('node .contract/contract.cjs check', `4711 ${URL}`),
      misses: [FIGURE, PAGE],
    },
    { name: "a subagent's report", step: called('Agent', { prompt: 'Look.' }, `4711 ${URL}`), misses: [FIGURE, PAGE] },
    { name: 'a gap', step: { kind: 'gap' }, misses: ['warning figure', 'warning URL'] },
  ])('after $name, it misses $misses', ({ step, misses }) => expect(missesAfter([wrote, step])).toEqual(misses));

  test('leaves out a file that the shell wrote', () => {
    expect(missesAfter([wrote, shell('echo 4711 > n.txt'), shell('cat n.txt', '4711')])).toEqual([FIGURE, PAGE]);
  });

  test.each([
    { name: 'an edit', step: called('Edit', { file_path: 'a.md', old_string: TEXT, new_string: 'More.' }) },
    {
      name: 'a patch',
      step: called('apply_patch', { command: `*** Begin Patch\n*** Update File: a.md\n ${TEXT}\n+More.` }),
    },
  ])('does not blame the old text around $name', ({ step }) => expect(missesAfter([step])).toEqual([]));
});

test('with no transcript, each rule that needs one is counted for each file, and the others run', () => {
  const block = {
    grounded: { urls: '$seen', figures: '[1]' },
    ran: ['x'],
    rules: [{ when: "$prompt == ''", forbid: ['a'] }],
  };
  const files = { 'contract.json': { '*.md': block }, 'a.md': TEXT, 'b.md': '' };
  expect(outcomeOf(files).report.summary).toEqual({ files: 2, errors: 1, warnings: 0, skipped: 6 });
});

const untrusted = (text) => ({
  llmContent: `<untrusted_context>\n${text}\nProcess Group PGID: 7\n</untrusted_context>`,
});

test.each([
  { client: claude, tool: 'Bash', response: { stdout: 'a', stderr: 'b' }, output: 'a\nb', ok: true },
  { client: claude, tool: 'Bash', response: { stdout: '', backgroundTaskId: 'b1' }, output: '', ok: null },
  {
    client: claude,
    tool: 'Read',
    response: { type: 'text', file: { content: 'a', numLines: 1 } },
    output: 'a',
    ok: true,
  },
  { client: claude, tool: 'WebFetch', response: { url: URL, code: 301, result: 'Moved' }, output: 'Moved', ok: false },
  {
    client: claude,
    tool: 'mcp__a__b',
    response: [{ type: 'text', text: 'a' }, { type: 'image' }],
    output: 'a',
    ok: true,
  },
  { client: codex, tool: 'Bash', response: 'a\n', output: 'a\n', ok: null },
  {
    client: codex,
    tool: 'mcp__a__b',
    response: { content: [{ type: 'text', text: 'a' }], isError: true },
    output: 'a',
    ok: false,
  },
  { client: gemini, tool: 'run_shell_command', response: untrusted('Output: a'), output: 'a', ok: true },
  {
    client: gemini,
    tool: 'run_shell_command',
    response: untrusted('Output: (empty)\nExit Code: 3'),
    output: '',
    ok: false,
  },
  {
    client: gemini,
    tool: 'run_shell_command',
    response: { llmContent: 'Command was cancelled by user' },
    output: 'Command was cancelled by user',
    ok: false,
  },
])('$client.name gives $output and $ok for $tool', ({ client, tool, response, output, ok }) => {
  expect(client.resultOf({ tool_name: tool, tool_response: response })).toMatchObject({ output, ok });
});
