import { expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';

test.each([
  ["date('Due on Dec 8, 2027.')", '2027-12-08'],
  ["date('8. März 2027')", '2027-03-08'],
  ["date('8 de outubro de 2027')", '2027-10-08'],
  ["date('2027-03-08T10:00Z')", '2027-03-08'],
  ["date('Mon Jan 4 10:00:00 2027 +0100')", '2027-01-04'],
  ["date('1.º de maio de 2027')", '2027-05-01'],
  ["secondsBetween('2027-03-01 10:00:00 +0100', '2027-03-01 10:00:00+00')", 3600],
  ["date('25/03/2027')", '2027-03-25'],
  ["date('03/04/2027')", null],
  ["date('30 February 2027')", null],
  ["date('March 2027')", null],
  ['date(null)', null],
  ["secondsBetween('2027-03-01T10:00:00.1+02:00', '2027-03-01T08:01:00.3Z')", 60.2],
  ["secondsBetween('2027-03-01 10:00', '2027-03-01 09:00')", -3600],
])('%s is %j', (expression, value) => {
  expect(
    findingsOf(
      { files: { 'a.json': { assert: `${expression} == value`, nullable: ['value'] } } },
      { 'a.json': { value } },
    ),
  ).toEqual([]);
});

test.each(["'2027-02-30T10:00Z'", "'2027-03-01T10:00'", "'2027-03-01'"])(
  'secondsBetween refuses %s beside a time in UTC',
  (from) => {
    const block = { assert: `secondsBetween(${from}, '2027-03-01T10:00Z') < 1e9` };
    expect(findingsOf({ files: { 'a.json': block } }, { 'a.json': {} })).toMatchObject([{ code: 'unevaluable' }]);
  },
);
