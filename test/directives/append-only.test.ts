import { describe } from 'vitest';
import { A, B, C, item, jsonLines } from '../support/changes.js';
import { directiveCases, fileCases } from '../support/memory.js';

const block = { append_only: true };
const LOG =
  '# Log\n\n- Chose the queue, since it\n  retries.\n- Wrote it.\n\n```\nnpm test\n```\n\n| Day | Bugs |\n|-|-|\n| 1 | 4 |\n';
const edit = (name, from, to, says) => ({
  name,
  block,
  was: LOG,
  input: LOG.replace(from, to),
  findings: says ? [{ code: 'append_only', says }] : [],
});

directiveCases('append_only', 'a.md', [
  edit('new entries may go anywhere', '- Wrote', '- Thought.\n\n## Later\n\n- Wrote'),
  edit('rewrapping', 'it\n  retries', 'it retries'),
  edit('other list markers', /^- /gm, '* '),
  edit('other line ends', /\n/g, '\r\n'),
  edit('a padded table', '| 1 | 4 |', '| 1   | 4    |\n| 2 | 0 |'),
  edit('a reworded item', 'queue', 'table', 'Chose the queue'),
  edit('a changed heading', '# Log', '# Diary', 'Log'),
  edit('changed code', 'npm test', 'true', 'npm test'),
  edit('a line right below an item, and a rewrap', 'it\n  retries.', 'it retries.\n  And more.'),
  edit('a line inside an item', 'it\n', 'it\n  never\n', 'Chose the queue'),
  edit('strike-through', 'Wrote it.', '~~Wrote it.~~', 'Wrote it'),
  ...[
    ['- Gives Promise<User>', '- Gives Promise<any>', true],
    ['[a.md](a.md)', '[a.md](old/a.md)', true],
    ['![Before](a.png)', '![After](a.png)', true],
    ['https://example.com/a', '<https://example.com/a>', false],
    ['Started: Monday', 'Started: Monday\n---\nMore', false],
    ['## [Next]\n\n## [1.0]\n\n[Next]: /1.0', '## [Next]\n\n## [1.0]\n\n[Next]: /1.1\n[1.0]: /0.9', false],
  ].map(([was, input, isChange]) => ({
    name: JSON.stringify(input),
    block,
    was,
    input,
    findings: isChange ? [{ code: 'append_only' }] : [],
  })),
  edit('a changed cell', '| 4 |', '| 0 |', '4'),
  {
    name: 'a new order',
    block,
    was: '- a\n- b\n',
    input: '- b\n- a\n',
    findings: [{ code: 'append_only', says: 'out of order' }],
  },
  {
    name: 'on a section, the rest is free',
    block: { each: "section('Log')", ...block },
    was: '## Plan\n\nx\n\n## Log\n\n- a\n',
    input: '## Plan\n\ny\n\n## Log\n\n- a\n- b\n',
    findings: [],
  },
]);

describe('text', () =>
  fileCases('a.txt', [
    { name: 'a line right below the last', block, was: 'one\ntwo', input: 'one\ntwo\nthree\n', findings: [] },
    {
      name: 'an overwritten log',
      block,
      was: 'one\ntwo\n',
      input: 'three\n',
      findings: [{ code: 'append_only', says: '2 lines' }],
    },
    { name: 'one of two equal lines', block, was: 'ok\nok\n', input: 'ok\n', findings: [{ code: 'append_only' }] },
  ]));

describe('rows', () => {
  fileCases('a.jsonl', [
    { name: 'a row in between', block, was: jsonLines([A, B]), input: jsonLines([A, C, B]), findings: [] },
    {
      name: 'a changed row',
      block,
      was: jsonLines([A, B]),
      input: jsonLines([A, item('b', 'done')]),
      findings: [{ code: 'append_only', says: '"todo"' }],
    },
  ]);
  fileCases('a.csv', [
    { name: 'other quoting and separators', block, was: 'id,n\n1,a\n', input: 'n;id\n"a";1\nb;2\n', findings: [] },
    { name: 'a lost row', block, was: 'id,n\n1,a\n2,b\n', input: 'id,n\n2,b\n', findings: [{ code: 'append_only' }] },
  ]);
});
