import { describe, expect, test } from 'vitest';
import { endings } from '../support/findings.js';
import { directiveCases, findingsOf } from '../support/memory.js';

const DATA = { score: 72, loss: -5, rate: 0.1424, verdict: 'no go', name: 'Acme Corp', year: 2026, none: null };
const row = ({ phrase, ...rest }) => ({
  block: { let: { d: "read('d.json')" }, states: [phrase] },
  files: { 'd.json': DATA },
  ...rest,
});
const wrong = (line, says) => ({ line, code: 'states', says });

directiveCases(
  'states',
  'a.md',
  [
    {
      name: 'sees through markup, case and spaces',
      phrase: 'Score: {d.score}/100',
      input: '**SCORE**:\n`72` / 100',
      findings: [],
    },
    {
      name: 'holds every occurrence, and names the source',
      phrase: 'Score: {d.score}',
      input: 'Score: 72\n\nThe score: 7.2.',
      findings: [{ ...wrong(3, 'says 7.2, but it must be 72 (from score in d.json:2)'), column: 12, endColumn: 15 }],
    },
    {
      name: 'gives the sentence to write',
      phrase: 'grew {d.rate * 100}%',
      input: 'It grew.',
      findings: [wrong(1, '"grew 14.24%"')],
    },
    {
      name: 'rounds to the digits written',
      phrase: 'grew {d.rate * 100}%',
      input: 'grew 14%, grew about 14.2 percent',
      findings: [],
    },
    {
      name: 'needs its percent sign',
      phrase: 'grew {d.rate * 100}%',
      input: 'grew 14%, and grew 30 heads',
      findings: [],
    },
    {
      name: 'takes a hedge before its currency',
      phrase: 'costs $\u007bd.score}',
      input: 'It costs over $70.',
      findings: [],
    },
    {
      name: 'minds the sign',
      phrase: 'change of {d.loss}',
      input: 'A change of −5.\nA change of 5.',
      findings: [wrong(2)],
    },
    {
      name: 'passes over what is no figure, no whole word, or code',
      phrase: 'Score: {d.score}',
      input: 'Score: 72. Score: pending. Score: 2026-03-14. Subscore: 4. `Score: 1`',
      findings: [],
    },
    { name: 'takes no part of a name', phrase: '{d.score} users', input: '72 users, all GPT-4 users', findings: [] },
    {
      name: 'takes no part of a number',
      phrase: '{d.score} users',
      input: '1,072 users',
      findings: [wrong(1, 'says 1,072')],
    },
    {
      name: 'can spell out a date or a scale',
      phrase: '{d.score} out of {100} in May {d.year}',
      input: '72 out of 100 in May 2025',
      findings: [wrong(1, 'says 2025')],
    },
    {
      name: 'takes a text in quotes or after an emoji',
      phrase: 'Verdict: {d.verdict}',
      input: '## Verdict: ❌ NO GO\n\nVerdict: "no go".',
      findings: [],
    },
    {
      name: 'reports another text',
      phrase: 'Verdict: {d.verdict}',
      input: 'Verdict: no goal',
      findings: [wrong(1, 'must be "no go"')],
    },
    {
      name: 'finds a text at the start',
      phrase: '{d.name} wins',
      input: 'So Acme Corp wins.\nZeta wins.',
      findings: [wrong(2, 'says "Zeta"')],
    },
    {
      name: 'finds a text between words, within a sentence',
      phrase: 'pick {d.name} for',
      input: 'We pick Acme Corp for it. We pick Zeta Inc for it.\n\nWe pick one. That is for good.',
      findings: [wrong(1, 'says "Zeta Inc"')],
    },
    {
      name: 'cannot state null',
      phrase: 'Score: {d.none}',
      input: 'Score: 1',
      findings: [{ code: 'unevaluable', says: 'none is null, not a number or a text to state' }],
    },
  ].map(row),
);

describe('each fault has a finding of its own', () =>
  endings('a.md', [
    [{ states: ["City: {'Oslo'}"] }, 'City: Rome\n\nCity: Rome', Array(2).fill("(from `'Oslo'`)")],
    [{ states: ["City: {' Oslo '}"] }, 'City: Oslo', []],
  ]));

describe('stated values', () => {
  const on = (prose, data = { n: 5, s: 'New York' }) => `---\n${JSON.stringify(data)}\n---\n${prose}`;
  const states = (phrase, more) => ({ states: [phrase], ...more });
  const MISSING = 'add those words';
  endings('a.md', [
    [
      states('Rate: {n / 3} or {1 / 30}, not {0.125}'),
      on(''),
      ['"Rate: 1.67 or 0.0333, not 0.125" (from `n / 3` with n = 5; from `1 / 30`; from `0.125`); add those words'],
    ],
    [states('Name: {s}'), on('', { s: ' ' }), ['cannot be evaluated']],
    [states('Cost: £{n}'), on('Cost: €5'), [MISSING]],
    [states('{n} users, 10%'), on('5 users, 10%'), []],
    [states('Final score {n}'), on('Finalscore 5'), [MISSING]],
    [states('Final score {n}'), on('Fi nal score 5'), [MISSING]],
    [states('Score {n}'), on('`Score` 5'), []],
    [states('Count {n}'), on('On 2026-01-02 and 10:30, Count 2026-03-04'), [MISSING]],
    [states('Pair {n} {s}'), on('Pair 5 New York'), []],
    [states('Pair {s} {n}'), on('Pair New York5'), [MISSING]],
    [states('in {s} today'), on('in a b c d e today'), ['(from s in a.md:2)']],
    [states('in {s} today'), on('in a b c d e f today'), [MISSING]],
    [states('City: {s}'), on('City: New Yorker'), ['(from s in a.md:2)']],
    [states('City: {s}'), on('City: "New York"'), []],
    [states('{s} wins'), on('“New York” wins'), []],
    [states('Sign: {s}'), on('Sign: A+b', { s: 'A+' }), []],
    [states('Score {$root.n}', { each: "section('A')" }), on('# A\nScore 5\n# B\nScore 6'), []],
  ]);
});

test.each([
  ['Score: 7', 5, '5'],
  ['Score: 7\n\nScore: 8', 5, undefined],
  ['Score: under 3', 50, undefined],
  ['Score: 7', 0.001, undefined],
  ['Score: 7', 0, '0'],
  ['Score: 5', -5, undefined],
  ['Score: -5', 5, '5'],
  ['Score: 7', -5, '-5'],
])('in %j, the fix to %d is %s', (prose, n, fix) => {
  const [finding] = findingsOf(
    { files: { 'a.md': { states: [`Score: {${n}}`] } } },
    { 'a.md': prose },
    { findsFixes: true },
  );
  expect(finding.fix?.text).toBe(fix);
});
