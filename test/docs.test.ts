// Runs the manual. A fence that names a file writes it; a `console` fence runs its command on those files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIRECTIVES } from '../src/directives/index.js';
import { BUILTINS } from '../src/expressions/functions/index.js';
import { expectHolds } from './support/expressions.js';
import { CLI, Project, REPOSITORY } from './support/project.js';

const PAGES = ['README.md', ...readdirSync(join(REPOSITORY, 'docs')).map((name) => `docs/${name}`)];
const read = (page) => readFileSync(join(REPOSITORY, page), 'utf8');

/** Each transcript with the files shown since the one before, and last the files that no transcript follows. */
function examplesOf(page) {
  const examples = [{ files: {} }];
  for (const [, language, name, text] of read(page).matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```$/gm)) {
    if (name) examples.at(-1).files[name] = text;
    if (language === 'console') examples.push({ ...examples.pop(), transcript: text }, { files: {} });
  }
  return examples;
}

function anchorsOf(page) {
  return Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe.each(PAGES)('%s', (page) => {
  const transcripts = examplesOf(page).filter(({ transcript }) => transcript);
  for (const [index, { files, transcript }] of transcripts.entries()) {
    test(`example ${index + 1} prints what it shows`, () => {
      const project = new Project(files);
      if (Object.keys(files).some((name) => name.endsWith('.mjs'))) project.linkPackage();
      const commands = transcript.split('\n').filter((line) => line.startsWith('$ '));
      const run = (command) =>
        project.sh(`contract() { node "$CLI" "$@"; }; { ${command.slice(2)}\n} 2>&1`, { env: { CLI } }).stdout;
      expect(commands.map((command) => `${command}\n${run(command)}`).join('')).toBe(transcript);
    });
  }

  test('links lead somewhere', () => {
    const links = read(page)
      .replace(/^```[\s\S]*?^```$/gm, '')
      .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g);
    const broken = [...links].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

describe('the examples of expressions', () => {
  const [{ files }] = examplesOf('docs/expressions.md');
  const rows = read('docs/expressions.md').matchAll(/^\|.* \| `([^`]+)` \| `([^`]+)` \|$/gm);
  test.each(Array.from(rows, ([, example, result]) => [example.replaceAll('\\|', '|'), result]))(
    '%s gives %s',
    (example, result) => expectHolds(`(${example}) == ${result}`, files),
  );
});

test('every directive and function is in the manual', () => {
  const [directives, expressions] = [read('docs/directives.md'), read('docs/expressions.md')];
  expect(DIRECTIVES.filter(({ key }) => !directives.includes(`### \`${key}\``))).toEqual([]);
  expect([...BUILTINS.keys()].filter((name) => !expressions.includes(`| \`${name}(`))).toEqual([]);
});
