import { describe, expect, test } from 'vitest';
import { folderMessageCases } from '../support/findings.js';
import { directiveCases, findingsOf } from '../support/memory.js';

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

describe('messages', () =>
  folderMessageCases([
    {
      block: { only: ['notes.md', 'plan.json', 'sub/', '*.txt'] },
      input: { 'd/Notes.txt.bak': '', 'd/PLAN.yaml': '', 'd/notes.md': '', 'd/notez.md': '', 'd/sub': '' },
      findings: [
        {
          file: 'd/Notes.txt.bak',
          line: 1,
          code: 'only',
          message:
            'Notes.txt.bak does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
        },
        {
          file: 'd/PLAN.yaml',
          line: 1,
          code: 'only',
          message: 'PLAN.yaml does not belong in this folder; rename it to plan.json, or remove it',
        },
        {
          file: 'd/notez.md',
          line: 1,
          code: 'only',
          message:
            'notez.md does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
        },
        {
          file: 'd/sub',
          line: 1,
          code: 'only',
          message: 'sub does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
        },
      ],
    },
    {
      block: { only: [] },
      input: { 'd/x': '' },
      findings: [{ file: 'd/x', line: 1, code: 'only', message: 'x does not belong in this folder; remove it' }],
    },
    {
      block: { only: ['a/*.md'], contains: ['b/x.md'] },
      input: { 'd/a/y.txt': '', 'd/b/x.md': '', 'd/b/z': '', 'd/e/x.md': '' },
      findings: [
        {
          file: 'd/a/y.txt',
          line: 1,
          code: 'only',
          message: 'a/y.txt does not belong in this folder; remove it (it may hold b/x.md and a/*.md)',
        },
        {
          file: 'd/e',
          line: 1,
          code: 'only',
          message: 'e does not belong in this folder; remove it (it may hold b/x.md and a/*.md)',
        },
      ],
    },
  ]));

test.each([
  [{ only: ['img/'] }, { 'd/img/a.png': '' }, []],
  [{ only: ['img/'] }, { 'd/img': '' }, ['d/img']],
  [{ only: ['img/*.png'] }, { 'd/img': '' }, ['d/img']],
  [{ only: ['a!b'] }, { 'd/a!b': '' }, []],
])('%j on %j', (block, files, strays) => {
  expect(findingsOf({ folders: { d: block } }, files).map(({ file }) => file)).toEqual(strays);
});
