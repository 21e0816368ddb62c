// Markdown as models write it.
import { describe, test } from 'vitest';
import { expectHolds } from '../support/expressions.js';
import { fileCases } from '../support/memory.js';

const holds = (file, table) =>
  test.each(table)('$name', ({ input, expression, name: _, ...rest }) =>
    expectHolds(expression, { [rest.file ?? file]: input }),
  );

describe('fields', () =>
  holds('a.md', [
    {
      name: 'run on after a comma',
      input: '**Tags:** red,\nGreen\nBlue',
      expression: "$body.fields.Tags == 'red, Green'",
    },
    {
      name: 'run on in lower case',
      input: '**Aim:** Cut the\nwaste\n**By:** Ann',
      expression: "$body.fields == {Aim: 'Cut the waste', By: 'Ann'}",
    },
    {
      name: 'run on when indented',
      input: '- **Aim:** Cut\n    Waste\n- **By:** Ann\n  Note',
      expression: "$body.fields == {Aim: 'Cut Waste', By: 'Ann'}",
    },
    { name: 'end at the next field', input: '**a:** x,\n**b:** y', expression: "$body.fields == {a: 'x,', b: 'y'}" },
    {
      name: 'share a line',
      input: '**A**: 1 | **B:** `2` · **C**: x | y',
      expression: "$body.fields == {A: '1', B: '2', C: 'x | y'}",
    },
    { name: 'need a separator', input: '**A:** one **B:** two', expression: "$body.fields == {A: 'one B: two'}" },
    {
      name: 'need no space',
      input: '**状态：**完成\n\n**Due:**May',
      expression: "$body.fields == {'状态': '完成', Due: 'May'}",
    },
    {
      name: 'have a source',
      input: '**A**: *x* | **B:** [y](z.md)',
      expression:
        "raw($body.fields.A) == '*x*' && links($body.fields.B)[].path == ['z.md'] && links($body.fields.A) == []",
    },
    {
      name: 'are labels in capitals',
      input: '🧭 NEXT STEP: ship it\nNote: no\n**RISK:** low',
      expression: "$body.labels == {'NEXT STEP': 'ship it', RISK: 'low'} && raw($body.labels.RISK) == 'low'",
    },
  ]));

