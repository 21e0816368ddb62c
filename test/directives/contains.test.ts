import { describe } from 'vitest';
import { folderMessageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

const folders = { 'r/*': { contains: ['a.json', '*.md', 'img/'] } };

directiveCases('contains', undefined, [
  {
    name: 'passes',
    contract: { folders },
    files: { 'r/[x]/a.json': '', 'r/[x]/b.md': '', 'r/[x]/img/c.png': '' },
    findings: [],
  },
  {
    name: 'reports each glob at the folder',
    contract: { folders },
    files: { 'r/x/deep/b.md': '', 'r/x/img': '' },
    findings: [
      { file: 'r/x', line: 1, code: 'contains', says: 'a.json is missing' },
      { file: 'r/x', line: 1, code: 'contains', says: 'nothing in the folder matches *.md' },
      { file: 'r/x', line: 1, code: 'contains', says: 'img/' },
    ],
  },
  { name: 'waits for finish', contract: { folders }, files: { 'r/x/z': '' }, findings: [], stage: 'write' },
  {
    name: 'applies to the root',
    contract: { folders: { '.': { contains: ['README.md'] } } },
    files: {},
    findings: [{ file: '.', line: 1, code: 'contains' }],
  },
  {
    name: 'is not met by a fixture or the contract',
    contract: { folders: { '.': { contains: ['**/*.json'] } } },
    files: { 'fixtures/f/a.json': '' },
    findings: [{ file: '.', line: 1, code: 'contains' }],
  },
  {
    name: 'sees ignored files',
    contract: { folders: { '.': { contains: ['*.log'] } }, ignore: ['*.log'] },
    files: { 'a.log': '' },
    findings: [],
  },
  {
    name: 'explains a rule that reads the file',
    contract: { folders: { r: { contains: ['*.json'] } }, files: { 'a.md': { assert: "read('b.json').x" } } },
    files: { 'r/a.md': '' },
    findings: [{ file: 'r', line: 1, code: 'contains' }],
  },
]);

describe('messages', () =>
  folderMessageCases([
    {
      block: { contains: ['x.md'] },
      input: { 'd/e/x.md': '' },
      findings: [{ file: 'd', line: 1, code: 'contains', message: 'x.md is missing from the folder; write it' }],
    },
    {
      block: { each: "files('*')", contains: ['x'], only: ['x'] },
      input: { 'd/a.json': {} },
      findings: [
        {
          file: 'd/a.json',
          line: 1,
          code: 'unevaluable',
          message: '"contains" applies to folders, but "each" gave it a file',
        },
      ],
    },
    {
      block: { contains: ['a.json'], rules: [{ assert: "read('a.json').x" }, { assert: "read('b.json').x" }] },
      input: { 'd/x': '' },
      findings: [
        { file: 'd', line: 1, code: 'contains', message: 'a.json is missing from the folder; write it' },
        {
          file: 'd',
          line: 1,
          code: 'unevaluable',
          message: "the file b.json is missing, so `read('b.json').x` cannot be evaluated",
        },
      ],
    },
  ]));
