import { expect, test } from 'vitest';
import { newFindings } from '../../src/model/fingerprint.js';
import { fileCases, findingsOf } from '../support/memory.js';
import { Project } from '../support/project.js';

const rows = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

test.each([
  {
    name: 'a row that moved is not new',
    file: 'a.jsonl',
    block: { ranges: { n: { max: 5 } } },
    before: rows({ n: 9 }),
    after: rows({ n: 1 }, { n: 9 }),
    newLines: [],
  },
  {
    name: 'another wrong value is new, wherever it stands',
    file: 'a.jsonl',
    block: { ranges: { n: { max: 5 } } },
    before: rows({ n: 9 }),
    after: rows({ n: 8 }, { n: 9 }),
    newLines: [1],
  },
  {
    name: 'an assert is told by its inputs',
    file: 'a.jsonl',
    block: { assert: 'a < b && $index >= 0' },
    before: rows({ a: 2, b: 1 }),
    after: rows({ a: 2, b: 0 }, { a: 2, b: 1 }),
    newLines: [1],
  },
  {
    name: 'of equal ones the last is new',
    file: 'a.md',
    block: { forbid: ['TBD'] },
    before: 'TBD',
    after: 'TBD\n\nTBD',
    newLines: [3],
  },
  {
    name: 'a count may change',
    file: 'a.md',
    block: { words: { max: 1 }, assert: '$body.words < 2' },
    before: 'a b',
    after: 'a b c',
    newLines: [],
  },
  {
    name: 'another missing section is new',
    file: 'a.md',
    block: { sections: ['A', 'B'] },
    before: '# A\nx',
    after: '# B\nx',
    newLines: [1],
  },
  {
    name: 'the same fault in another section is new',
    file: 'a.md',
    block: { each: '$body.children', words: { max: 1 } },
    before: '# A\nx\n# B\nx y',
    after: '# A\nx y\n# B\nx',
    newLines: [1],
  },
  {
    name: 'the other bound is new',
    file: 'a.md',
    block: { words: { min: 2, max: 2 } },
    before: 'a',
    after: 'a b c',
    newLines: [1],
  },
  {
    name: 'another broken row is new',
    file: 'a.jsonl',
    block: { required: ['a'] },
    before: '{"a": 1}\n{b',
    after: '{"a": 1}\n{c\n{b',
    newLines: [2],
  },
])('$name', ({ file, block, before, after, newLines }) => {
  const [old, now] = [before, after].map((text) => findingsOf({ files: { [file]: block } }, { [file]: text }));
  expect(old).not.toEqual([]);
  expect(newFindings(old, now).map(({ line }) => line)).toEqual(newLines);
});

fileCases('a.json', [
  {
    name: 'records that share a place keep their own findings',
    block: { each: "[{k: 'x'}, {k: 'y'}]", assert: 'k in $root', message: '{k} is missing' },
    input: {},
    findings: [
      { line: 1, code: 'assert', message: 'x is missing' },
      { line: 1, code: 'assert', message: 'y is missing' },
    ],
  },
  {
    name: 'a fault that is both a warning and an error is one error',
    block: { rules: [{ severity: 'warning', enums: { a: [1] } }, { enums: { a: [1] } }] },
    input: { a: 2 },
    findings: [{ line: 2, code: 'enums', path: 'a' }],
  },
]);

test('SARIF numbers equal fingerprints, and JSON has none', () => {
  const project = new Project({ 'contract.json': { 'a.md': { forbid: ['TBD'] } }, 'a.md': 'TBD, TBD\n' });
  const { results } = JSON.parse(project.run(['check', '--format', 'sarif']).stdout).runs[0];
  const [first, second] = results.map(({ partialFingerprints }) => partialFingerprints['contract/v1']);
  expect([first, second]).toEqual([expect.stringMatching(/^\w{16}:1$/), first.replace(':1', ':2')]);
  expect(results[1].locations[0].physicalLocation.region).toEqual({
    startLine: 1,
    startColumn: 6,
    endLine: 1,
    endColumn: 9,
  });
  expect(project.findings()[0]).not.toHaveProperty('fingerprint');
});
