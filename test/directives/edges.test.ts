// Rarer paths through the directives, each held to the end of its message.
import { describe, expect, test } from 'vitest';
import { FirstOccurrences } from '../../src/directives/logic/first-occurrences.js';
import { runJob } from '../../src/engine/run/job.js';
import { Changes } from '../../src/model/reads.js';
import { scopeOn } from '../support/expressions.js';
import { called, findingsOf, planOf, RUN, shell } from '../support/memory.js';
import { mutationOf, nameOfRule, unprovenIn } from '../support/mutation.js';

/** Each row is a block, the file's content, and how each message ends. */
function endings(file, table, others) {
  test.each(table)('%j on %j', (block, input, expected, options) => {
    const findings = findingsOf({ files: { [file]: block } }, { [file]: input, ...others }, options);
    expect(
      findings.map(({ message }, index) => (message.endsWith(expected[index]) ? expected[index] : message)),
    ).toEqual(expected);
  });
}

const ADD = '; add that heading and its content';
const BOLD = (line, marks) =>
  `line ${line} has it in bold, which is not a heading; start that line with ${marks} instead`;
const RISKS = { sections: ['Risks'] };

describe('a missing section', () =>
  endings('a.md', [
    [RISKS, 'Text.\n\n**Other**\n\nMore\n**Risks** : \nSome.', [BOLD(6, '##')]],
    [{ sections: ['# Risks'] }, '**Risks**', [BOLD(1, '#')]],
    [{ each: "section('A')", ...RISKS }, '### A\n\n**Risks**', [BOLD(3, '####')]],
    [{ each: "section('A')", ...RISKS }, '###### A\n\n**Risks**', [BOLD(3, '######')]],
    [RISKS, 'The **Risks**', [ADD]],
    [RISKS, '**Risks**: many:', [ADD]],
    [RISKS, '```\nRisks\n---x\n```', [ADD]],
    [RISKS, '```cmd\nRisks\n  ==  \n```', ['so it is code; close the fence above the heading']],
    [RISKS, '```md\n##   Risks\n```', ['write the Markdown itself']],
    [{ sections: { required: ['A', 'B'] } }, '# B\nx\n# A\nx', []],
  ]));

describe('links', () =>
  endings(
    'w/a.md',
    [
      ...['#', '#top', '#L12', '#L1-L20', '#user-content-costs', '#costs:~:text=x', 'b.md#noise', 'dir.md#x', '/'].map(
        (url) => [{ links: 'strict' }, `# Costs\n[a](${url})`, []],
      ),
      [{ links: 'strict' }, '[a](#Lx) [b](#L1-Lx)', Array(2).fill('correct the anchor, or add the heading')],
      [{ links: 'strict' }, '[1][2] [see][2]', ['add a line [2]: with its target']],
      [
        { links: 'strict' },
        '# Costs\n[[#Costs]] [[b #Noise ]] [[./b]] [[../w/b]] [[b#^block]] [[b#Top#Noise]] [[sub/b#Only here]] [[b#Only here]]',
        [],
      ],
      [
        { links: 'strict' },
        '[[#Gone]] [[#Lost]]',
        Array(2).fill('names no heading of its page; correct it, or add the heading'),
      ],
      [{ links: 'strict' }, '[[zebra]] [[sub]]', Array(2).fill(']] names no page; correct it, or add the page')],
      [{ links: { wiki: 'b.md' } }, '[[b]]', []],
    ],
    { 'w/b.md': '# Noise', 'w/sub/b.md': '# Only here', 'w/dir.md/x.txt': '' },
  ));

test.each([
  {
    text: '[[Heat pump 2]]',
    guilty: ['x/hEAT PUMP 2.md', 'heat pump 2'],
    innocent: ['x/heat pump.md', 'meat pump 2.md'],
  },
  { text: '[a](b)', guilty: ['b', 'b.md'], innocent: ['c.md'] },
])('the dead link $text is blamed on the files that it could have named', ({ text, guilty, innocent }) => {
  const [{ reads }] = runJob(
    planOf({ 'contract.json': { 'a.md': { links: 'strict' } }, 'a.md': text }).jobs[0],
    RUN,
  ).rawFindings;
  expect([...guilty, ...innocent].filter((path) => new Changes([path]).affect(reads))).toEqual(guilty);
});

test.each([
  { block: { each: "files('*.json')", unique: ['id'] }, other: 'a.json' },
  { block: { acyclic: { nodes: "files('*.json')", id: 'key', edges: 'next' } }, other: 'b.json' },
])('$block is blamed on the other file too', ({ block, other }) => {
  const files = { 'd/a.json': { id: 1, key: 'a', next: ['b'] }, 'd/b.json': { id: 1, key: 'b', next: ['a'] } };
  const [{ reads }] = runJob(
    planOf({ 'contract.json': { contract: 1, folders: { d: block } }, ...files }).jobs[0],
    RUN,
  ).rawFindings;
  expect(new Changes([`d/${other}`]).affect(reads)).toBe(true);
});

