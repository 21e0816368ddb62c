import { describe, expect, test } from 'vitest';
import { runJob } from '../../src/engine/run/job.js';
import { Changes } from '../../src/model/reads.js';
import { endings, expectOwnFingerprints, messageCases } from '../support/findings.js';
import { directiveCases, fileCases, planOf, RUN } from '../support/memory.js';

const files = { 'd/my notes.md': '', 'top.md': '', 'd/img/logo.png': '' };

directiveCases('links', 'd/a.md', [
  {
    name: 'passes',
    block: { links: true },
    input:
      '[a](my%20notes.md#x) [b](<my notes.md>) [c](../top.md?x) [d](/top.md) [e](img/) [f](#x) ' +
      '[g](mailto:a@example.com) [h](//example.com/x) `[i](no)`',
    findings: [],
    files,
  },
  {
    name: 'reports links and images',
    block: { links: true },
    input: 'x\n[a](gone.md)\n![b](img/logos.png)\n<img src="no.png">',
    findings: [
      { line: 2, code: 'links', says: '"gone.md" names no file' },
      { line: 3, code: 'links', says: 'did you mean "logo.png"?' },
      { line: 4, code: 'links', says: 'the image' },
    ],
    files,
  },
  {
    name: 'minds letter case',
    block: { links: true },
    input: '[a](../TOP.md)',
    findings: [{ line: 1, code: 'links' }],
    files,
  },
  {
    name: 'does not leave the root',
    block: { links: true },
    input: '[a](../../x.md)',
    findings: [{ line: 1, code: 'links', says: 'out of the root' }],
  },
]);

const pages = {
  'b.md': '## Set up, again\n## Set up, again\n## C {#see}\n<a name="Old"></a>',
  'wiki/Big Cats.md': '# Diet',
  'img/x.png': '',
};
const strict = (name, input, says, links = 'strict') => ({
  name,
  block: { links },
  input,
  files: pages,
  findings: says.map((part) => ({ code: 'links', says: part })),
});

fileCases('a.md', [
  strict(
    'live anchors',
    '# Éa\n[a](b#set-up-again-1) [b](b.md#see) [c](b.md#old) [d](#%C3%A9a) [e](#top) [f](img/x.png#y)',
    [],
  ),
  strict('dead anchors', '[a](b.md#set-up-agian) [b](#x)', ['did you mean "#set-up-again"', '"#x" names no heading']),
  strict(
    'brackets that are no references',
    'm[i][j], [1][2], `[a][b]`, \\[a][b], [[1, 2], [3]], [[ -f x ]], a[^1][^2]\n\n[^1]: x\n[^2]: y',
    [],
  ),
  strict('references and footnotes', '[a][r], [b][] and c[^n]', ['reference "r"', 'reference "b"', 'footnote [^n]']),
  strict('a space in a path', '[a](wiki/Big Cats.md) but [sic](see the note)', ['write "wiki/Big%20Cats.md"']),
  strict('live wikilinks', '[[big cats]] [[wiki/Big Cats|cats]] [[Big Cats.md#Diet]] ![[x.png]] [[TOC]]', []),
  strict('dead wikilinks', '[[big cat]] [[Big Cats#Prey]]', ['did you mean "big cats"', 'names no heading']),
  strict('wikilinks name only the pages of the wiki', '[[b]] [[Big Cats]]', ['[[b]] names no page in wiki/**'], {
    wiki: 'wiki/**',
  }),
  strict('a base', '[a](Big%20Cats.md) [b](b.md)', ['"b.md" names no file'], { base: '/wiki' }),
  strict('true checks only files', '[a](b) [[x]] [c](#y) [d][e]', ['did you mean "b.md"'], true),
]);

describe('messages', () =>
  messageCases('a.md', [
    {
      block: { links: true },
      input: '[a](gone.md) [b](%zz) [c](x/y:z) [d](a.md/x) [e](HTTP://x) [f](a+b.c-1:x) [g](a.md?x#y) [h](x//y)',
      findings: [
        { line: 1, code: 'links', message: 'the link "gone.md" names no file; correct the path, or add the file' },
        { line: 1, code: 'links', message: 'the link "%zz" names no file; correct the path, or add the file' },
        { line: 1, code: 'links', message: 'the link "x/y:z" names no file; correct the path, or add the file' },
        { line: 1, code: 'links', message: 'the link "a.md/x" names no file; correct the path, or add the file' },
        { line: 1, code: 'links', message: 'the link "x//y" names no file; correct the path, or add the file' },
      ],
    },
    { block: { links: false, words: { min: 1 } }, input: '[a](gone.md)', findings: [] },
  ]));

describe('anchors, references and wikilinks', () =>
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
  expect([...guilty, ...innocent].filter((path) => new Changes([path]).affects(reads))).toEqual(guilty);
});

describe('footnotes', () =>
  endings('a.md', [[{ links: 'strict' }, 'A[^Note] and B[^gone].\n\n[^nOTE]: Text.', ['[^gone]: with its text']]]));

test('each dead wikilink has its own fingerprint', () =>
  expectOwnFingerprints(['[[#a]]', '[[#b]]'].map((text) => [{ links: 'strict' }, text])));
