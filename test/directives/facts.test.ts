import { expect, test } from 'vitest';
import { contractWith } from '../support/directives.js';
import { findingsOf, reportOn } from '../support/memory.js';

const DEPOTS = `Depot,Crates,Revenue,Returns
Port Ellen,120,1500000,3
Kirk Yetholm,85,940000,
West Linton,64,720000,7
East Linton,41,390000,2
`;
const FIELDS = { Crates: ['crate', 'box'], Revenue: ['revenue', 'sales'], Returns: ['return'] };
const FACTS = [{ rows: "read('d.csv')", name: 'Depot', fields: FIELDS }];

const findingsOn = (text, block = { facts: FACTS }) =>
  findingsOf({ files: { 'a.md': block } }, { 'a.md': text, 'd.csv': DEPOTS });
const flagged = (text) => findingsOn(text).map(({ message }) => /gives (.*) for/.exec(message)[1]);

test.each([
  ['Port Ellen shipped 120 crates.', []],
  ['Port Ellen shipped 85 crates.', ['85']],
  ['Port Ellen shipped 85 **crates**.', ['85']],
  ['Port Ellen shipped about 125 crates.', []],
  ['Port Ellen had seven returns.', ['seven']],
  ['Port Ellen had revenue of $1.5 million.', []],
  ['For Port Ellen, sales were $940k.', ['$940k']],
  ['Port Ellen, revenue: 940,000', ['940,000']],
  ['Port Ellen made an 85-crate delivery.', []],
  ['Yetholm shipped 120 crates.', ['120']],
  ['Linton shipped 120 crates.', []],
  ['Port Ellen shipped 120 crates, and West Linton 85 crates.', ['85']],
  ['Port Ellen and Kirk Yetholm shipped 120 crates and 85 crates.', []],
  ['We booked 85 crates for Port Ellen.', ['85']],
  ['Port Ellen beat the 64 crates from West Linton.', []],
  ['Port Ellen grew. It shipped 85 crates.', ['85']],
  ['Port Ellen passed West Linton. It shipped 85 crates.', []],
  ['Port Ellen grew.\n\nIt shipped 85 crates.', []],
  ['Kirk Yetholm had 9 returns.', []],
  ['Port Ellen shipped an average of 85 crates.', []],
  ['Port Ellen shipped 85 crates in the last 3 weeks.', []],
  ['Port Ellen shipped 35 crates more than before.', []],
  ['Port Ellen led 2025 sales.', []],
  ['`Port Ellen` shipped 85 crates.', ['85']],
  ['Port Ellen, unlike West Linton, shipped 120 crates.', []],
  ['Port Ellen shipped 120 of the 310 crates.', []],
  ['Port Ellen, crates: 120 returns: 3', []],
  ['Port Ellen: crates 120 returns 3', []],
  ['Port Ellen: crates 85, returns 7', ['85', '7']],
  ['Port Ellen: 120 crates 3 returns', []],
  ['Port Ellen has crates/returns 120/3.', []],
  ['Port Ellen: damaged crates 5', []],
  ['Port Ellen beats the average depot (crates 77).', []],
  ['Port Ellen increased sales $16,600.', []],
  ['The crates and returns of Port Ellen are 120 and 3.', []],
  ['The gap in revenue of Port Ellen is $560,000.', []],
  ['The revenue of Port Ellen is 1.6 times that of Kirk Yetholm.', []],
  ['Port Ellen (crates = 85) wins.', ['85']],
  ['The revenue of Port Ellen is $940,000.', ['$940,000']],
  ['The revenue for Port Ellen was $1.5 million.', []],
  ['| Rank | Depot | Crates |\n|-|-|-|\n| 1 | Port Ellen | 85 |', ['85']],
  ['| Depot | Crates |\n|-|-|\n| Port Ellen | 120 |\n| West Linton | 41 |', ['41']],
  ['| Depot | Revenue ($m) |\n|-|-|\n| Port Ellen | 1.5 |\n| West Linton | 0.9 |', ['0.9']],
])('%j', (text, expected) => expect(flagged(text)).toEqual(expected));

test('gives the cell and its place, and grounded stays silent on that figure', () => {
  const block = { facts: FACTS, grounded: { figures: "read('d.csv')" } };
  expect(findingsOn('West Linton shipped 999 crates.', block)).toMatchObject([
    { code: 'facts', column: 21, message: expect.stringMatching(/"West Linton", but that is 64, .*d\.csv:4/) },
  ]);
});

test('of several rows with one label, any may be meant, or their sum', () => {
  const contract = { files: { 'a.md': { facts: [{ ...FACTS[0], fields: ['Crates'] }] } } };
  const messagesOn = (count) =>
    findingsOf(contract, { 'a.md': `Oban sent ${count} crates.`, 'd.csv': 'Depot,Crates\nOban,12\nOban,15\n' }).map(
      ({ message }) => message,
    );
  expect([15, 27, 19].map(messagesOn)).toEqual([[], [], [expect.stringContaining('its 2 rows have 12 and 15')]]);
});

test.each([
  ['Oban made a profit of $300.', 1],
  ['Oban made a year-end profit of $300.', 1],
  ['| Depot | Profit |\n|-|-|\n| Oban | $300 |', 1],
  ['| Depot | Profit |\n|-|-|\n| Oban | ($300) |', 0],
  ['Oban made a profit of -$300.', 0],
  ['| Depot | Loss |\n|-|-|\n| Oban | $300 |', 0],
  ['| Depot | Profit |\n|-|-|\n| Oban | 300- |', 0],
  ['Oban made a loss of $300.', 0],
])('a minus may not get lost: %j', (text, count) => {
  const facts = [{ ...FACTS[0], fields: { Profit: ['profit', 'loss'] } }];
  const files = { 'a.md': text, 'd.csv': 'Depot,Profit\nOban,-300\nWick,200\n' };
  expect(findingsOf({ files: { 'a.md': { facts } } }, files)).toHaveLength(count);
});

test('a column of numbers may be the one that names the rows', () => {
  const facts = [{ ...FACTS[0], name: 'No', fields: ['Crates'] }];
  const files = { 'a.md': '| No. | Crates |\n|-|-|\n| 7 | 13 |', 'd.csv': 'No,Crates\n7,12\n' };
  expect(findingsOf({ files: { 'a.md': { facts } } }, files)).toHaveLength(1);
});

test('columns are their own words', () => {
  const facts = [{ ...FACTS[0], fields: ['Crates'] }];
  expect(findingsOn('Port Ellen shipped 1 crate and 85 boxes.', { facts })).toHaveLength(1);
});

test.each([
  [{ name: 'Town' }, 'Town'],
  [{ fields: ['Pallets'] }, 'Pallets'],
])('a column that no row has is never a pass: %j', (change, column) => {
  const contract = { files: { 'a.md': { facts: [{ ...FACTS[0], ...change }] } } };
  const { findings, skipped = [] } = reportOn(contract, { 'a.md': 'Port Ellen is fine.', 'd.csv': DEPOTS });
  expect(JSON.stringify([findings, skipped])).toContain(column);
});

test('one word cannot stand for two columns', () => {
  const facts = [{ ...FACTS[0], fields: { Crates: ['unit'], Returns: ['units'] } }];
  expect(() => contractWith({ facts })).toThrow('is a word for both');
});
