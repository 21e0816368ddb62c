import { directiveCases } from '../support/memory.js';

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
