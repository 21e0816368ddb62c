import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runHook } from '../../src/agent/hook/hook.js';
import { wholeBlock } from '../../src/contract/block-keys.js';
import { TOP } from '../../src/contract/top.js';
import { SetupError } from '../../src/util/errors.js';
import { sum, sumsProject } from '../support/hooks.js';
import { outcomeOf } from '../support/memory.js';
import { forAll, textFrom } from '../support/property.js';

const pick = (...choices) => fc.constantFrom(...choices);
const FILES = { 'a.json': { a: [1, { a: null }], b: 'x' }, 'd/a.md': '---\na: 1\n---\n# a\n\n- b\n' };

function anyData(keys, scalars) {
  const key = fc.oneof({ weight: 9, arbitrary: pick(...keys) }, fc.string({ maxLength: 3 }));
  return fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      pick(null, true, 0, 1, -1, 1e300, ...scalars),
      fc.string({ maxLength: 4, unit: 'binary' }),
      fc.array(tie('data'), { maxLength: 2 }),
      tie('object'),
    ),
    object: fc.dictionary(key, tie('data'), { minKeys: 1, maxKeys: 2 }),
  }));
}

/** Any other exception would be an internal error. */
function expectRefusedOrChecked(files) {
  try {
    expect(outcomeOf({ ...FILES, ...files }).report.version).toBe(1);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
  }
}

test.each(['contract.json', 'contract.yaml'])('any text in %s is refused, or checks', (name) => {
  const pieces = [
    '{',
    '}',
    '[',
    ']',
    '"',
    ': ',
    ',',
    '\n',
    '  ',
    '- ',
    '!',
    '#',
    '&a ',
    '*a',
    '//',
    '"a.json"',
    'contract: 1\n',
    'files',
    'required',
    '1e999999',
    '---\n',
  ];
  forAll(textFrom(pieces), (text) => expectRefusedOrChecked({ [name]: text }));
});

test('any settings are refused, or check', () => {
  const inner = [
    'min',
    'max',
    'a',
    'a[]',
    '$',
    '*',
    'from',
    'to',
    'equals',
    'type',
    '$ref',
    '$id',
    'nodes',
    'edges',
    '__proto__',
    '{',
    '/',
  ];
  const { data, object } = anyData(
    [...wholeBlock().names, ...inner],
    ['a', 'a[]', '$', '*', '/(/', '#', '#/a', 'file:///%', '{a', '[', '../a', 'a.json', 'string', '$body'],
  );
  forAll(
    object,
    pick('*.json', 'a.md', '{', '**', '/', '[z-a]', '!(', '\\'),
    pick('files', 'folders'),
    (block, glob, kind) => expectRefusedOrChecked({ 'contract.json': { contract: 1, [kind]: { [glob]: block } } }),
  );
  forAll(pick(...TOP.names), data, (key, value) =>
    expectRefusedOrChecked({
      'contract.json': { contract: 1, files: { 'a.json': { required: ['a'] } }, [key]: value },
    }),
  );
});

test('the hook answers any event with exit 0, and meets no internal error', () => {
  const project = sumsProject({ 'out/a/sum.json': sum(1) });
  vi.stubEnv('CONTRACT_CACHE_DIR', project.path('../cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  const { data } = anyData(
    ['file_path', 'command', 'error'],
    ['out/a/sum.json', 'out', '', '\0', 'out/a/sum.json/x', '*** Add File: out/a/sum.json'],
  );
  const fields = {
    hook_event_name: pick(
      'SessionStart',
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'AfterTool',
      'Stop',
      'SubagentStop',
      'constructor',
    ),
    tool_name: pick('Write', 'Bash', 'apply_patch', 'write_file', 1),
    cwd: pick(project.root, 'out', 'gone', 'contract.json', '\0', 1),
    ...Object.fromEntries(
      ['session_id', 'agent_id', 'tool_input', 'tool_response', 'prompt', 'stop_hook_active'].map((name) => [
        name,
        data,
      ]),
    ),
  };
  const input = fc.oneof(fc.string(), {
    weight: 9,
    arbitrary: fc.record(fields, { requiredKeys: ['hook_event_name'] }).map((event) => JSON.stringify(event)),
  });
  forAll(pick('claude', 'codex', 'gemini'), input, (client, text) => {
    const { exitCode, stdout, stderr } = runHook(['--agent', client], text, project.root);
    expect([exitCode, stderr, typeof JSON.parse(stdout || '{}')]).toEqual([0, '', 'object']);
    expect(stdout).not.toContain('internal error');
  });
});
