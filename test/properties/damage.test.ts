// Damage any input, and each rule either gives its verdict or is listed as skipped.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allDirectives } from '../../src/directives/index.js';
import { runJob } from '../../src/engine/run/job.js';
import { planOf, RUN } from '../support/memory.js';
import { forMany } from '../support/property.js';

const MEMO = `---
total: 1
---
## Costs

Score: 11. It costs $4,711. See [the plan](plan.md#nowhere). B has 11 crates. TODO

| Item | Cost |
|---|---|
| Pump | 20 |
| Pipe | 30 |
| Total | 99 |

\`\`\`json
{ "port": -1 }
\`\`\`
`;

const FILES = {
  'memo.md': MEMO,
  'plan.md': '---\na: 1\n---\n# Plan\n',
  'data.json': '{"score": 69, "rows": [{"n": -5, "s": "x", "y": 1, "z": 1}], "call": "{\\"a\\": 1}"}\n',
  'rates.toml': 'on = true\nvat = 20\n',
  'rows.csv': 'id,qty\nA,1\nB,-2\n',
  'log.jsonl': '{"n": 2}\n{"n": 1}\n',
  'tasks/1.yaml': 'id: T1\nneeds: [T2]\n',
  'tasks/2.yaml': 'id: T2\nneeds: [T1]\n',
  'tasks/3.yaml': 'id: T2\nneeds: [T9]\n',
};

const ROW = { each: 'rows[]' };
/** Each is broken by the files as they are. */
const RULES = {
  'memo.md': [
    { computed: { total: "sum(read('log.jsonl')[].n)" } },
    { states: ["Score: {read('data.json').score}"] },
    { grounded: { figures: "[read('data.json'), files('*.csv'), 11, 20, 30, 99]" } },
    { when: "read('rates.toml').on", forbid: ['TODO'] },
    { totals: ['Cost'] },
    { facts: [{ rows: "read('rows.csv')", name: 'id', fields: { qty: ['crate'] } }] },
    { links: 'strict' },
    { words: { max: 3 } },
    { urls: { min: 1 } },
    { sections: ['Risks'] },
    { mention: ['rollback'] },
    { each: '$body.rows', enums: { Item: ['Valve'] } },
    { each: '$body.code[].data', ranges: { port: { min: 0 } } },
  ],
  'data.json': [
    { ranges: { 'rows[].n': { min: 0 } } },
    { nested_required: { 'rows[]': ['id'] } },
    { ...ROW, types: { z: 'string' } },
    { ...ROW, lengths: { s: { min: 2 } } },
    { ...ROW, absent: ['y'] },
    { ...ROW, one_of: [['p'], ['q']] },
    { each: 'json(call)', allowed: ['b'] },
    { schema: { type: 'object', required: ['id'] } },
    { assert: "files('tasks/*').every(task => task.needs.length == 0)" },
    { references: [{ from: 'score', to: "files('tasks/*')[].id" }] },
  ],
  'rows.csv': [{ patterns: { qty: '^\\d' } }, { where: "id == 'B'", count: { max: 0 } }],
  'log.jsonl': [{ assert: '$prev == null || $prev.n < n' }],
  'tasks/*': [{ required: ['owner'] }],
  tasks: [
    { each: "files('*')", unique: ['id'] },
    { unique: ["files('*')[].id"] },
    { acyclic: { nodes: "files('*')", id: 'id', edges: 'needs' } },
  ],
};

const entryOf = (glob) => [glob, { rules: RULES[glob].map((block, index) => ({ id: `${glob} ${index}`, ...block })) }];
const CONTRACT = {
  contract: 1,
  limits: { text_mb: 0.002, data_mb: 0.002 },
  files: Object.fromEntries(Object.keys(RULES).slice(0, -1).map(entryOf)),
  folders: Object.fromEntries([entryOf('tasks')]),
};
const IDS = Object.keys(RULES).flatMap((glob) => entryOf(glob)[1].rules.map(({ id }) => id));

const atLine = (text, at, insert) =>
  text
    .split('\n')
    .toSpliced(at % text.split('\n').length, 0, insert)
    .join('\n');
/** None of these mends a fault, so a rule that runs must still find its own. */
const DAMAGES = {
  nul: (text, at) => `${text.slice(0, at % text.length)}\0${text.slice(at % text.length)}`,
  latin1: (text) => Buffer.from(`${text}\xe9\n`, 'latin1'),
  conflict: (text, at) => `<<<<<<< HEAD\n${atLine(text, at, '=======')}>>>>>>> other\n`,
  pointer: () => 'version https://git-lfs.github.com/spec/v1\n',
  large: (text) => text + '\n'.repeat(3000),
  fence: (text) => text.replace(/^(?:---\n.*\n---\n)?/, '$&~~~\n'),
  list: (text) => (text.startsWith('{"score') ? `[${text}]` : text),
  'no list': (text) =>
    text
      .replace(/\[(\{.*\})\]/, '$1')
      .replace(/needs: \[(.*)\]/, 'need: $1')
      .replace('on = true', 'on = "yes"'),
  row: (text, at) => {
    const rows = [...text.matchAll(/^(?:\| [PT].*\||[AB],.*|\{"n".*|\{ "port.*|id: .*)$/gm)];
    const { 0: row, index } = rows[at % rows.length] ?? { 0: text, index: 0 };
    return `${text.slice(0, index + row.length)},: "x | y |${text.slice(index + row.length)}`;
  },
  text: (text) => text.replace('"{\\"a', '"{a').replace('| 20 |', '| ask |'),
};

function unaccountedFor(files) {
  const { unmerged, skips: skipped } = runJob(planOf({ 'contract.json': CONTRACT, ...files }).jobs[0], RUN);
  const findings = unmerged.map(({ finding }) => finding);
  // Another finding may be in a baseline, so only the rule's own verdict or a skip will do.
  const verdicts = findings.filter(({ code, rule }) => rule && code === codeOf(rule));
  const heard = new Set([...verdicts, ...skipped].map(({ rule }) => rule));
  return { silent: IDS.filter((id) => !heard.has(id)), skipped };
}

function codeOf(id) {
  const [glob, index] = id.split(' ');
  return Object.keys(RULES[glob][index]).at(-1).replace('nested_', '');
}

test('with no damage, every rule gives its verdict', () => {
  expect(unaccountedFor(FILES)).toEqual({ silent: [], skipped: [] });
  // The others read nothing that could be damaged, or have no finding of their own. changes.test.ts has the rules on changes.
  const unused = allDirectives()
    .flatMap(({ key, isOnChanges }) => (isOnChanges ? [] : key))
    .filter((key) => !JSON.stringify(RULES).includes(`"${key}"`));
  expect(unused).toEqual(['nullable', 'tables', 'ran', 'contains', 'only']);
});

test('with any damage, every rule gives its verdict or is listed as skipped', () => {
  const damage = fc.tuple(
    fc.constantFrom(...Object.keys(FILES)),
    fc.constantFrom(...Object.keys(DAMAGES)),
    fc.nat(200),
  );
  forMany(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
    const files = Object.fromEntries(damages.map(([name, kind, at]) => [name, DAMAGES[kind](FILES[name], at)]));
    expect(unaccountedFor({ ...FILES, ...files }).silent).toEqual([]);
  });
});
