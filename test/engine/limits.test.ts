import { describe } from 'vitest';
import { fileCases, projectCases, words } from '../support/memory.js';

const NEEDS_A = { required: ['a'] };
const limits = (values) => ({ top: { limits: values } });
const nest = (depth) => `{"a": ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

// biome-ignore format: one case a line
describe.each(['a.json', 'a.jsonl', 'a.yaml'])('%s', (name) => fileCases(name, [
  ['may reach the depth', NEEDS_A, nest(5), [], limits({ depth: 5 })],
  ['may not pass it', NEEDS_A, nest(6), ['1 limit | limits.depth'], limits({ depth: 5 })],
  ['is refused far past it', NEEDS_A, nest(30_000), ['1 limit']],
  ['may hold 1,000 digits', NEEDS_A, '{"a": 1e999}', []],
  ['may not hold more', NEEDS_A, '{"a": 1e-99999999999}', ['1 limit | 1,000 digits']],
  ['has a size', NEEDS_A, `{"a": "${words(300)}"}`, [`1 limit | limits.${name === 'a.yaml' ? 'text' : 'data'}_mb`], limits({ data_mb: 0.001, text_mb: 0.001 })],
]));

// biome-ignore format: one case a line
projectCases([
  ['aliases that multiply', { files: { 'a.yaml': NEEDS_A } }, { 'a.yaml': `k0: &k0 [x]\n${times(40, (n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`).join('\n')}` }, ['a.yaml:19 limit | aliases']],
  ['an alias inside itself', { files: { 'a.yaml': NEEDS_A } }, { 'a.yaml': 'a: &a [*a]' }, ['a.yaml:1 limit']],
  ['Markdown nested too deep to see all of', { files: { 'a.md': { forbid: ['x'] } } }, { 'a.md': `${'>'.repeat(300)} x` }, ['a.md:1 limit | limits.depth']],
  ['a runaway regex costs one file, and its other findings', { limits: { seconds: 0.3 }, files: { '*.json': { ...NEEDS_A, patterns: { s: '^(a|a)+$' } } } }, { 'a.json': { s: `${'a'.repeat(99)}!` }, 'b.json': {} }, ['a.json:1 limit | limits.seconds', 'b.json:1 required a']],
]);
