import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { brief, expectFindings, outcomeOf } from '../support/memory.js';
import { Project } from '../support/project.js';

const FAILS = { assert: 'false' };
const contractOn = (glob, more) => ({ contract: 1, files: { [glob]: FAILS }, ...more });
const empty = (...names) => Object.fromEntries(names.map((name) => [name, {}]));
const checked = (files, options) => outcomeOf(files, options).report.findings.map(({ file }) => file);

describe('globs', () => {
  const files = empty(
    'a.json',
    'x/a.json',
    'x/y/b.json',
    'x/.c.json',
    '.d/a.json',
    'x (1)/e\u0301.json',
    'node_modules/a.json',
    'repo/.git',
    'repo/a.json',
  );
  // biome-ignore format: one case a line
  test.each([
    ['a.json', ['a.json', 'x/a.json']],
    ['/a.json', ['a.json']],
    ['./x/*.json', ['x/a.json']],
    ['x/**', ['x/a.json', 'x/y/b.json']],
    ['{b,c}.json', ['x/y/b.json']],
    ['{x/y,.d}/*.json', ['.d/a.json', 'x/y/b.json']],
    ['.*.json', ['x/.c.json']],
    ['.d/**', ['.d/a.json']],
    ['**/.d/*', ['.d/a.json']],
    ['x (1)/*', ['x (1)/e\u0301.json']],
    ['é.json', ['x (1)/e\u0301.json']],
    ['contract.json', []],
    ['node_modules/*', []],
    ['repo/*', []],
  ])('%s', (glob, expected) => expect(checked({ 'contract.json': contractOn(glob), ...files })).toEqual(expected));

  test.each([
    [['y'], ['a.json', 'x/a.json']],
    [['x/**'], ['a.json']],
    [
      ['x', '!b.json'],
      ['a.json', 'x/y/b.json'],
    ],
  ])('ignore %j', (ignore, expected) => {
    expect(checked({ 'contract.json': contractOn('{a,b}.json', { ignore }), ...files })).toEqual(expected);
  });
});

describe('which contract', () => {
  const nested = {
    'contract.json': contractOn('a.json'),
    'p/contract.yaml': 'b.json: { assert: "false" }',
    ...empty('a.json', 'b.json', 'p/a.json', 'p/b.json'),
  };
  const fixtures = {
    'contract.json': contractOn('/*.json'),
    ...empty('fixtures/one/a.json', 'fixtures/one/expected.json'),
  };
  const elsewhere = { 'conf/rules.json': contractOn('/a.json'), ...empty('a.json', 'x/a.json') };

  // biome-ignore format: one case a line
  test.each([
    ['the nearest', nested, {}, ['a.json', 'p/b.json']],
    ['the nearest to a named file', nested, { paths: ['p/a.json', 'p/b.json', 'p'] }, ['p/b.json']],
    ['one above the working directory', { 'contract.json': contractOn('x/*'), ...empty('x/a', 'y/b') }, { cwd: 'y', paths: ['../x'] }, ['../x/a']],
    ['no nested one beside --contract', nested, { contractFile: 'contract.json' }, ['a.json', 'p/a.json']],
    ['one in a dot-folder', { 'contract.json': contractOn('a'), '.d/contract.json': contractOn('b'), '.d/b': '' }, {}, ['.d/b']],
    ['not an ABI', { 'contract.json': contractOn('contract.json'), 'x/contract.json': { contract: '0x1', abi: [] } }, {}, ['x/contract.json']],
    ['no fixture unless named', fixtures, {}, []],
    ['a named fixture is the root', fixtures, { paths: ['fixtures/one'] }, ['fixtures/one/a.json']],
    ['--contract roots at the working directory', elsewhere, { contractFile: 'conf/rules.json' }, ['a.json']],
    ['or at a path outside it', elsewhere, { contractFile: 'rules.json', cwd: 'conf', paths: ['../x'] }, ['../x/a.json']],
    ['--root sets it outright', elsewhere, { contractFile: 'conf/rules.json', root: 'x' }, ['x/a.json']],
  ])('%s', (_, files, options, expected) => expect(checked(files, options)).toEqual(expected));

  test('a foreign file is named if there is no contract', () => {
    expect(() => checked({ 'contract.json': { abi: [] } })).toThrow(
      /no contract\.json.*\ncontract\.json was passed over/,
    );
  });

  test('a folder argument runs its own rules and those below', () => {
    const files = {
      'contract.json': { contract: 1, folders: { '.': FAILS, 'r/**': FAILS, r: FAILS } },
      ...empty('r/a/b/f', 'r/c/f'),
    };
    expect(checked(files, { paths: ['r/a'] })).toEqual(['r/a', 'r/a/b']);
    expect(checked(files, { paths: ['r/c/f'] })).toEqual([]);
  });
});

test('links are followed only inside the root, and pipes are never opened', () => {
  const project = new Project({
    'contract.json': {
      contract: 1,
      files: { 'out/**/*.json': { required: ['a'] }, 'reader.json': { assert: "has(read('out/leaves.json').a)" } },
    },
    ...empty('real/a.json', 'out/keep.txt', 'reader.json', '../secret.json'),
  });
  const links = {
    'file.json': '../real/a.json',
    folder: '../real',
    loop: '..',
    'self.json': 'self.json',
    'leaves.json': '../../secret.json',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(`out/${name}`));
  project.sh('mkfifo out/pipe.json');
  expectFindings(
    project.findings(),
    [
      'out/file.json:1 required a',
      'out/folder/a.json:1 required a',
      'out/leaves.json:1 parse | leaves the root',
      'out/pipe.json:1 parse | never opened',
      'out/self.json:1 parse | loops',
      'reader.json:1 unevaluable | out of the root',
    ],
    brief,
  );
});

test('a folder that an entry spells out is not passed over for being a link out of the root', () => {
  const project = new Project({ 'contract.json': contractOn('out/*.json'), '../elsewhere/a.json': {} });
  symlinkSync('../elsewhere', project.path('out'));
  expectFindings(project.findings(), ['out:1 parse | leaves the root']);
});
