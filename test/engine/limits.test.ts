import { describe } from 'vitest';
import { fileCases, projectCases, words } from '../support/memory.js';

const NEEDS_A = { required: ['a'] };
const limits = (values) => ({ top: { limits: values } });
const nest = (depth) => `{"a": ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe.each(['a.json', 'a.jsonl', 'a.yaml'])('%s', (name) =>
  fileCases(name, [
    { name: 'may reach the depth', block: NEEDS_A, input: nest(5), findings: [], ...limits({ depth: 5 }) },
    {
      name: 'may not pass it',
      block: NEEDS_A,
      input: nest(6),
      findings: [{ line: 1, code: 'limit', says: 'limits.depth' }],
      ...limits({ depth: 5 }),
    },
    { name: 'is refused far past it', block: NEEDS_A, input: nest(30_000), findings: [{ line: 1, code: 'limit' }] },
    { name: 'may hold 1,000 digits', block: NEEDS_A, input: '{"a": 1e999}', findings: [] },
    {
      name: 'may not hold more',
      block: NEEDS_A,
      input: '{"a": 1e-99999999999}',
      findings: [{ line: 1, code: 'limit', says: '1,000 digits' }],
    },
    {
      name: 'has a size',
      block: NEEDS_A,
      input: `{"a": "${words(300)}"}`,
      findings: [{ line: 1, code: 'limit', says: `limits.${name === 'a.yaml' ? 'text' : 'data'}_mb` }],
      ...limits({ data_mb: 0.001, text_mb: 0.001 }),
    },
  ]),
);

projectCases([
  {
    name: 'aliases that multiply',
    contract: { files: { 'a.yaml': NEEDS_A } },
    files: { 'a.yaml': `k0: &k0 [x]\n${times(40, (n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`).join('\n')}` },
    findings: [{ file: 'a.yaml', line: 19, code: 'limit', says: 'aliases' }],
  },
  {
    name: 'an alias inside itself',
    contract: { files: { 'a.yaml': NEEDS_A } },
    files: { 'a.yaml': 'a: &a [*a]' },
    findings: [{ file: 'a.yaml', line: 1, code: 'limit' }],
  },
  {
    name: 'Markdown nested too deep to see all of',
    contract: { files: { 'a.md': { forbid: ['x'] } } },
    files: { 'a.md': `${'>'.repeat(300)} x` },
    findings: [{ file: 'a.md', line: 1, code: 'limit', says: 'limits.depth' }],
  },
  {
    name: 'a runaway regex costs one file, and its other findings',
    contract: { limits: { seconds: 0.3 }, files: { '*.json': { ...NEEDS_A, patterns: { s: '^(a|a)+$' } } } },
    files: { 'a.json': { s: `${'a'.repeat(99)}!` }, 'b.json': {} },
    findings: [
      { file: 'a.json', line: 1, code: 'limit', says: 'limits.seconds' },
      { file: 'b.json', line: 1, code: 'required', path: 'a' },
    ],
  },
]);
