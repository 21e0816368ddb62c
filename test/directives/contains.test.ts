import { directiveCases } from '../support/memory.js';

const folders = { 'r/*': { contains: ['a.json', '*.md', 'img/'] } };

// biome-ignore format: one case a line
directiveCases('contains', undefined, [
  ['passes', { folders }, { 'r/[x]/a.json': '', 'r/[x]/b.md': '', 'r/[x]/img/c.png': '' }, []],
  ['reports each glob at the folder', { folders }, { 'r/x/deep/b.md': '', 'r/x/img': '' }, ['r/x:1 contains | a.json is missing', 'r/x:1 contains | nothing in the folder matches *.md', 'r/x:1 contains | img/']],
  ['waits for finish', { folders }, { 'r/x/z': '' }, [], { stage: 'write' }],
  ['applies to the root', { folders: { '.': { contains: ['README.md'] } } }, {}, ['.:1 contains']],
  ['is not met by a fixture or the contract', { folders: { '.': { contains: ['**/*.json'] } } }, { 'fixtures/f/a.json': '' }, ['.:1 contains']],
  ['sees ignored files', { folders: { '.': { contains: ['*.log'] } }, ignore: ['*.log'] }, { 'a.log': '' }, []],
  ['explains a rule that reads the file', { folders: { r: { contains: ['*.json'] } }, files: { 'a.md': { assert: "read('b.json').x" } } }, { 'r/a.md': '' }, ['r:1 contains']],
]);
