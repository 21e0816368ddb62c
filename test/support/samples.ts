// Outputs for `init` to learn from.
import { words } from './memory.js';

export const numbered = (samples, extension = 'json') =>
  Object.fromEntries(samples.map((sample, index) => [`out/${index + 1}.${extension}`, sample]));

export const INVOICES = [
  [3, 1999, 2, 550, 710],
  [7, 1205, 4, 325, 95],
  [5, 831, 9, 1270, 233],
].map(([qty, price, otherQty, otherPrice, tax], index) => ({
  id: `A-${index}`,
  lines: [
    { qty, price, amount: qty * price },
    { qty: otherQty, price: otherPrice, amount: otherQty * otherPrice },
  ],
  subtotal: qty * price + otherQty * otherPrice,
  tax,
  total: qty * price + otherQty * otherPrice + tax,
}));

export const csv = (header, rows) => `${[header, ...rows.map((row) => row.join(','))].join('\n')}\n`;

const AMOUNTS = [120, -35, 410, -72, 18, -260, 95, 33, -7, 512, -48, 61];

export const LEDGER = csv(
  'date,kind,amount,balance',
  AMOUNTS.map((amount, day) => [
    `2026-01-${10 + day}`,
    amount > 0 ? 'credit' : 'debit',
    amount,
    AMOUNTS.slice(0, day + 1).reduce((sum, each) => sum + each, 1000),
  ]),
);

export const RUNS = Object.fromEntries(
  Object.entries({ kiosk: 71, lantern: 48, meadow: 86, harbour: 63 }).flatMap(([name, score]) => [
    [`ideas/${name}/scores.json`, { idea: name, score }],
    [`ideas/${name}/memo.md`, `---\nscore: ${score}\n---\n## Verdict\n\nFinal score: ${score}/100\n\n${words(60)}\n`],
  ]),
);
