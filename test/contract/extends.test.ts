import { describe, expect, test } from 'vitest';
import { Agent, told } from '../support/hooks.js';
import { mistakesOf, planOf, projectCases } from '../support/memory.js';
import { Project } from '../support/project.js';

const base = (more) => ({
  contract: 1,
  constants: { most: 5, least: 1 },
  files: { 'a.json': { id: 'small', assert: 'n <= most && n >= least' } },
  ...more,
});
const extending = (more) => ({ extends: ['rules/base.json'], ...more });

projectCases([
  {
    name: 'entries add up, even under one glob',
    contract: extending({ files: { 'a.json': { required: ['id'] } } }),
    files: { 'rules/base.json': base(), 'a.json': { n: 7 } },
    findings: [
      { code: 'required', path: 'id' },
      { code: 'assert', path: 'n', says: 'most = 5' },
    ],
  },
  {
    name: 'constants merge by name',
    contract: extending({ constants: { most: 9 } }),
    files: { 'rules/base.json': base(), 'a.json': { n: 0 } },
    findings: [{ code: 'assert', path: 'n', says: 'most = 9, least = 1' }],
  },
  {
    name: 'a block of the extending contract is used by the extended entries',
    contract: extending({ blocks: { named: { required: ['title'] } } }),
    files: {
      'rules/base.json': base({ blocks: { named: { required: ['name'] } }, files: { 'a.json': { use: ['named'] } } }),
      'a.json': {},
    },
    findings: [{ code: 'required', path: 'title' }],
  },
  {
    name: 'settings merge by name',
    contract: extending({ limits: { depth: 50 } }),
    files: { 'rules/base.json': base({ limits: { data_mb: 0.000001, depth: 1 } }), 'a.json': { n: 1 } },
    findings: [{ code: 'limit', says: 'data_mb' }],
  },
  {
    name: 'the later of two wins, and a file that both extend counts once',
    contract: { extends: ['one.yaml', 'two.yaml'] },
    files: {
      'one.yaml': '{ contract: 1, extends: rules/base.json, constants: { most: 2 } }',
      'two.yaml': '{ contract: 1, extends: rules/base.json, constants: { most: 3 } }',
      'rules/base.json': base(),
      'a.json': { n: 4 },
    },
    findings: [{ code: 'assert', path: 'n', says: 'most = 3' }],
  },
  {
    name: 'a schema starts at the file that names it, and an extended file is never checked',
    contract: extending({ files: { '*.json': { schema: 's.yaml' } } }),
    files: {
      'rules/base.json': { 'a.json': { schema: 's.yaml' } },
      'rules/s.yaml': 'required: [x]',
      's.yaml': 'required: [y]',
      'a.json': {},
    },
    findings: [
      { code: 'schema', path: 'y' },
      { code: 'schema', path: 'x' },
    ],
  },
  {
    name: 'so does a path in schemas.urls',
    contract: extending(),
    files: {
      'rules/base.json': base({
        schemas: { urls: { 'https://example.com/': 'vendor/' } },
        files: { 'a.json': { schema: 'https://example.com/s.json' } },
      }),
      'rules/vendor/s.json': { required: ['x'] },
      'a.json': {},
    },
    findings: [{ code: 'schema', path: 'x' }],
  },
]);

describe('severities', () => {
  const rules = [
    {
      id: 'outer',
      required: ['a'],
      rules: [
        { severity: 'error', required: ['b'] },
        { id: 'inner', severity: 'warning', required: ['c'] },
      ],
    },
  ];
  const under = (severities) => ({
    contract: { severities, files: { 'a.json': { id: 'top', rules } } },
    files: { 'a.json': {} },
  });
  projectCases([
    {
      name: 'set every finding of an id',
      ...under({ outer: 'warning', inner: 'error' }),
      findings: [{ path: 'a', severity: 'warning' }, { path: 'b', severity: 'warning' }, { path: 'c' }],
    },
    { name: 'turn a block off', ...under({ inner: 'off' }), findings: [{ path: 'a' }, { path: 'b' }] },
    { name: 'turn off what is inside it', ...under({ outer: 'off' }), findings: [] },
    { name: 'turn an entry off', ...under({ top: 'off' }), findings: [] },
  ]);
});

