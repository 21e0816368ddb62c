// After `--fix`, nothing but the fixed values differs. Other libraries read the files, so that our readers are not their own judge.
import fc from 'fast-check';
import Papa from 'papaparse';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import YAML from 'yaml';
import { planFixes } from '../../src/engine/fix/plan.js';
import { planOf, RUN } from '../support/memory.js';
import { forMany } from '../support/property.js';

const TEXTS = [
  'a',
  'no',
  'on',
  'y',
  'null',
  '~',
  '1e3',
  '007',
  '12:30',
  'a: b',
  'a #b',
  '- a',
  "it's",
  '"',
  'a, b',
  '[x]',
  '*x',
  ' a',
  'é😀',
  'a\nb',
  '\\',
  '|',
];
const text = fc.constantFrom(...TEXTS);
const row = fc.record(
  { label: fc.constantFrom('Pump', 'Pipe', 'Total'), right: text, stored: text },
  { noNullPrototype: true },
);
/** An index repeats an earlier row, which YAML writes as an alias. */
const rows = fc
  .array(fc.tuple(row, fc.nat(6)), { minLength: 1, maxLength: 4 })
  .map((all) => all.map(([own, earlier], index) => (earlier < index ? all[earlier][0] : own)));

const yaml = (options) => ({
  write: (list) => `# note\n${YAML.stringify({ rows: list }, { version: '1.1', ...options })}`,
  read: (source) => YAML.parse(source, { version: '1.1' }).rows,
});
const FORMATS = [
  {
    name: 'a.json',
    write: (list) => JSON.stringify({ rows: list }, null, '\t'),
    read: (source) => JSON.parse(source).rows,
  },
  { name: 'a.yaml', ...yaml({}) },
  { name: 'a.yaml', ...yaml({ collectionStyle: 'flow' }) },
  { name: 'a.yaml', ...yaml({ defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN' }) },
  {
    name: 'a.toml',
    write: (list) =>
      list
        .map(
          (each) =>
            `[[rows]]\n${Object.entries(each)
              .map(([key, value]) => `${key} = ${JSON.stringify(value)} # note\n`)
              .join('')}`,
        )
        .join(''),
    read: (source) => getStaticTOMLValue(parseTOML(source)).rows,
  },
  {
    name: 'a.csv',
    isRows: true,
    write: (list) => Papa.unparse(list, { newline: '\n' }),
    read: (source) => Papa.parse(source, { header: true, delimiter: ',' }).data,
  },
  {
    name: 'a.jsonl',
    isRows: true,
    write: (list) => list.map((each) => JSON.stringify(each)).join('\n'),
    read: (source) => source.split('\n').map((line) => JSON.parse(line)),
  },
];

test.each(FORMATS)(
  'in $name, each value is as it was, or is fixed to the right one and listed',
  ({ name, isRows, write, read }) => {
    const block = { ...(!isRows && { each: 'rows[]' }), computed: { stored: 'right' } };
    let fixedInAll = 0;
    forMany(rows, (list) => {
      const before = write(list);
      const [fixed] = planFixes(planOf({ 'contract.json': { [name]: block }, [name]: before }), RUN).files;
      const listed = new Set(fixed?.values.map(({ finding }) => Number(/\d+/.exec(finding.path))));
      expect(read(fixed?.after.toString() ?? before)).toEqual(
        list.map((each, index) => (listed.has(index) ? { ...each, stored: each.right } : each)),
      );
      expect(list.filter(({ label }, index) => label === 'Total' && listed.has(index))).toEqual([]);
      expect(fixed?.after.toString().split('# note').length ?? 0).toBe(fixed ? before.split('# note').length : 0);
      fixedInAll += listed.size;
    });
    expect(fixedInAll).toBeGreaterThan(50);
  },
);
