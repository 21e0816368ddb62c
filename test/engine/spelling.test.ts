import { expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { planOf, RUN } from '../support/memory.js';
import { Project } from '../support/project.js';

const RECORD = { status: 'open', line1: 'x', min_price: 1, rows: [{}, { amount: 1 }] };

function misspelt(block, files = { 'a.json': RECORD }, paths = []) {
  const plan = planOf({ 'contract.json': { contract: 1, files: { '?.*': block } }, ...files }, { paths });
  return check(plan, { ...RUN, findsMisspelt: true }).misspelt.map((text) => text.match(/(?<=")\S+(?=")/g).join(' '));
}

test.each([
  [{ required: ['status'], enums: { statsu: ['open'] } }, ['statsu status']],
  [{ ranges: { 'rows[].amuont': { min: 0 } } }, ['rows[].amuont rows[].amount']],
  [{ ranges: { 'rwos[].amount': { min: 0 } } }, ['rwos rows']],
  [{ each: 'rows[]', ranges: { Amount: { min: 0 } } }, ['Amount amount']],
  [{ rules: [{ when: { statsu: 'open' }, required: ['x'] }] }, ['statsu status']],
  [{ assert: '!has(statsu)' }, ['statsu status']],
  [{ each: 'rwos ?? []', required: ['x'] }, ['rwos rows']],
  [{ required: ['statsu'] }, []],
  [{ absent: ['statsu'] }, []],
  [{ required: ['rows'], types: { row: 'string' } }, []],
  [{ types: { 'rows[].amount': 'number', 'rwos[].qty': 'number' } }, ['rwos rows']],
  [{ enums: { colour: ['red'] } }, []],
  [{ types: { line2: 'string' } }, []],
  [{ types: { min_price: 'number', max_price: 'number' } }, []],
])('%j names %j', (block, expected) => expect(misspelt(block)).toEqual(expected));

test('a column of a table counts too', () => {
  const block = { each: '$body.rows', patterns: { Cots: '.' } };
  expect(misspelt(block, { 'a.md': '| Cost |\n|-|\n| 1 |\n' })).toEqual(['Cots Cost']);
});

test('one file that has the path is enough, and a check of some files cannot tell', () => {
  const block = { enums: { statsu: ['open'] } };
  expect(misspelt(block, { 'a.json': RECORD, 'b.json': { statsu: 'open' } })).toEqual([]);
  expect(misspelt(block, undefined, ['a.json'])).toEqual([]);
});

test('check and doctor name it', () => {
  const project = new Project({ 'contract.yaml': '"*.json":\n  enums: { statsu: [open] }\n', 'a.json': RECORD });
  for (const command of ['check', 'doctor'])
    expect(project.run([command]).stdout).toContain('contract.yaml:2: no file has "statsu"; did you mean "status"?');
});

test('a fixture that lacks a field on purpose is no sign of a typo', () => {
  const files = { 'fixtures/broken/a.json': RECORD };
  expect(misspelt({ enums: { statsu: ['open'] } }, files, ['fixtures/broken'])).toEqual([]);
});