describe('repeats among rows', () => {
  const rows = (...ids) => ids.map((id) => JSON.stringify({ o: { id } })).join('\n');
  const repeats = (row) => `repeats [${row}].o.id on line ${row + 1}; change it, or remove the repeat`;
  const long = (end) => 'x'.repeat(300) + end;
  endings(
    'a.jsonl',
    [
      [[1, 2, 3, 2], [1]],
      [
        [5, 1, 9, 1, 5, 9, 9],
        [1, 0, 2, 2],
      ],
      [['1', 1, '10', '01', ' 1', '1x', 'x1', 1.5, '1'], [0]],
      [['12345678901234567', '12345678901234568'], []],
      [[long('a'), long('b'), long('a')], [0]],
      [[null, null, [], true, true], [3]],
    ].map(([ids, firsts]) => [{ unique: ['o.id'] }, rows(...ids), firsts.map(repeats)]),
  );
});

describe('data', () =>
  endings('a.json', [
    [{ types: { a: 'json' } }, { a: '[1]' }, []],
    [{ types: { 'l[]': 'json' } }, { l: [1, '['] }, ['JSON', 'close every bracket']],
    [{ types: { a: 'url' } }, { a: ['https://example.com'] }, ['an http or https URL']],
    [
      { types: { a: 'date-time', b: 'time', c: 'date' } },
      { a: '2026-01-02T03:04:05', b: '03:04:05', c: 'x' },
      ['+02:00', '+02:00', 'YYYY-MM-DD'],
    ],
    [{ nested_required: { o: ['a.b'] } }, { o: { 'a.b': 1 } }, []],
    [{ nested_required: { o: ['a.b'] } }, { o: { a: {} } }, ['o.a.b is missing; add it']],
    [{ nested_required: { o: ['a[0]'] } }, { o: { a: [1] } }, ['add it']],
    [{ one_of: [['a'], ['b']], nullable: ['a'] }, { a: null }, []],
    [{ computed: { a: 'true' } }, { a: false }, ['it must be true']],
    [{ computed: { a: true } }, { a: true }, []],
    [{ computed: { l: '[1, 2]' } }, { l: [1] }, ['it must be [1, 2], from `[1, 2]`']],
    [{ computed: { l: '[a + b]' } }, { l: [0.1 + 0.2], a: 0.1, b: 0.2 }, []],
    [{ computed: { 'l[].key': '$key' } }, { l: [{ key: null }] }, []],
    [{ acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, { l: [{ id: null, to: [null] }] }, []],
    [
      { acyclic: { nodes: 'l', id: 'id', edges: 'to' } },
      {
        l: [
          { id: 1, to: [4, 3] },
          { id: 2, to: [1] },
          { id: 3, to: [3, 2] },
          { id: 4, to: [] },
        ],
      },
      ['1 → 3 → 2 → 1; remove one of its links'],
    ],
    [{ each: 'n', forbid: ['x'] }, { n: 1 }, ['rules on prose need text or a section']],
    [{ schema: { oneOf: [{}, {}] } }, {}, ['but matches branches 1 and 2']],
    [{ schema: { enum: [1, { a: 1 }] } }, { a: 1 }, []],
  ]));

describe('cells', () =>
  endings('a.csv', [
    [{ computed: { a: '3' } }, 'a,b\n3,1', ['or use number())']],
    [{ ranges: { a: { min: 1 } } }, 'a,b\n3,1', ['or use number())']],
    [{ types: { a: 'number' } }, 'a;b\n1,5;1', ['set decimal: "," in the entry)']],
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

describe('runs', () => {
  const wrote = (file) => called('Write', { file_path: file });
  endings('a.md', [
    [{ ran: ['make'] }, '', ['was not run in this turn; run it, and report what it gives'], { steps: [] }],
    [
      { ran: [{ command: 'make', output: 'ok' }] },
      '',
      ['when it was last run; fix the cause and run it again, with all its output'],
      { steps: [shell('make')] },
    ],
    [
      { ran: ['make'] },
      '',
      ['is masked in `make | tail`, so it may have failed; run it by itself'],
      { steps: [shell('make | tail')] },
    ],
    [
      { ran: [{ command: 'make', after: '*.c' }] },
      '',
      ['src/a.c changed after `make` was last run; run it again'],
      { steps: [shell('make'), wrote('src/a.c'), wrote('/elsewhere/b.c')] },
    ],
  ]);
});

test.each([
  {
    name: 'each way in which a run can fail',
    cases: [
      [],
      [shell('make', '', false)],
      [shell('make | tail')],
      [shell('make', '', null)],
      [shell('make'), called('Write', { file_path: 'a.c' })],
    ].map((steps) => [{ ran: [{ command: 'make', after: '*.c' }] }, '', { steps }]),
  },
  { name: 'each bound', cases: [{ min: 2 }, { min: 3 }, { max: 0 }].map((words) => [{ words }, 'one']) },
  { name: 'each count', cases: ['a', 'b'].map((each) => [{ each, count: { min: 1 } }, '---\na: []\nb: []\n---']) },
  { name: 'each number of hosts', cases: [2, 3].map((hosts) => [{ urls: { hosts } }, 'https://example.com']) },
  { name: 'each element that fails', cases: ['a', 'b'].map((text) => [{ each: `['${text}']`, assert: 'false' }, '']) },
  { name: 'each forbidden text', cases: ['a b', 'ab', 'a c'].map((text) => [{ forbid: ['/a ?./'] }, text]) },
  { name: 'each dead wikilink', cases: ['[[#a]]', '[[#b]]'].map((text) => [{ links: 'strict' }, text]) },
])('$name has its own fingerprint', ({ cases }) => {
  const prints = cases.map(
    ([block, text, options]) => findingsOf({ files: { 'a.md': block } }, { 'a.md': text }, options)[0].fingerprint,
  );
  expect(new Set(prints).size).toBe(cases.length);
});

test.each([
  [{ only: ['img/'] }, { 'd/img/a.png': '' }, []],
  [{ only: ['img/'] }, { 'd/img': '' }, ['d/img']],
  [{ only: ['img/*.png'] }, { 'd/img': '' }, ['d/img']],
  [{ only: ['a!b'] }, { 'd/a!b': '' }, []],
])('%j on %j', (block, files, strays) => {
  expect(findingsOf({ folders: { d: block } }, files).map(({ file }) => file)).toEqual(strays);
});

test('of a row, only the numbers are kept; anything else is left to the caller', () => {
  const scope = scopeOn({ 'a.jsonl': '{"l": [1]}\n{"l": [2]}\n' });
  const [first, second] = scope.file.rows;
  const firsts = new FirstOccurrences();
  const add = (data, { place }) => firsts.addRow(data, { ...scope, place });
  expect([add(5, first), add(3, second), add('x', second), add(5, second), add('x', first)]).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect([add(7, first.member('l').member(0)), add(7, scope.record)]).toEqual([false, false]);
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

describe('each fault has a finding of its own, and none lies outside its section', () =>
  endings('a.md', [
    [
      { grounded: { quotes: "'a source'" } },
      '"one two three four five" and "one two three four five"',
      Array(2).fill('quotation marks'),
    ],
    [{ each: "section('A')", grounded: { quotes: "'a source'" } }, '# A\nx\n# B\n"one two three four five"', []],
    [{ states: ["City: {'Oslo'}"] }, 'City: Rome\n\nCity: Rome', Array(2).fill("(from `'Oslo'`)")],
    [{ states: ["City: {' Oslo '}"] }, 'City: Oslo', []],
    [{ urls: { hosts: 2 } }, 'https://example.com/a https://example.org/b', []],
    [{ links: 'strict' }, 'A[^Note] and B[^gone].\n\n[^nOTE]: Text.', ['[^gone]: with its text']],
  ]));

test.each([
  [{ each: 'l[]', count: { min: 2 } }, 'a.json', { l: [1, 2] }, ['count l[] min 2'], []],
  [{ count: { min: 2, max: 3 } }, 'a.jsonl', '{}\n{}\n', ['count rows min 2', 'count rows max 3'], []],
  [{ count: { min: 1, max: 1 } }, 'a.jsonl', '{}\n', ['count rows min 1', 'count rows max 1'], ['count rows min 1']],
  [{ unique: ['id'] }, 'a.jsonl', '{"id": 1}\n{"id": 2}\n', ['unique id'], []],
  [{ urls: { hosts: 2 } }, 'a.md', 'http://example.com/a https://example.org/b', ['urls hosts 2'], []],
  [{ urls: { hosts: 1 } }, 'a.md', 'http://example.com/a', ['urls hosts 1'], []],
  [{ tables: true }, 'a.md', '| a |\n|-|\n| 1 |\n', ['tables whole tables'], []],
  [{ totals: true }, 'a.md', '| a | b |\n|-|-|\n| x | 1 |\n| Total | 1 |\n', ['totals every column'], []],
  [
    { nested_required: { o: ['a.b', 'c'] } },
    'a.json',
    { o: { 'a.b': 1, c: 1 } },
    ['required o.a.b', 'required o.c'],
    [],
  ],
])('%j is proven', (block, file, input, rules, unproven) => {
  const result = mutationOf({ files: { [file]: block } }, { [file]: input });
  expect([result.rules.map(nameOfRule), unprovenIn(result)]).toEqual([rules, unproven]);
});
