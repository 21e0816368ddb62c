import { directiveCases, fileCases } from '../support/memory.js';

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
