import { projectCases } from '../support/memory.js';

const copies = { 'memo.json': { computed: { n: "read('data.json').n" } } };
const memo = { 'r/memo.json': { n: 1 } };

projectCases([
  {
    name: 'a sibling is data',
    contract: { files: copies },
    files: { ...memo, 'r/data.json': { n: 2 } },
    findings: [{ file: 'r/memo.json', line: 2, code: 'computed', path: 'n' }],
  },
  {
    name: 'each folder reads its own sibling',
    contract: { files: copies },
    files: { ...memo, 'r/data.json': { n: 1 }, 's/memo.json': { n: 1 }, 's/data.json': { n: 2 } },
    findings: [{ file: 's/memo.json', line: 2, code: 'computed', path: 'n' }],
  },
  {
    name: 'a missing sibling is a finding',
    contract: { files: copies },
    files: memo,
    findings: [{ file: 'r/memo.json', line: 2, code: 'unevaluable', path: 'n', says: 'the file data.json is missing' }],
  },
  { name: 'a missing sibling waits at write', contract: { files: copies }, files: memo, findings: [], stage: 'write' },
  {
    name: 'a missing sibling is told once',
    contract: { files: { 'memo.json': { rules: [{ assert: "read('x').a" }, { assert: "read('./x').b" }] } } },
    files: memo,
    findings: [{ file: 'r/memo.json', line: 1, code: 'unevaluable' }],
  },
  {
    name: 'a broken sibling is told though no entry names it',
    contract: { files: copies },
    files: { ...memo, 'r/data.json': '{' },
    findings: [{ file: 'r/data.json', line: 1, code: 'parse' }],
  },
  {
    name: 'a fault in a sibling stays in the reader',
    contract: { files: copies },
    files: { ...memo, 'r/data.json': {} },
    findings: [
      { file: 'r/memo.json', line: 2, code: 'unevaluable', path: 'n', says: 'in r/data.json:1, n is missing' },
    ],
  },
  {
    name: 'unless its own entry tells it',
    contract: { files: { ...copies, 'data.json': { required: ['n'] } } },
    files: { ...memo, 'r/data.json': {} },
    findings: [{ file: 'r/data.json', line: 1, code: 'required', path: 'n' }],
  },
  {
    name: 'which it does only if it is checked',
    contract: { files: { ...copies, 'data.json': { required: ['n'] } } },
    files: { ...memo, 'r/data.json': {} },
    findings: [{ file: 'r/memo.json', line: 2, code: 'unevaluable', path: 'n' }],
    paths: ['r/memo.json'],
  },
  {
    name: 'each over another file stays in the entry too',
    contract: { files: { 'memo.json': { each: "read('data.json').l", required: ['x'] } } },
    files: { ...memo, 'r/data.json': { l: [{}] } },
    findings: [{ file: 'r/memo.json', line: 1, code: 'required', says: 'in r/data.json:3, l[0].x is missing' }],
  },
  {
    name: 'a folder rule lands in each file',
    contract: {
      folders: {
        '.': { each: "files('*/a.md')", computed: { id: '$file.dir', n: "read('n.json')" }, words: { min: 1 } },
      },
    },
    files: { 'x/a.md': '---\nid: y\nn: 1\n---\n', 'x/n.json': '1' },
    findings: [
      { file: 'x/a.md', line: 1, code: 'words' },
      { file: 'x/a.md', line: 2, code: 'computed', path: 'id' },
    ],
  },
  {
    name: 'unique across files, with one broken',
    contract: { folders: { r: { each: "files('*.json')", unique: ['id'], count: { min: 3 } } } },
    files: { 'r/a.json': { id: 1 }, 'r/b.json': '', 'r/c.json': { id: 1 } },
    findings: [
      { file: 'r/b.json', line: 1, code: 'parse' },
      { file: 'r/c.json', line: 2, code: 'unique', path: 'id', says: 'id in r/a.json:2' },
    ],
  },
  {
    name: 'a total over a broken file is not judged',
    contract: { folders: { r: { assert: "sum(files('*.json')[].n) == 2" } } },
    files: { 'r/a.json': { n: 1 }, 'r/b.json': '' },
    findings: [{ file: 'r/b.json', line: 1, code: 'parse' }],
  },
  {
    name: 'a folder finding sits at the folder',
    contract: { folders: { r: { assert: "read('a.json').n == 2 && $file.name == 'r'" } } },
    files: { 'r/a.json': { n: 1 } },
    findings: [{ file: 'r', line: 1, code: 'assert' }],
  },
  {
    name: 'a cycle across files',
    contract: { folders: { r: { acyclic: { nodes: "files('*.json')", id: '$file.stem', edges: 'needs' } } } },
    files: { 'r/a.json': { needs: 'b' }, 'r/b.json': { needs: 'a' } },
    findings: [{ file: 'r/a.json', line: 2, code: 'acyclic', path: 'needs' }],
  },
  {
    name: 'images can be listed',
    contract: { folders: { r: { each: "files('*.png')", assert: '$file.stem == lower($file.stem)' } } },
    files: { 'r/A.png': Buffer.from([0, 255]) },
    findings: [{ file: 'r/A.png', line: 1, code: 'assert' }],
  },
  {
    name: 'listed text is read for its prose',
    contract: { folders: { r: { each: "files('*')", forbid: ['x'] } } },
    files: { 'r/a.png': Buffer.from([0, 255]), 'r/b.txt': '\nx' },
    findings: [
      { file: 'r/a.png', line: 1, code: 'parse' },
      { file: 'r/b.txt', line: 2, code: 'forbid' },
    ],
  },
  {
    name: 'each over folders',
    contract: { folders: { '.': { each: "folders('r/*')", contains: ['a'] } } },
    files: { 'r/x/a': '', 'r/y/b': '' },
    findings: [{ file: 'r/y', line: 1, code: 'contains' }],
  },
  {
    name: 'files() leaves out what is never checked',
    contract: { ignore: ['skip.json'], folders: { '.': { each: "files('**/*.json')", count: { max: 0 } } } },
    files: { 'skip.json': '', 'node_modules/a.json': '', 'fixtures/f/a.json': '', '.hidden/a.json': '' },
    findings: [],
  },
  {
    name: 'a folder name is no glob',
    contract: { files: { 'a.json': { assert: "files('*.txt').length == 1" } } },
    files: { '[x] (1)/a.json': {}, '[x] (1)/b.txt': '' },
    findings: [],
  },
]);