describe('parts', () =>
  holds('a.md', [
    {
      name: 'tasks',
      input: '- [] a\n- [~] b\n- [*] c\n- [X] d\n- [1] e\n- [a](b) f',
      expression: '$body.items[].checked == [false, false, false, true, null, null]',
    },
    {
      name: 'the source of an item',
      input: '- [x] **a**\n  b\n  - c',
      expression: "raw($body.items[0]) == '**a**\\n  b'",
    },
    {
      name: 'citations',
      input: 'a[1], b [2, 9], c [4-6], `[7]`, [2020-2024]',
      expression: "$body.citations == ['1', '2', '9', '4', '5', '6']",
    },
    {
      name: 'the path of a link',
      file: 'd/a.md',
      input: '[a](../b%20c.md#x) [d](https://a.example)',
      expression: "$body.links[].path == ['b c.md', null]",
    },
    {
      name: 'records keep their keys',
      input: '[a](b)\n\n```json\n1\n```',
      expression: "$body.links == [{text: 'a', url: 'b'}] && $body.code == [{lang: 'json', text: '1'}]",
    },
    {
      name: 'tables',
      input: '| A | B |\n|-|-|\n| 1 | 2 |\n\nC | D\n-|-',
      expression: "$body.tables[].header == [['A', 'B'], ['C', 'D']] && $body.tables[0].rows == [{A: '1', B: '2'}]",
    },
    {
      name: 'a list under a tag',
      input: '<plan>\n- [ ] a\n</plan>\nAfter.',
      expression: "$body.items == [{text: 'a', checked: false}]",
    },
    {
      name: 'indented under a tag',
      input: '<plan>\n    ## Aim\n    [a](b)\n</plan>',
      expression: "section('Aim').links[].url == ['b']",
    },
    {
      name: 'a table above a closing tag',
      input: '<data>\n| A |\n|---|\n| 1 |\n</data>',
      expression: "$body.rows == [{A: '1'}]",
    },
    {
      name: 'code after a blank line stays code',
      input: '<example>\n\n    x = 1\n\n</example>',
      expression: '$body.code.length == 1',
    },
    {
      name: 'details',
      input: '<details>\n<summary>More</summary>\n- [x] a\n</details>',
      expression: '$body.items[].checked == [true] && $body.words == 2',
    },
    {
      name: 'an admonition',
      input: '!!! tip "Try it"\n    - a\n\n=== "Mac"\n\n    b\n\nc',
      expression: "$body.text.split(/\\s+/) == ['Try', 'it', 'a', 'Mac', 'b', 'c']",
    },
    {
      name: 'a footnote',
      input: 'a[^1]\n\n[^1]: b\n\n    - [c](d)',
      expression: '$body.links.length == 1 && $body.code == []',
    },
    { name: 'alerts and strikethrough', input: '> [!WARNING]\n> a ~~b~~', expression: "$body.text == 'a b'" },
    {
      name: 'math',
      input: 'So $a[i](t)$.\n$$\n# x\n$$',
      expression: "$body.spans == ['a[i](t)'] && $body.children == [] && $body.code[].lang == ['math']",
    },
    {
      name: 'prices',
      input: '$5 and $10, $3-$4, $5 or 10$, $HOME/$USER, from $$ up to $$',
      expression: '$body.spans == []',
    },
    { name: 'an id', input: '## Data {#d}\n\nx', expression: "$body.children[].title == ['Data']" },
    {
      name: 'numbering',
      input: '## 2 Aim\n## 三、背景\n## （一）范围\n## 1. 5 Whys',
      expression: "['Aim', '背景', '范围', '5 Whys'].every(t => has(section(t))) && !has(section('3 Whys'))",
    },
    {
      name: 'one page',
      input: 'www.a.example/x, http://a.example/x/ and me@www.b.example',
      expression: "$body.urls == ['www.a.example/x']",
    },
    { name: 'Thai, Lao and Khmer words', input: 'ฉันชอบกินข้าว ok', expression: '$body.words >= 4' },
    { name: 'frontmatter after a comment', input: '---\n\n# note\na: 1\n---\nx', expression: 'a == 1' },
    {
      name: 'a Cursor rule',
      file: 'a.mdc',
      input: '---\nglobs: **/*.ts, *.js\nn: 1\n---\n',
      expression: "globs == '**/*.ts, *.js' && n == 1",
    },
    {
      name: 'MDX',
      file: 'a.mdx',
      input:
        'export const a = {\n\n  b: 1,\n};\n\n{/* x\n\ny */}\n\n<Card\n  on={() => go({ a: 1 })}\n>\n\n' +
        '      - one {/* z */}two\n\n</Card>\n',
      expression: "$body.text == 'one two' && $body.items.length == 1",
    },
    { name: 'imports are prose outside MDX', input: 'import duties rose', expression: '$body.words == 3' },
  ]));

describe('phrases', () =>
  fileCases('a.md', [
    {
      name: 'hyphens are one',
      block: { forbid: ['low-key', '/on-call/'] },
      input: 'low\u2010key\non\u2011call',
      findings: [
        { line: 1, code: 'forbid' },
        { line: 2, code: 'forbid' },
      ],
    },
    { name: 'a hyphen alone is itself', block: { forbid: ['\u2011'] }, input: 'a - b', findings: [] },
    {
      name: 'Korean endings',
      block: { forbid: ['미정', 'TBD'] },
      input: '일정은 미정입니다\nTBD로 둔다',
      findings: [
        { line: 1, code: 'forbid' },
        { line: 2, code: 'forbid' },
      ],
    },
    {
      name: 'angle brackets, outside code',
      block: { forbid: ['<your name>'] },
      input: '<your name>\n\nHi \\<your name>, `<your name>`\n\n```\n<your name>\n```',
      findings: [
        { line: 1, code: 'forbid' },
        { line: 3, code: 'forbid' },
      ],
    },
    {
      name: 'a bold line is named',
      block: { sections: ['Risks'] },
      input: 'x\n\n**Risks:**\nFew.',
      findings: [{ line: 1, code: 'sections', says: 'line 3 has it in bold' }],
    },
  ]));
