import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { mergeLines } from '../../src/util/merge-lines.js';
import { reportOn } from '../support/changes.js';
import { forAll } from '../support/property.js';

const word = fc.constantFrom('plan', 'queue', 'retry', 'é', 'done', 'x1');
const sentence = fc.array(word, { minLength: 1, maxLength: 6 });
const records = fc
  .uniqueArray(fc.record({ id: fc.nat(99), title: sentence.map((words) => words.join(' ')), n: fc.nat(5) }), {
    selector: ({ id }) => id,
    minLength: 2,
    maxLength: 8,
  })
  .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));

const backwards = (record) => Object.fromEntries(Object.entries(record).reverse());
const lines = (texts, end = '\n') => texts.map((text) => text + end).join('');
const csv = (rows, separator, quote) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) =>
    cells.map((cell) => quote + cell + quote).join(separator),
  );

/** For each format, two ways to write the same records. */
const WRITERS = {
  'a.json': [(rows) => JSON.stringify(rows), (rows) => `\ufeff${JSON.stringify(rows.map(backwards), null, '\t')}\r\n`],
  'a.yaml': [
    (rows) => stringify(rows),
    (rows) => stringify(rows.map(backwards), { collectionStyle: 'flow', defaultStringType: 'QUOTE_DOUBLE' }),
  ],
  'a.jsonl': [
    (rows) => lines(rows.map((row) => JSON.stringify(row))),
    (rows) =>
      lines(
        rows.map((row) => JSON.stringify(backwards(row)).replaceAll('":', '": ')),
        '\r\n',
      ),
  ],
  'a.csv': [(rows) => lines(csv(rows, ',', '')), (rows) => lines(csv(rows.map(backwards), ';', '"'), '\r\n')],
};
const file = fc.constantFrom(...Object.keys(WRITERS));

function codesOf(name, rules, before, after) {
  const block = { ...(/json$|yaml$/.test(name) && { each: '[]' }), ...rules };
  const { findings, skipped = [] } = reportOn(name, block, WRITERS[name][0](before), WRITERS[name][1](after));
  return [...findings, ...skipped.map(({ reason }) => ({ code: reason }))].map(({ code }) => code);
}

test('reformatting and reordering records is never a change', () => {
  forAll(file, records, (name, [all, shuffled]) => {
    const rules = {
      key: 'id',
      keep: true,
      frozen: true,
      editable: [],
      transitions: { n: { 0: [1] } },
      assert: 'title == $before.title',
    };
    expect(codesOf(name, rules, all, shuffled)).toEqual([]);
    expect(codesOf(name, { keep: true }, all, shuffled)).toEqual([]);
    expect(codesOf(name, { append_only: true }, all, all)).toEqual([]);
  });
});

test('removing any record is a change, whatever else is added', () => {
  forAll(file, records, fc.nat(), fc.boolean(), (name, [all], at, adds) => {
    const rest = [...all.toSpliced(at % all.length, 1), ...(adds ? [{ id: 100, title: 'new', n: 0 }] : [])];
    expect(codesOf(name, { key: 'id', keep: true }, all, rest)).toEqual(['keep']);
    expect(codesOf(name, { keep: true }, all, rest)).toEqual(['keep']);
    expect(codesOf(name, { append_only: true }, all, rest)).toEqual(['append_only']);
  });
});

const BLOCKS = {
  heading: [(words) => `## ${words.join(' ')}`, (words) => `${words.join(' ')}\n---`],
  paragraph: [(words) => words.join(' '), (words) => words.join('\n')],
  item: [(words) => `- ${words.join(' ')}`, (words) => `*   ${words.join('\n    ')}`],
  code: [(words) => `\`\`\`\n${words.join(' ')}\n\`\`\``, (words) => `~~~\n${words.join(' ')}\n~~~`],
  table: [(words) => `| k |\n|-|\n| ${words.join(' ')} |`, (words) => `| k   |\n| :-- |\n|${words.join(' ')}|`],
};
const blocks = fc.array(fc.tuple(fc.constantFrom(...Object.keys(BLOCKS)), sentence), { minLength: 1, maxLength: 8 });
const prose = (all, style) => `${all.map(([kind, words]) => BLOCKS[kind][style](words)).join('\n\n')}\n`;
const lossesIn = (before, after) => reportOn('a.md', { append_only: true }, before, after).findings.length;

test('in prose, a formatter and additions are no change', () => {
  forAll(blocks, blocks, fc.nat(), (all, added, at) => {
    expect(lossesIn(prose(all, 0), prose(all, 1).replaceAll('\n', '\r\n'))).toBe(0);
    expect(lossesIn(prose(all, 0), prose(all.toSpliced(at % (all.length + 1), 0, ...added), 0))).toBe(0);
  });
});

test('in prose, removing any block is a change', () => {
  forAll(blocks, fc.nat(), (all, at) => {
    expect(lossesIn(prose(all, 0), prose(all.toSpliced(at % all.length, 1), 0))).toBe(1);
  });
});

test('merging takes both sides’ edits of different lines', () => {
  const fates = fc.array(fc.constantFrom('stays', 'ours drops', 'theirs drops', 'ours adds', 'theirs adds'));
  forAll(fates, (all) => {
    const text = (...sides) =>
      lines(
        all.flatMap((fate, index) => {
          const [side, verb] = fate.split(' ');
          const isDone = sides.includes(side);
          return [`line ${index}`, ...((verb === 'adds') === isDone ? [`extra ${index}`] : [])];
        }),
      );
    expect(mergeLines(text(), text('ours'), text('theirs'))).toBe(text('ours', 'theirs'));
  });
});
