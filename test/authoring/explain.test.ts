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
  ['good.json', 0, /✓ required id/],
  ['good.json', 0, /- enums status: absent or null, so not checked/],
  ['good.json', 0, /net = 10/],
  ['good.json', 0, /when `net > 100`: no, so it is skipped \(rule big\)/],
  ['good.json', 0, /each `parts\[\]`: 2 records\n +! assert/],
  ['bad.json', 1, /✗ computed total\n +total is 13; it must be 12/],
  ['cut.json', 1, /cut off/],
  ['a.md', 0, /6 {2}in all\n +3 {2}## Risks/],
  ['other.txt', 0, /No entry applies/],
])('%s exits with %i, and shows %s', (file, status, shown) => {
  expect(explain(file)).toMatchObject({ status, stdout: expect.stringMatching(shown) });
});

test.each([
  ['good.json', 'net * rate + 0.1', { status: 0, stdout: '2.1\n' }],
  ['bad.json', 'total', { status: 1, stdout: '13\n' }],
  ['a.md', "section('Risks').words", { status: 0, stdout: '3\n' }],
  ['good.json', 'nett', { status: 1, stdout: '', stderr: expect.stringContaining('nett') }],
  ['good.json', '1 +', { status: 2, stdout: '', stderr: expect.stringContaining('--expr') }],
  ['gone.json', '1', { status: 2, stderr: expect.stringContaining('gone.json') }],
])('%s --expr %s', (file, expression, expected) => {
  expect(explain(file, '--expr', expression)).toMatchObject(expected);
});
