// A large file of rows is read in parts. Its findings must be those of the file read whole.
import { expect, test } from 'vitest';
import { PART_BYTES } from '../../src/documents/parts.js';
import { check } from '../../src/engine/check.js';
import { brief, planOf, RUN } from '../support/memory.js';

const pad = 'x'.repeat(PART_BYTES / 3);
const ROWS = Array.from({ length: 14 }, (_, n) => ({ id: n % 11, total: n + 100, deep: { sum: 0 }, pad }));
const FILES = {
  'a.jsonl': ROWS.map((row) => JSON.stringify(row)).join('\n'),
  'a.csv': `id,total,pad\n${ROWS.map(({ id, total }) => [id, total, pad]).join('\n')}`,
};
const NUMBERS = { id: 'integer', total: 'integer' };

function run(files, { entries, limits, ...options }) {
  const plan = planOf({ 'contract.json': { contract: 1, limits, files: entries }, ...files });
  return check(plan, { ...RUN, findsFixes: true, ...options });
}

for (const [name, text] of Object.entries(FILES))
  test.each([
    [{ unique: ['id'] }, 3],
    [{ types: NUMBERS, computed: { total: '($prev?.total ?? 0) + 1' } }, 14],
    [{ rules: [{ types: NUMBERS, computed: { total: '($prev?.total ?? 0) + 1' } }] }, 14],
    [{ types: NUMBERS, assert: '$next == null || $next.id > id' }, 1],
    [{ types: NUMBERS, computed: { id: '$index' } }, 3],
    [{ count: { max: 13 } }, 1],
    [{ count: { min: 14, max: 14 } }, 0],
    [{ where: 'gone', count: { min: 1 } }, name === 'a.csv' ? 1 : 14],
    [
      {
        rules: [
          { when: '$index == 1', count: { min: 2 } },
          { when: 'has(gone)', count: { min: 1 } },
        ],
      },
      1,
    ],
    [{ rules: [{ when: '$index == 1', count: { min: 1 } }] }, 0],
    [{ required: ['gone'] }, name === 'a.csv' ? 1 : 14],
    [{ absent: ['total'], rules: [{ when: '$index == 8', assert: '$root.length < 3' }] }, 15],
  ])(`${name}: %j`, (block, count) => {
    // A run that is being watched reads each file whole.
    const [inParts, whole] = [undefined, { fired() {} }].map((observer) =>
      run({ [name]: text }, { entries: { [name]: block }, observer }),
    );
    const editsOf = ({ edits }) => Array.from(edits.values(), ({ contractRoot: _, ...edit }) => edit);
    expect([inParts.report, editsOf(inParts)]).toEqual([whole.report, editsOf(whole)]);
    expect(whole.report.findings).toHaveLength(count);
  });

test.each([
  { block: { computed: { 'deep.sum': '($prev?.deep.sum ?? 0) + 1' } }, text: FILES['a.jsonl'], says: 'it must be 14' },
  {
    block: { computed: { $: '($prev ?? 0) + 1' } },
    text: `0${' '.repeat(PART_BYTES / 3)}\n`.repeat(14),
    says: 'it must be 14',
  },
])('a correction is carried into the next part: $block', ({ block, text, says }) => {
  expect(run({ 'a.jsonl': text }, { entries: { 'a.jsonl': block } }).report.findings.at(-1).message).toContain(says);
});

test('each entry runs once, in its own format, and a broken row hides no other', () => {
  const entries = {
    'a.jsonl': { unique: ['id'] },
    '*.jsonl': { count: { max: 1 } },
    '/a.jsonl': { format: 'text', mention: ['absent'] },
    'a.*': { format: 'jsonl', ranges: { total: { max: 112 } } },
  };
  const runOn = (observer) => run({ 'a.jsonl': `{\n${FILES['a.jsonl']}` }, { entries, observer }).report;
  expect(runOn()).toEqual(runOn({ fired() {} }));
});

test('bytes that are no text, far into the file, are its only finding', () => {
  const bytes = Buffer.concat([Buffer.from(FILES['a.jsonl']), Buffer.from([10, 0xff, 10])]);
  const { findings } = run({ 'a.jsonl': bytes }, { entries: { 'a.jsonl': { required: ['gone'] } } }).report;
  expect(findings.map(({ code }) => code)).toEqual(['parse']);
});

test('many short rows are checked in several steps, and none is lost', () => {
  const text = `${'{"n":1}\n'.repeat(21_000)}{}\n`;
  expect(run({ 'a.jsonl': text }, { entries: { 'a.jsonl': { required: ['n'] } } }).report.findings.map(brief)).toEqual([
    'a.jsonl:21001 required [21000].n',
  ]);
});
