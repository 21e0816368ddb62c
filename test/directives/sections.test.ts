import { describe } from 'vitest';
import { endings, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

const page = (...titles) => titles.map((title) => `${title}\n\ntext\n`).join('\n');

directiveCases('sections', 'a.md', [
  {
    name: 'matches headings as people write them',
    block: { sections: ['Verdict', "Devil's case", 'Risks', 'Plan', 'Café', 'Next'] },
    input: page(
      '# 2.1 VERDICT: no',
      '## ⚠️ _Devil’s_ case',
      '### Risks (three)',
      '## 1️⃣ Plan – later',
      '## IV. Cafe\u0301',
      'Next\n====',
    ),
    findings: [],
  },
  {
    name: 'does not match a longer title',
    block: { sections: ['Sources'] },
    input: page('## Sources of revenue'),
    findings: [{ line: 1, code: 'sections', says: 'rename section "Sources of revenue" on line 1' }],
  },
  {
    name: 'does not match in a quote',
    block: { sections: ['A'] },
    input: '> ## A\n> text',
    findings: [{ line: 1, code: 'sections', says: 'add that heading' }],
  },
  {
    name: 'names the level wanted',
    block: { sections: ['## A'] },
    input: page('### A'),
    findings: [{ line: 1, code: 'sections', says: 'has level 3; make it level 2' }],
  },
  { name: 'takes the shallowest level', block: { sections: ['A'] }, input: `${page('## A')}\n### A\n`, findings: [] },
  {
    name: 'reports a repeat',
    block: { sections: ['A'] },
    input: page('## A', '## A: again'),
    findings: [{ line: 5, code: 'sections', says: 'repeats "A", which is on line 1' }],
  },
  {
    name: 'keeps listed titles apart',
    block: { sections: ['Risks', 'Risks (legal)', '1. Option', '2. Option'] },
    input: page('## Risks', '## Risks (legal)', '## 1. Option'),
    findings: [{ line: 1, code: 'sections', says: '"2. Option" is missing; add' }],
  },
  {
    name: 'names HTML that swallowed the heading',
    block: { sections: ['A'] },
    input: '<div>\n## A\n\ntext',
    findings: [{ line: 1, code: 'sections', says: 'inside HTML' }],
  },
  {
    name: 'names a fence around the document',
    block: { sections: ['A'] },
    input: '```markdown\n## A\n```',
    findings: [{ line: 1, code: 'sections', says: 'remove that fence' }],
  },
  {
    name: 'lets a regex match several',
    block: { sections: ['/^Step \\d/'] },
    input: page('## Step 1', '## Step 2'),
    findings: [],
  },
  {
    name: 'reports an empty section',
    block: { sections: ['A', 'B', 'C', 'D'] },
    input: '## A:\n\n<!-- later -->\n\n---\n\n## B: yes\n\n## C\n\n![](x.png)\n\n## D\n\n    code',
    findings: [{ line: 1, code: 'sections', says: 'is empty' }],
  },
  {
    name: 'names an unclosed fence in a field',
    block: { each: 'text', sections: ['B'] },
    input: '---\na: 1\ntext: "```\\nx\\n\\n## B"\n---\n',
    findings: [{ line: 3, code: 'sections', path: 'text', says: 'opens on line 3, which is never closed' }],
  },
  {
    name: 'names a closed fence',
    block: { sections: ['B'] },
    input: '```\n## B\n```\n',
    findings: [{ line: 1, code: 'sections', says: 'so it is code' }],
  },
  {
    name: 'moves as few as it can',
    block: { sections: { required: ['A', 'B', 'C'], ordered: true } },
    input: page('## C', '## A', '## B'),
    findings: [{ line: 1, code: 'sections', says: 'the order is "A", "B", "C"' }],
  },
  {
    name: 'orders each list by itself',
    block: { sections: { required: ['A', 'B'], optional: ['X', 'Y'], ordered: true } },
    input: page('## X', '## A', '## Y', '## B'),
    findings: [],
  },
  {
    name: 'checks an optional section that is there',
    block: { sections: { optional: ['X', 'Y'] } },
    input: '## X\n',
    findings: [{ line: 1, code: 'sections', says: 'is empty' }],
  },
  {
    name: 'closes the levels in use',
    block: { sections: { required: ['A'], closed: true } },
    input: page('# Title', '## A', '### Inner', '## Other'),
    findings: [{ line: 13, code: 'sections', says: '"Other" is not allowed' }],
  },
  {
    name: 'looks inside a section',
    block: { rules: [{ each: 'sections(/^R/)', sections: ['Test'] }] },
    input: page('## R1', '### Test', '## R2'),
    findings: [{ line: 9, code: 'sections', says: 'missing from section "R2"' }],
  },
  {
    name: 'explains a rule that reads the section',
    block: { sections: ['## Sources'], rules: [{ each: "section('sources')", urls: { min: 1 } }] },
    input: 'text',
    findings: [{ line: 1, code: 'sections' }],
  },
]);

describe('messages', () =>
  messageCases('a.md', [
    {
      block: { sections: ['/^Risk/', 'Plan', 'Costs'] },
      input: '# Plan\n\nx\n\n# Plans ahead\n\nx\n\n# All costs in full\n\nx',
      findings: [
        {
          line: 1,
          code: 'sections',
          message: 'section /^Risk/ is missing; add a heading that matches it, and its content',
        },
        {
          line: 1,
          code: 'sections',
          message:
            'section "Costs" is missing; rename section "All costs in full" on line 9 if that is the one, or else add it',
        },
      ],
    },
    {
      block: { sections: ['Plan', 'Plans'] },
      input: '# Plans\n\nx',
      findings: [{ line: 1, code: 'sections', message: 'section "Plan" is missing; add that heading and its content' }],
    },
    {
      block: { sections: ['A', 'B', 'C', 'D', 'E'] },
      input: '```mdx\nx\nA\n===\n   ###\tB\nC\n ---  \nx # D\n    # E\n```',
      findings: [
        {
          line: 1,
          code: 'sections',
          message:
            'section "A" is missing: its heading is inside the code fence that opens on line 1, ' +
            'so it is code; close the fence above the heading',
        },
        {
          line: 1,
          code: 'sections',
          message:
            'section "B" is missing: its heading is inside the code fence that opens on line 1, ' +
            'so it is code; close the fence above the heading',
        },
        {
          line: 1,
          code: 'sections',
          message:
            'section "C" is missing: its heading is inside the code fence that opens on line 1, ' +
            'so it is code; close the fence above the heading',
        },
        { line: 1, code: 'sections', message: 'section "D" is missing; add that heading and its content' },
        { line: 1, code: 'sections', message: 'section "E" is missing; add that heading and its content' },
      ],
    },
    {
      block: { sections: ['A'] },
      input: '```md\n# A\n```',
      findings: [
        {
          line: 1,
          code: 'sections',
          message:
            'section "A" is missing: its heading is inside the code fence that opens on line 1; ' +
            'remove that fence, and write the Markdown itself',
        },
      ],
    },
    {
      block: { sections: ['A'] },
      input: 'x\n\n    # A',
      findings: [{ line: 1, code: 'sections', message: 'section "A" is missing; add that heading and its content' }],
    },
    {
      block: { sections: { required: ['A', 'Gone', 'B'], optional: ['C', 'D'], ordered: true, closed: true } },
      input: '# B\nx\n# A\nx\n# D\nx\n# C\nx\n# Z\nx',
      findings: [
        { line: 1, code: 'sections', message: 'section "Gone" is missing; add that heading and its content' },
        { line: 1, code: 'sections', message: 'section "B" is out of order; move it so that the order is "A", "B"' },
        { line: 5, code: 'sections', message: 'section "D" is out of order; move it so that the order is "C", "D"' },
        {
          line: 9,
          code: 'sections',
          message: 'section "Z" is not allowed; remove it, or move its content under "A", "Gone", "B", "C" or "D"',
        },
      ],
    },
    {
      block: { sections: { required: ['A', 'B'], ordered: true } },
      input: '# A\nx\n# B\nx\n# A\nx',
      findings: [{ line: 5, code: 'sections', message: 'section "A" repeats "A", which is on line 1; merge the two' }],
    },
    {
      block: { sections: ['A', 'B'] },
      input: '# A: -\n# B: go',
      findings: [{ line: 1, code: 'sections', message: 'section "A: -" is empty; write its content' }],
    },
  ]));

const ADD = '; add that heading and its content';
const BOLD = (line, marks) =>
  `line ${line} has it in bold, which is not a heading; start that line with ${marks} instead`;
const RISKS = { sections: ['Risks'] };

describe('a missing section', () =>
  endings('a.md', [
    [RISKS, 'Text.\n\n**Other**\n\nMore\n**Risks** : \nSome.', [BOLD(6, '##')]],
    [{ sections: ['# Risks'] }, '**Risks**', [BOLD(1, '#')]],
    [{ each: "section('A')", ...RISKS }, '### A\n\n**Risks**', [BOLD(3, '####')]],
    [{ each: "section('A')", ...RISKS }, '###### A\n\n**Risks**', [BOLD(3, '######')]],
    [RISKS, 'The **Risks**', [ADD]],
    [RISKS, '**Risks**: many:', [ADD]],
    [RISKS, '```\nRisks\n---x\n```', [ADD]],
    [RISKS, '```cmd\nRisks\n  ==  \n```', ['so it is code; close the fence above the heading']],
    [RISKS, '```md\n##   Risks\n```', ['write the Markdown itself']],
    [{ sections: { required: ['A', 'B'] } }, '# B\nx\n# A\nx', []],
  ]));
