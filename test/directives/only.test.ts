import { directiveCases } from '../support/memory.js';

const folders = { r: { contains: ['scores.json'], only: ['*.png', 'notes/*.md'] } };

// biome-ignore format: one case a line
directiveCases('only', undefined, [
  ['passes, dot-files aside', { folders }, { 'r/scores.json': '', 'r/a.png': '', 'r/.keep': '', 'r/notes/a.md': '' }, []],
  ['reports at the stray entry', { folders }, { 'r/scores.json': '', 'r/tmp/a': '', 'r/notes/a.txt': '' }, ['r/notes/a.txt:1 only | it may hold scores.json', 'r/tmp:1 only']],
  ['takes a trailing slash for a folder', { folders: { r: { only: ['docs/'] } } }, { 'r/docs': '' }, ['r/docs:1 only']],
  ['suggests the name meant', { folders }, { 'r/Score.json': '' }, ['r/Score.json:1 only | rename it to scores.json'], { stage: 'write' }],
  ['allows a folder on the way to what it contains', { folders: { r: { contains: ['a/b.md'], only: [] } } }, { 'r/a/b.md': '', 'r/a/c.md': '' }, []],
  ['spares what is never checked', { folders: { '.': { only: [] } }, ignore: ['*.log'] }, { 'a.log': '', 'node_modules/x': '', 'fixtures/y/z': '' }, []],
]);
