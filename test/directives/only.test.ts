import { directiveCases } from '../support/memory.js';

const folders = { r: { contains: ['scores.json'], only: ['*.png', 'notes/*.md'] } };

directiveCases('only', undefined, [
  {
    name: 'passes, dot-files aside',
    contract: { folders },
    files: { 'r/scores.json': '', 'r/a.png': '', 'r/.keep': '', 'r/notes/a.md': '' },
    findings: [],
  },
  {
    name: 'reports at the stray entry',
    contract: { folders },
    files: { 'r/scores.json': '', 'r/tmp/a': '', 'r/notes/a.txt': '' },
    findings: [
      { file: 'r/notes/a.txt', line: 1, code: 'only', says: 'it may hold scores.json' },
      { file: 'r/tmp', line: 1, code: 'only' },
    ],
  },
  {
    name: 'takes a trailing slash for a folder',
    contract: { folders: { r: { only: ['docs/'] } } },
    files: { 'r/docs': '' },
    findings: [{ file: 'r/docs', line: 1, code: 'only' }],
  },
  {
    name: 'suggests the name meant',
    contract: { folders },
    files: { 'r/Score.json': '' },
    findings: [{ file: 'r/Score.json', line: 1, code: 'only', says: 'rename it to scores.json' }],
    stage: 'write',
  },
  {
    name: 'allows a folder on the way to what it contains',
    contract: { folders: { r: { contains: ['a/b.md'], only: [] } } },
    files: { 'r/a/b.md': '', 'r/a/c.md': '' },
    findings: [],
  },
  {
    name: 'spares what is never checked',
    contract: { folders: { '.': { only: [] } }, ignore: ['*.log'] },
    files: { 'a.log': '', 'node_modules/x': '', 'fixtures/y/z': '' },
    findings: [],
  },
]);
