// `npm run test:package`: installs the package in each way that the README offers, outside this checkout.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import glob from 'fast-glob';
import { afterAll, expect, test } from 'vitest';
import { Project, REPOSITORY } from '../support/project.js';

const scratch = mkdtempSync(join(tmpdir(), 'contract-package-'));
// npm needs the person's own settings, but not those that `npm run` passes down about this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?:package|lifecycle|config_(?:local_)?prefix)/.test(name)),
);
const run = (program, args, cwd) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const [packed] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', scratch], REPOSITORY));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A repository with the files as they are now, committed or not. */
function gitUrl() {
  const folder = mkdtempSync(join(scratch, 'repository-'));
  cpSync(REPOSITORY, folder, { recursive: true, filter: (path) => !['node_modules', '.git'].includes(basename(path)) });
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...identity, 'commit', '-qm', 'Package'],
  ])
    run('git', args, folder);
  return `git+${pathToFileURL(folder)}`;
}

const WAYS = {
  'a tarball': () => ({ args: [join(scratch, packed.filename)], bin: 'node_modules/.bin', library: '.' }),
  'a tarball, globally': () => ({
    args: ['-g', '--prefix', '../global', join(scratch, packed.filename)],
    bin: '../global/bin',
    library: '../global/lib',
  }),
  // As pre-commit 4 installs a hook.
  'a git URL, globally': () => ({
    args: ['-g', '--install-links', '--allow-git=root', '--prefix', '../global', gitUrl()],
    bin: '../global/bin',
    library: '../global/lib',
  }),
  'a git URL': () => ({ args: ['--allow-git=root', gitUrl()], bin: 'node_modules/.bin', library: '.' }),
};

const sum = (first, second, total = first + second) => ({ parts: [first, second], total });

test.each(Object.keys(WAYS))('installed from %s, it works', (way) => {
  const project = new Project({
    'package.json': { private: true },
    'out/a.json': sum(20, 22),
    'out/b.json': sum(3, 4),
    'out/c.json': sum(11, 8),
  });
  const { args, bin, library } = WAYS[way]();
  run('npm', ['install', '--no-audit', '--no-fund', ...args], project.root);
  const contract = (...words) => project.exec(project.path(`${bin}/contract`), words);

  expect(contract('init', 'out')).toMatchObject({ status: 0 });
  expect(contract('check')).toMatchObject({ status: 0 });
  expect(contract('install', 'claude')).toMatchObject({ status: 0 });
  expect(contract('doctor')).toMatchObject({ status: 0 });
  project.write({ 'out/b.json': sum(3, 4, 8) });
  expect(contract('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('total is 8; it must be 7') });

  const script = `import { loadContract } from 'contract-check';
    const report = await (await loadContract(process.argv[2])).check();
    console.log(report.summary.errors);`;
  project.write({ [`${library}/use.mjs`]: script });
  expect(project.exec(process.execPath, [`${library}/use.mjs`, 'contract.json'])).toEqual({
    status: 0,
    stdout: '1\n',
    stderr: '',
  });
  expect(project.sh(`ls ${library}/node_modules`).stdout).toBe('contract-check\n');
});

test('from the tarball, it reads each kind of document', () => {
  const sample = (name) => readFileSync(join(REPOSITORY, 'test/documents/files', name));
  const sources = {
    xlsx: sample('xlsxwriter.xlsx'),
    docx: sample('pandoc.docx'),
    pdf: sample('reportlab.pdf'),
    html: '<p>12.5',
    xml: '<a n="12.5"/>',
  };
  const project = new Project({
    'package.json': { private: true },
    'contract.json': { '*/a.md': { grounded: { figures: "files('s.*')" } } },
  });
  for (const [kind, content] of Object.entries(sources))
    project.write({
      [`${kind}/s.${kind}`]: content,
      [`${kind}/a.md`]: `${/docx|pdf/.test(kind) ? '48,200' : '12.5'} and 999`,
    });
  run('npm', ['install', '--no-audit', '--no-fund', join(scratch, packed.filename)], project.root);
  const { stdout } = project.exec(project.path('node_modules/.bin/contract'), ['check']);
  expect(stdout.match(/error: \w+ \w+ \S+/g)).toEqual(Array(5).fill('error: the figure 999'));
});

test('its types serve a strict project that has no others', () => {
  const source = `import { ContractError, type Finding, loadContract } from 'contract-check';
    const findings: readonly Finding[] = (await (await loadContract('contract.json')).check()).findings;
    export const wrong: string = findings[0].line;
    export const isMistake = (error: unknown) => error instanceof ContractError && error.mistakes[0].line > 0;`;
  const project = new Project({ 'package.json': { private: true }, 'use.mts': source });
  run('npm', ['install', '--no-audit', '--no-fund', join(scratch, packed.filename)], project.root);
  const { stdout } = project.exec(join(REPOSITORY, 'node_modules/.bin/tsc'), [
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    'use.mts',
  ]);
  expect(stdout).toMatch(/^use\.mts\(3,\d+\): error TS2322: Type 'number' is not assignable to type 'string'\.\n$/);
});

test('it can be required, with its types and its matchers', () => {
  const source = `import { ContractError, loadContract } from 'contract-check';
    import { toKeepContract } from 'contract-check/matchers';
    loadContract({ contract: 1, files: { 'a.json': { required: ['a'] } } }).then(async (contract) => {
      const kind: 'allow' = contract.guard().afterTool('get', {}, 1).kind;
      const imported = await import('contract-check');
      console.log(kind, toKeepContract('{}', contract, 'a.json').pass, imported.ContractError === ContractError);
    });`;
  const project = new Project({ 'package.json': { private: true }, 'use.cts': source });
  run('npm', ['install', '--no-audit', '--no-fund', join(scratch, packed.filename)], project.root);
  expect(
    project.exec(join(REPOSITORY, 'node_modules/.bin/tsc'), ['--strict', '--module', 'node16', 'use.cts']).stdout,
  ).toBe('');
  expect(project.exec('node', ['use.cjs']).stdout).toBe('allow false true\n');
});

test('its templates come whole', () => {
  const paths = packed.files.map(({ path }) => path).filter((path) => path.startsWith('templates/'));
  expect(paths.sort()).toEqual(glob.sync('templates/**', { cwd: REPOSITORY, dot: true }).sort());
});

test('it holds only what users need, with the notices of what it bundles', () => {
  const tops = new Set(packed.files.map(({ path }) => path.split('/')[0]));
  expect([...tops].sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'dist',
    'docs',
    'examples',
    'hooks',
    'package.json',
    'schemas',
    'templates',
  ]);
  expect(packed.files.map(({ path }) => path)).toContain('dist/NOTICES.txt');
  const notices = readFileSync(join(REPOSITORY, 'dist/NOTICES.txt'), 'utf8').split(/^-{80}\n\n/m);
  expect(notices.map((notice) => notice.split(' ')[0])).toEqual(
    expect.arrayContaining(['ajv', 'commander', 'diff', 'markdown-it', 'yaml']),
  );
  expect(notices.filter((notice) => !/copyright|permission/i.test(notice))).toEqual([]);
  expect(readFileSync(join(REPOSITORY, 'dist/read-pdf.cjs'), 'utf8')).toMatch(
    /^\/\*\nunpdf .*PDF\.js.*Apache License/s,
  );
});
