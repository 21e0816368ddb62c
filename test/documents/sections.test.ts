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

// biome-ignore format: one case a line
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

// biome-ignore format: one case a line
describe('values in prose know their lines', () => fileCases('a.md', [
  ['a field', { rules: [{ each: '$body', enums: { 'fields.Due': ['June'] }, required: ['fields.Cost'] }] }, PAGE, ['1 required fields.Cost', '4 enums fields.Due']],
  ['an item', { rules: [{ each: '$body.items', assert: 'checked != false' }] }, PAGE, ['13 assert items[1].checked']],
  ['a cell', { rules: [{ each: "section('Tasks').rows", lengths: { Cost: { min: 1 } } }] }, PAGE, ['19 lengths rows[1].Cost']],
  ['a corrected cell', { rules: [{ each: '$body.rows', computed: { ID: "'1'", Cost: "'$' + text(5 * number(ID))" } }] }, PAGE, ['19 computed rows[1].ID', '19 computed rows[1].Cost | "$5"']],
  ['a capture in text, code, raw and source', { references: ['$body.text', '$body.code[0].text', "section('Tasks').raw", "source('a.md')"].map((text, index) => ({ from: `${text}.captures(/(${['docs', 'all', 'Plain', 'End'][index]})/)`, to: '[]' })) }, PAGE.replace('# Plan', '---\n[]\n---'), ['10 references text', '16 references raw', '26 references code[0].text', '29 references']],
]));