test.each([
  {
    name: 'an unknown id',
    own: { severities: { smal: 'off' } },
    says: /^contract.json:7:.*"smal"; did you mean "small"/,
  },
  { name: 'an unknown severity', own: { severities: { small: 'warn' } }, says: /did you mean "warning"/ },
  {
    name: 'a missing file, and nothing that follows from it',
    own: { extends: ['gone.json'], severities: { small: 'off' } },
    says: /^contract.json:4:.*"gone.json" does not exist/,
  },
  { name: 'a folder', own: { extends: 'rules' }, says: /is a folder/ },
  { name: 'a URL', own: { extends: ['https://example.com/c.json'] }, says: /local paths/ },
  {
    name: 'a cycle',
    other: base({ extends: ['../contract.json'] }),
    says: /^rules\/base.json:.*contract.json → rules\/base.json → contract.json/,
  },
  {
    name: 'a mistake in the extended file',
    other: base({ files: { a: { requird: ['x'] } } }),
    says: /^rules\/base.json:9:.*"requird"/,
  },
  {
    name: 'a mistake in a merged setting',
    own: { hooks: { brief: false } },
    other: base({ hooks: { repairs: -1 } }),
    says: /^rules\/base.json:14:/,
  },
  { name: 'one that does not parse', other: '{', says: /^rules\/base.json:1:/ },
  { name: 'one that is no contract', other: { name: 'x' }, says: /^rules\/base.json:1:.*not a contract/ },
])('$name is refused', ({ own, other = base(), says }) => {
  const files = { 'contract.json': { contract: 1, ...extending(own) }, 'rules/base.json': other };
  expect(mistakesOf(files)).toEqual([expect.stringMatching(says)]);
});

test('the hook sees a new entry in an extended file at once, and explain names that file', () => {
  const project = new Project({ 'contract.json': { contract: 1, ...extending() }, 'rules/base.json': base() });
  const agent = new Agent(project).begin();
  expect(agent.write('b.json', {})).toEqual({});
  project.write({ 'rules/base.json': { 'b.json': { required: ['id'] } } });
  expect(told(agent.write('b.json', {}))).toEqual(['b.json required']);
  expect(project.run(['explain', 'b.json']).stdout).toContain('rules/base.json:2');
});

describe('above several contracts', () => {
  const rules = { '*.json': { required: ['id'] } };
  const packages = () =>
    new Project({
      ...{
        'a/contract.json': rules,
        'a/x.json': {},
        'a/fixtures/one/x.json': { id: 1 },
        'a/fixtures/one/contract.json': { 'x.json': { required: ['no'] } },
      },
      ...{
        'deep/b/contract.json': rules,
        'deep/b/x.json': {},
        'deep/b/fixtures/two/x.json': { id: 1 },
        'node_modules/c/contract.json': rules,
        'node_modules/c/x.json': {},
      },
    });

  test('check, test and brief act on all', () => {
    const project = packages();
    expect(project.findings().map(({ file }) => file)).toEqual(['a/x.json', 'deep/b/x.json']);
    expect(project.run(['test']).stdout).toMatch(/a\/fixtures\/one.*deep\/b\/fixtures\/two/s);
    expect(project.run(['brief'], { cwd: 'deep' }).stdout).toContain('## Output contract for `b`');
  });

  test('one install serves all, and doctor finds it from inside a package', () => {
    const project = packages().write({ 'a/contract.json': { contract: 1, files: rules, tools: { write: ['out'] } } });
    expect(project.run(['install', 'claude']).stdout).toContain('Created .contract\n');
    for (const cwd of ['.', 'deep/b'])
      expect(project.run(['doctor'], { cwd }).stdout).toMatch(/all 8 hooks ran.*No problems/s);
    const write = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: 'a/x.json' } };
    expect(new Agent(project).send(write).hookSpecificOutput.permissionDecision).toBe('deny');
  });
});

test('rules on tools, masks and dropped fields add to the shared ones', () => {
  const tools = (name) => ({ rules: [{ id: name, required: [name] }], redact: [name], drop: [name], allow: [name] });
  const files = {
    'contract.json': { contract: 1, extends: ['base.json'], tools: tools('own') },
    'base.json': { contract: 1, tools: tools('shared') },
  };
  const { rules, redact, drop, allow } = planOf(files).jobs[0].contractRoot.contract.tools;
  const both = ['shared', 'own'];
  expect([rules.map(({ id }) => id), redact.map(({ source }) => source), drop.flat(), allow]).toEqual([
    both,
    both,
    both,
    ['own'],
  ]);
});
