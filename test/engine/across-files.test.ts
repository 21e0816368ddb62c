import { projectCases } from '../support/memory.js';

const copies = { 'memo.json': { computed: { n: "read('data.json').n" } } };
const memo = { 'r/memo.json': { n: 1 } };

// biome-ignore format: one case a line
projectCases([
  ['a sibling is data', { files: copies }, { ...memo, 'r/data.json': { n: 2 } }, ['r/memo.json:2 computed n']],
  ['each folder reads its own sibling', { files: copies }, { ...memo, 'r/data.json': { n: 1 }, 's/memo.json': { n: 1 }, 's/data.json': { n: 2 } }, ['s/memo.json:2 computed n']],
  ['a missing sibling is a finding', { files: copies }, memo, ['r/memo.json:2 unevaluable n | the file data.json is missing']],
  ['a missing sibling waits at write', { files: copies }, memo, [], { stage: 'write' }],
  ['a missing sibling is told once', { files: { 'memo.json': { rules: [{ assert: "read('x').a" }, { assert: "read('./x').b" }] } } }, memo, ['r/memo.json:1 unevaluable']],
  ['a broken sibling is told though no entry names it', { files: copies }, { ...memo, 'r/data.json': '{' }, ['r/data.json:1 parse']],
  ['a fault in a sibling stays in the reader', { files: copies }, { ...memo, 'r/data.json': {} }, ['r/memo.json:2 unevaluable n | in r/data.json:1, n is missing']],
  ['unless its own entry tells it', { files: { ...copies, 'data.json': { required: ['n'] } } }, { ...memo, 'r/data.json': {} }, ['r/data.json:1 required n']],
  ['which it does only if it is checked', { files: { ...copies, 'data.json': { required: ['n'] } } }, { ...memo, 'r/data.json': {} }, ['r/memo.json:2 unevaluable n'], { paths: ['r/memo.json'] }],
  ['each over another file stays in the entry too', { files: { 'memo.json': { each: "read('data.json').l", required: ['x'] } } }, { ...memo, 'r/data.json': { l: [{}] } }, ['r/memo.json:1 required | in r/data.json:3, l[0].x is missing']],
  ['a folder rule lands in each file', { folders: { '.': { each: "files('*/a.md')", computed: { id: '$file.dir', n: "read('n.json')" }, words: { min: 1 } } } }, { 'x/a.md': '---\nid: y\nn: 1\n---\n', 'x/n.json': '1' }, ['x/a.md:1 words', 'x/a.md:2 computed id']],
  ['unique across files, with one broken', { folders: { r: { each: "files('*.json')", unique: ['id'], count: { min: 3 } } } }, { 'r/a.json': { id: 1 }, 'r/b.json': '', 'r/c.json': { id: 1 } }, ['r/b.json:1 parse', 'r/c.json:2 unique id | id in r/a.json:2']],
  ['a total over a broken file is not judged', { folders: { r: { assert: "sum(files('*.json')[].n) == 2" } } }, { 'r/a.json': { n: 1 }, 'r/b.json': '' }, ['r/b.json:1 parse']],
  ['a folder finding sits at the folder', { folders: { r: { assert: "read('a.json').n == 2 && $file.name == 'r'" } } }, { 'r/a.json': { n: 1 } }, ['r:1 assert']],
  ['a cycle across files', { folders: { r: { acyclic: { nodes: "files('*.json')", id: '$file.stem', edges: 'needs' } } } }, { 'r/a.json': { needs: 'b' }, 'r/b.json': { needs: 'a' } }, ['r/a.json:2 acyclic needs']],
  ['images can be listed', { folders: { r: { each: "files('*.png')", assert: '$file.stem == lower($file.stem)' } } }, { 'r/A.png': Buffer.from([0, 255]) }, ['r/A.png:1 assert']],
  ['listed text is read for its prose', { folders: { r: { each: "files('*')", forbid: ['x'] } } }, { 'r/a.png': Buffer.from([0, 255]), 'r/b.txt': '\nx' }, ['r/a.png:1 parse', 'r/b.txt:2 forbid']],
  ['each over folders', { folders: { '.': { each: "folders('r/*')", contains: ['a'] } } }, { 'r/x/a': '', 'r/y/b': '' }, ['r/y:1 contains']],
  ['files() leaves out what is never checked', { ignore: ['skip.json'], folders: { '.': { each: "files('**/*.json')", count: { max: 0 } } } }, { 'skip.json': '', 'node_modules/a.json': '', 'fixtures/f/a.json': '', '.hidden/a.json': '' }, []],
  ['a folder name is no glob', { files: { 'a.json': { assert: "files('*.txt').length == 1" } } }, { '[x] (1)/a.json': {}, '[x] (1)/b.txt': '' }, []],
]);
