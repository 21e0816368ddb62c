import { describe, expect } from 'vitest';
import { A, B, C, item, keyed } from '../support/changes.js';
import { directiveCases, fileCases } from '../support/memory.js';

const LONG = 'The page must load within one second on a phone, even when the list has a thousand orders in it';

directiveCases('frozen', 'a.json', [
  {
    name: 'other fields are free',
    block: keyed({ frozen: ['title'] }),
    was: [A],
    input: [item('a', 'done')],
    findings: [],
  },
  {
    name: 'quotes what was there',
    block: keyed({ frozen: ['title'] }),
    was: [A],
    input: [{ ...A, title: 'Less' }],
    findings: [{ line: 4, code: 'frozen', path: '[0].title', says: 'was "Title a", and is now "Less"' }],
  },
  { name: 'may be set once', block: { frozen: ['x', 'y'] }, was: { y: null }, input: { x: 1, y: 1 }, findings: [] },
  {
    name: 'may not go',
    block: { frozen: ['x'] },
    was: { x: 0 },
    input: {},
    findings: [{ code: 'frozen', path: 'x', says: 'is gone' }],
  },
  {
    name: 'a number may be written another way',
    block: { frozen: true },
    was: '{"n": 1.0}',
    input: '{"n": 1}',
    findings: [],
  },
  {
    name: 'of a list, only the difference is quoted',
    block: { frozen: ['steps'] },
    was: { steps: ['open', 'pay', 'leave'] },
    input: { steps: ['open', 'leave'] },
    findings: [{ code: 'frozen', path: 'steps', message: 'steps has lost "pay"; it is frozen, so restore it' }],
  },
  {
    name: 'a path through a list follows elements that move',
    block: { frozen: ['[].title'] },
    was: [A, B, C],
    input: [item('new'), item('c', 'done'), A, { ...B, title: 'Less' }],
    findings: [{ code: 'frozen', path: '[3].title', says: 'Title b' }],
  },
  {
    name: 'of a long text, too',
    block: { frozen: ['goal'] },
    was: { goal: LONG },
    input: { goal: LONG.replace('one second', 'nine seconds') },
    findings: [{ code: 'frozen', path: 'goal', says: 'had "…load within one second on a …"' }],
  },
  {
    name: 'a whole record may not go',
    block: keyed({ where: "$before?.status == 'done'", frozen: true }),
    was: [A, item('b', 'done')],
    input: [],
    findings: [{ code: 'frozen', says: '1 record is gone: id "b"' }],
  },
]);

describe('a section', () => {
  const block = { each: "section('Goal')", frozen: true };
  const was = '## Goal\n\nShip it\nby May.\n\n## Notes\n\nx\n';
  fileCases('a.md', [
    {
      name: '$body is all of the prose',
      block: { frozen: ['$body'] },
      was,
      input: `${was}y\n`,
      findings: [{ code: 'frozen', path: expect.any(String) }],
    },
    {
      name: 'may be rewrapped and moved',
      block,
      was,
      input: '## Notes\n\ny\n\n## Goal\n\nShip it by May.\n',
      findings: [],
    },
    {
      name: 'may not be reworded',
      block,
      was,
      input: was.replace('May', 'June'),
      findings: [{ code: 'frozen', says: 'by May' }],
    },
  ]);
});
