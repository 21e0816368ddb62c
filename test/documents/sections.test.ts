import { describe, test } from 'vitest';
import { expectHolds } from '../support/expressions.js';
import { fileCases } from '../support/memory.js';

const PAGE = `# Plan

**Owner:** Platform team
**Due**: May
**Bold** is no field

Run \`make\`, then
read [the *docs*](docs/a.md) at https://a.example/x.

## Tasks

- [x] One
  - [ ] Nested
- Plain

| ID | Cost |
|----|------|
| 1  | **$5** |
| 2  |

### Script

\`\`\`sh title
make all
\`\`\`

## End
`;

test.each([
  "$body.title == '' && $body.level == 0 && $body.children[].title == ['Plan']",
  "section('Plan').children[].title == ['Tasks', 'End'] && section('Script').level == 3",
  "section('Plan').intro.endsWith('Run make, then\\nread the docs at https://a.example/x.')",
  "section('Tasks').text == 'One\\nNested\\nPlain\\nID\\tCost\\n1\\t$5\\n2\\n\\nScript' && section('End').text == ''",
  "section('Script').raw == '\\n```sh title\\nmake all\\n```\\n\\n' && section('Tasks').words == 9",
  "$body.urls == ['https://a.example/x'] && $body.links == [{text: 'the docs', url: 'docs/a.md'}]",
  "$body.items == [{text: 'One', checked: true}, {text: 'Nested', checked: false}, {text: 'Plain', checked: null}]",
  "section('Tasks').rows == [{ID: '1', Cost: '$5'}, {ID: '2', Cost: ''}] && section('End').rows == []",
  "$body.fields == {Owner: 'Platform team', Due: 'May'} && section('Tasks').fields == {}",
  "$body.code == [{lang: 'sh', text: 'make all'}] && $body.spans == ['make']",
])('%s', (expression) => expectHolds(expression, { 'a.md': PAGE }));

describe('values in prose know their lines', () =>
  fileCases('a.md', [
    {
      name: 'a field',
      block: { rules: [{ each: '$body', enums: { 'fields.Due': ['June'] }, required: ['fields.Cost'] }] },
      input: PAGE,
      findings: [
        { line: 1, code: 'required', path: 'fields.Cost' },
        { line: 4, code: 'enums', path: 'fields.Due' },
      ],
    },
    {
      name: 'an item',
      block: { rules: [{ each: '$body.items', assert: 'checked != false' }] },
      input: PAGE,
      findings: [{ line: 13, code: 'assert', path: 'items[1].checked' }],
    },
    {
      name: 'a cell',
      block: { rules: [{ each: "section('Tasks').rows", lengths: { Cost: { min: 1 } } }] },
      input: PAGE,
      findings: [{ line: 19, code: 'lengths', path: 'rows[1].Cost' }],
    },
    {
      name: 'a corrected cell',
      block: { rules: [{ each: '$body.rows', computed: { ID: "'1'", Cost: "'$' + text(5 * number(ID))" } }] },
      input: PAGE,
      findings: [
        { line: 19, code: 'computed', path: 'rows[1].ID' },
        { line: 19, code: 'computed', path: 'rows[1].Cost', says: '"$5"' },
      ],
    },
    {
      name: 'a capture in text, code, raw and source',
      block: {
        references: ['$body.text', '$body.code[0].text', "section('Tasks').raw", "source('a.md')"].map(
          (text, index) => ({ from: `${text}.captures(/(${['docs', 'all', 'Plain', 'End'][index]})/)`, to: '[]' }),
        ),
      },
      input: PAGE.replace('# Plan', '---\n[]\n---'),
      findings: [
        { line: 10, code: 'references', path: 'text' },
        { line: 16, code: 'references', path: 'raw' },
        { line: 26, code: 'references', path: 'code[0].text' },
        { line: 29, code: 'references' },
      ],
    },
  ]));
