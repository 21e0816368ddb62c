// A project that is changed in memory, and a run that is watched: what `test`, `mutate` and `explain` build on.
import { describe, expect, test } from 'vitest';
import { transcriptOf } from '../../src/agent/transcript/transcript.js';
import { check } from '../../src/engine/check.js';
import { LoadedRoot } from '../../src/engine/loaded-root.js';
import { planOf, ROOT, RUN, shell, TODAY } from '../support/memory.js';

function projectOf(entries, files, top) {
  const [{ contractRoot }] = planOf({ 'contract.json': { contract: 1, files: entries, ...top }, ...files }).jobs;
  return new LoadedRoot(contractRoot, { today: TODAY, transcript: transcriptOf([shell('ls')], ROOT) });
}

const set = (file, keys, data) => ({ kind: 'set', file, keys, data });
const remove = (file, keys) => ({ kind: 'remove', file, keys });
const splice = (file, start, end, text) => ({ kind: 'splice', file, start, end, text });

describe('changes in memory', () => {
  const FILES = {
    'a.json': { n: 1, m: 1 },
    'a.md': '---\nn: 1\n---\nOne.',
    'a.csv': 'n,m\n1,1\n2,2\n3,3\n',
    'a.yaml': 'n: 1\n---\nn: 2\n---\nn: 3\n',
    'd/b.json': {},
  };

  /** What the expression gives after each mutant is made on top of the one before. */
  function after(expression, ...mutants) {
    const original = projectOf({ '/d/b.json': { assert: 'false', message: `{text(${expression})}` } }, FILES);
    const project = mutants.reduce((each, mutant) => each.mutated(mutant), original);
    return project.check(project.targets)[0].finding.message;
  }

  test.each([
    ["read('/a.json')", [[set('a.json', ['n'], 2), remove('a.json', ['m']), set('a.md', ['x'], 3)]], '{"n":2}'],
    [
      "read('/a.json')",
      [[set('a.json', ['n'], 2)], [set('a.md', ['n'], 3)], [set('a.json', ['m'], 4)]],
      '{"n":2,"m":4}',
    ],
    ["json(source('/a.json')).n", [[set('a.json', ['n'], 2)]], '2'],
    ["source('/a.md').slice(-4)", [[splice('a.md', 13, 16, 'Two')]], 'Two.'],
    ["read('/a.md').n", [[splice('a.md', 7, 8, '5')]], '5'],
    [
      "[read('/a.md').n, read('/a.md').$body.text]",
      [[set('a.md', ['n'], 2)], [set('a.json', ['n'], 2)], [splice('a.md', 13, 16, 'Two')]],
      '[2,"Two."]',
    ],
    ["read('/a.csv')[].n", [[set('a.csv', [0, 'n'], 7)]], '["7","2","3"]'],
    ["read('/a.yaml')", [[remove('a.yaml', [0])]], '[{"n":2},{"n":3}]'],
    ["read('/a.yaml')", [[remove('a.yaml', [0]), remove('a.yaml', [0])]], '{"n":3}'],
    ["[exists('/a.json'), $calls.length]", [[{ kind: 'delete', file: 'a.json' }]], '[false,1]'],
    ['$calls.length', [[{ kind: 'empty transcript', file: '' }, set('gone.json', ['n'], 1)]], '0'],
  ])('%s (%#)', (expression, mutants, expected) => {
    expect(after(expression, ...mutants).replaceAll(' ', '')).toBe(expected);
  });

  test('each file is parsed once, and the original stays as it was', () => {
    const project = projectOf({ 'a.json': { enums: { n: [1] } } }, FILES);
    const mutated = project.mutated([set('a.json', ['n'], 2)]);
    expect(mutated.open('a.md')).toBe(project.open('a.md'));
    expect([mutated, project].map((each) => each.check(each.targets).length)).toEqual([1, 0]);
    expect([project.open('d'), project.open('gone')]).toEqual([undefined, undefined]);
  });

  test('after a rule is cut short, the files are parsed anew', () => {
    const files = { 'a.json': { s: `${'a'.repeat(40)}!` } };
    const project = projectOf({ 'a.json': { patterns: { s: '^(a+)+$' } } }, files, { limits: { seconds: 0.02 } });
    const before = project.open('a.json');
    const mutated = project.mutated([]);
    expect(mutated.check(mutated.targets).map(({ finding }) => finding.code)).toEqual(['limit']);
    expect(project.open('a.json')).not.toBe(before);
  });

  test('it tells which files the rules opened', () => {
    const project = projectOf({ 'a.json': { assert: "read('a.md').n == 2" } }, FILES);
    const [opened, before] = [[], project.open('a.json')];
    project.check(project.targets, undefined, (path) => opened.push(path));
    expect([opened, project.open('a.json') === before]).toEqual([['a.json', 'a.md'], true]);
  });
});

test.each([
  [{ required: ['n'] }, ['entered 1', 'reached required']],
  [{ required: ['x'] }, ['entered 1', 'reached required', 'fired required']],
  [{ assert: 'x' }, ['entered 1', 'reached assert', 'failed assert: x is missing']],
  [{ when: 'x', required: ['n'] }, ['failed when: x is missing']],
  [{ assert: "read('broken.json').n" }, ['entered 1', 'reached assert', /^failed assert: broken.json does not parse/]],
  [{ assert: 'json(s)' }, ['entered 1', 'reached assert', /^failed assert/, /^failed assert: .*JSON/]],
  [{ each: 'l[]', where: '$ > 1', count: { max: 1 } }, ['counted 2 of 3', 'fired count', 'entered 2']],
])('an observer sees what %j does', (block, expected) => {
  const log = [];
  const nameOf = (rule) => rule?.keys.find((key) => ['required', 'assert'].includes(key)) ?? 'when';
  const observer = {
    entered: (_, scopes) => log.push(`entered ${scopes.length}`),
    reached: (rule, { kept, walked }) =>
      log.push(kept ? `counted ${kept.length} of ${walked.length}` : `reached ${nameOf(rule)}`),
    fired: (_, { code }) => log.push(`fired ${code}`),
    failed: (rule, _, reason) => log.push(`failed ${nameOf(rule)}: ${reason}`),
  };
  const plan = planOf({
    'contract.json': { 'a.json': block },
    'a.json': { n: 1, s: '{', l: [1, 2, 3] },
    'broken.json': '{',
  });
  const { report } = check(plan, { ...RUN, observer });
  expect(log).toEqual(expected.map((each) => expect.stringMatching(each)));
  // An observer may care only for what fires.
  expect(check(plan, { ...RUN, observer: { fired() {} } }).report).toEqual(report);
});
