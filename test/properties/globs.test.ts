import fc from 'fast-check';
import fastGlob from 'fast-glob';
import { expect, test } from 'vitest';
import { disk } from '../../src/files/disk.js';
import { expandGlob } from '../../src/files/expand.js';
import { folderOf } from '../../src/files/paths.js';
import { Tree } from '../../src/files/tree.js';
import { Glob } from '../../src/util/glob.js';
import { Project } from '../support/project.js';
import { forAll } from '../support/property.js';

const NAMES = ['a', 'b.md', '_c.md', '.d.md', 'c2.md', 'c10.md', 'c11.md'];
const PATHS = ['', 'x/', '_y/', '.z/', 'x/x/'].flatMap((folder) => NAMES.map((name) => folder + name));
const FOLDER_GLOBS = ['x', '*', '**', '[!_]*', '{x,_y}', '!(x)', '.z', '?', '_?'];
const NAME_GLOBS = [
  ...['*', '*.md', 'a', '?', '.*', '[ab]*', '[!_]*.md', '[^_]*', '[[:alpha:]].md', '{a,b.md}', '{a}', '{,_}c*'],
  ...['c{1..10}.md', 'c{2..12..4}.md', '{a..c}.md', '!(b).md', '+(a|c)*', '@(a|b.md)', '**/a', '{a,x/a}'],
];

test('an entry, files() and fast-glob all match the same files', () => {
  const project = new Project(Object.fromEntries(PATHS.map((path) => [path, ''])));
  const tree = new Tree(project.root, disk);
  forAll(
    fc.array(fc.constantFrom(...FOLDER_GLOBS), { maxLength: 2 }),
    fc.constantFrom(...NAME_GLOBS),
    (folders, name) => {
      const glob = [...folders, name].join('/');
      // fast-glob itself finds nothing below a folder that is written with a ?.
      const expected = fastGlob.sync(glob.replaceAll('?/', '[^.]/'), { cwd: project.root }).sort();
      const entry = new Glob(glob, { anyDepth: false });
      const listed = expandGlob(tree, '', glob, () => true).filter(({ kind }) => kind === 'file');
      expect(PATHS.filter((path) => entry.matches(path)).sort()).toEqual(expected);
      expect(listed.map(({ path }) => path)).toEqual(expected);
      expect(expected.filter((path) => !entry.reachesInto(folderOf(path)))).toEqual([]);
    },
  );
});
