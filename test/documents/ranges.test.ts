import { expect, test } from 'vitest';
import { Lines } from '../../src/util/lines.js';
import { fileCases, findingsOf } from '../support/memory.js';
import { Project } from '../support/project.js';

const wrong = (path) => ({ enums: { [path]: ['right'] } });
const each = (list) => ({ each: `$body.${list}`, assert: 'false' });

/** The text that each finding covers. */
function coveredText(file, block, text, saved = text) {
  const lines = new Lines(text);
  return findingsOf({ files: { [file]: block } }, { [file]: saved }).map(({ line, column, endLine, endColumn }) =>
    text.slice(lines.startOf(line) + column - 1, lines.startOf(endLine) + endColumn - 1),
  );
}

test.each([
  { file: 'a.json', block: wrong('s'), text: '{ "n": 1, "s" : "no", "z": 2 }', covered: ['"s" : "no"'] },
  { file: 'a.json', block: wrong('l[]'), text: '{"l": [1, {\n"a": "}"\n}]}', covered: ['1', '{\n"a": "}"\n}'] },
  { file: 'a.json', block: { required: ['o.x'] }, text: '{"o": {"y": 1}, "z": 2}', covered: ['"o": {"y": 1}'] },
  { file: 'a.json', block: wrong('a'), text: '{"a": True}', covered: ['True'] },
  { file: 'a.json', block: wrong('a'), text: '{"a": 1, "a": 2}', covered: ['"a"'] },
  { file: 'a.jsonl', block: wrong('a'), text: '{"a": "right"}\n\n {"a": 12.5}\n', covered: ['"a": 12.5'] },
  { file: 'a.yaml', block: wrong('n'), text: 'a: 1\nn: 1234 # note\n', covered: ['n: 1234'] },
  { file: 'a.yaml', block: wrong('l'), text: 'l:\n  - a: 1 # one\n\n# two\nz: 1\n', covered: ['l:\n  - a: 1'] },
  { file: 'a.yaml', block: wrong('t'), text: 't: |\n  one\n  two\n\nz: 1\n', covered: ['t: |\n  one\n  two'] },
  { file: 'a.yaml', block: wrong('o.b'), text: 'o: { a: 1, b: "x" }\n', covered: ['b: "x"'] },
  { file: 'a.yaml', block: { required: ['n'] }, text: 'n:   \nz: 1\n', covered: ['n:'] },
  { file: 'a.md', block: wrong('tags[]'), text: '---\ntags: [one, two]\n---\n', covered: ['one', 'two'] },
  {
    file: 'a.md',
    block: { forbid: ['as an AI'] },
    text: '😀 So, as *an*\n> x\n\n> as an\n> AI.',
    covered: ['as an\n> AI'],
  },
  { file: 'a.md', block: { forbid: ['/R&/', '/b\\*/'] }, text: 'R&amp;D, b\\* c', covered: ['R&amp;', 'b\\*'] },
  { file: 'a.md', block: { sections: ['A'] }, text: 'A\n---\n\n## B\n', covered: ['A\n---'] },
  {
    file: 'a.md',
    block: { links: true },
    text: '**[a *b*](c "d")**, [![e](f)](g)  \n<a href="h">i</a>',
    covered: ['[a *b*](c "d")', '[![e](f)](g)', '![e](f)', '<a href="h">i</a>'],
  },
  {
    file: 'a.md',
    block: each('urls'),
    text: 'See https://a.example/x, <https://b.example>.',
    covered: ['https://a.example/x', '<https://b.example>'],
  },
  {
    file: 'a.md',
    block: each('items'),
    text: '> - one\n>   two\n>   - three \n',
    covered: ['- one\n>   two', '- three'],
  },
  { file: 'a.md', block: each('spans'), text: 'A `` `b` `` and `c`.', covered: ['`b`', 'c'] },
  { file: 'a.md', block: each('code'), text: '```js\nx\n```\n\nText.', covered: ['```js\nx\n```'] },
  {
    file: 'a.md',
    block: { each: '$body.fields', ...wrong('K') },
    text: '**K:** a *b* \nNext.',
    covered: ['**K:** a *b*'],
  },
  {
    file: 'a.md',
    block: { each: '$body.rows', ...wrong('*') },
    text: '| A | B |\n|---|---|\n| x \\| y | **x** |\n',
    covered: ['x \\| y', '**x**'],
  },
  {
    file: 'a.md',
    block: { each: '$body.code[0].text.captures(/b+/)', ...wrong('$') },
    text: '- Item\n\n  ```\n  a bb\n  ```\n',
    covered: ['bb'],
  },
])('in $file, a finding covers $covered', ({ file, block, text, covered }) => {
  expect(coveredText(file, block, text)).toEqual(covered);
  expect(coveredText(file, block, text, `\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(covered);
});

test('the caret underlines the range, up to the end of its first line', () => {
  const project = new Project({
    'contract.json': { 'a.md': { forbid: ['as an AI'] }, 'b.json': wrong('l') },
    'a.md': '日本, as an AI, no.\n',
    'b.json': '{"l": [1,\n2]}',
  });
  const carets = project.run(['check', '--format', 'pretty']).stdout.match(/│ +\^+$/gm);
  expect(carets).toEqual([`│ ${' '.repeat(6)}${'^'.repeat(8)}`, `│  ${'^'.repeat(8)}`]);
});

fileCases('a.json', [
  {
    name: 'a capture is named by its group',
    block: { each: 'note.captures(/(?<day>\\S+),/)', types: { day: 'date' } },
    input: { note: 'soon, maybe' },
    findings: [{ line: 2, code: 'types', path: 'note', says: 'note.day is the text "soon"' }],
  },
]);
