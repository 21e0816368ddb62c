import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const CONTRACT = {
  contract: 1,
  constants: { rate: 0.2 },
  files: {
    '*.json': {
      let: { net: 'sum(parts)' },
      required: ['id'],
      enums: { status: ['open'] },
      computed: { total: 'net * (1 + rate)' },
      rules: [
        { id: 'big', when: 'net > 100', required: ['approver'] },
        { each: 'parts[]', severity: 'warning', assert: '$ > 4' },
      ],
    },
    '*.md': { words: { max: 50 } },
  },
};
const FILES = {
  'good.json': { id: 1, parts: [4, 6], total: 12 },
  'bad.json': { id: 1, parts: [5, 5], total: 13 },
  'cut.json': '{ "id":',
  'a.md': 'One two.\n## Risks\nThree four five.',
  'other.txt': '',
};
const explain = (...args) => new Project({ 'contract.json': CONTRACT, ...FILES }).run(['explain', ...args]);

test.each([
  { file: 'good.json', status: 0, shown: /✓ required id/ },
  { file: 'good.json', status: 0, shown: /- enums status: absent or null, so not checked/ },
  { file: 'good.json', status: 0, shown: /net = 10/ },
  { file: 'good.json', status: 0, shown: /when `net > 100`: no, so it is skipped \(rule big\)/ },
  { file: 'good.json', status: 0, shown: /each `parts\[\]`: 2 records\n +! assert/ },
  { file: 'bad.json', status: 1, shown: /✗ computed total\n +total is 13; it must be 12/ },
  { file: 'cut.json', status: 1, shown: /cut off/ },
  { file: 'a.md', status: 0, shown: /6 {2}in all\n +3 {2}## Risks/ },
  { file: 'other.txt', status: 0, shown: /No entry applies/ },
])('$file exits with $status, and shows $shown', ({ file, status, shown }) => {
  expect(explain(file)).toMatchObject({ status, stdout: expect.stringMatching(shown) });
});

test.each([
  { file: 'good.json', expression: 'net * rate + 0.1', expected: { status: 0, stdout: '2.1\n' } },
  { file: 'bad.json', expression: 'total', expected: { status: 1, stdout: '13\n' } },
  { file: 'a.md', expression: "section('Risks').words", expected: { status: 0, stdout: '3\n' } },
  {
    file: 'good.json',
    expression: 'nett',
    expected: { status: 1, stdout: '', stderr: expect.stringContaining('nett') },
  },
  {
    file: 'good.json',
    expression: '1 +',
    expected: { status: 2, stdout: '', stderr: expect.stringContaining('--expr') },
  },
  { file: 'gone.json', expression: '1', expected: { status: 2, stderr: expect.stringContaining('gone.json') } },
])('$file --expr $expression', ({ file, expression, expected }) => {
  expect(explain(file, '--expr', expression)).toMatchObject(expected);
});

test('a rule that found no figure to check gets no tick', () => {
  const project = new Project({
    'contract.json': { 'a.md': { grounded: { figures: '[25]' } } },
    'a.md': 'No figures.',
  });
  expect(project.run(['explain', 'a.md']).stdout).toContain('- grounded figures: nothing to check');
});
